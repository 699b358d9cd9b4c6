"""Maps, monsters, spawn areas and gates, from a map's export or the whole configuration."""

from __future__ import annotations

from dataclasses import dataclass, field

from drypull_core.openmu.documents import Node
from drypull_core.space.geometry import Rectangle
from drypull_core.support.errors import BadInput

TRIGGERS = (
    "Automatic", "AutomaticDuringEvent", "OnceAtEventStart", "AutomaticDuringWave",
    "OnceAtWaveStart", "ManuallyForEvent", "Wandering",
)  # fmt: skip
KINDS = ("Monster", "PassiveNpc", "Guard", "Trap", "Gate", "Statue", "SoccerBall", "Destructible")
_EXPORT_VERSION = "1.0"
_LAST_FIELD = 255

# An attribute's id is the same on every server, whatever it has been renamed to.
_ATTRIBUTES = {
    "560931ad-0901-4342-b7f4-fd2e2fcc0563": "Level",
    "a6c39a5c-295f-415e-a314-5e9f9a748d27": "Maximum Health",
    "3e8d6a02-e973-4ae4-9df3-cddc3d3183b3": "Minimum Physical Base Damage",
    "8a918ea2-893a-48b2-a684-3e71526ca71f": "Maximum Physical Base Damage",
    "eb098c46-60d4-4ca6-bbd4-5b6270a1407b": "Base Defense",
    "1129442a-e1c7-4240-8866-b781c2838c25": "Attack Rate (PvM)",
    "c520dd2d-1b06-4392-95ee-3c41f33e68da": "Defense Rate (PvM)",
}


@dataclass(frozen=True)
class Monster:
    """A monster's or an NPC's definition."""

    number: int
    name: str
    kind: str
    move_range: int
    attack_range: int
    view_range: int
    move_ms: int
    attack_ms: int
    respawn_ms: int
    attributes: dict[str, float]
    intelligence: str
    skill: str
    file: str


@dataclass(frozen=True)
class SpawnArea:
    """Where some of one monster appear."""

    id: str
    monster: int | None
    area: Rectangle
    count: int
    trigger: str
    wave: int
    max_health: int


@dataclass(frozen=True)
class ExitGate:
    """Where a player arrives."""

    id: str
    area: Rectangle
    is_spawn: bool


@dataclass(frozen=True)
class EnterGate:
    """Where a player leaves, for an exit gate."""

    id: str
    number: int
    area: Rectangle
    level: int
    target_id: str


@dataclass(eq=False)
class GameMap:
    """A map. An export knows neither its number, its name nor its terrain."""

    file: str
    spawns: list[SpawnArea]
    exits: list[ExitGate]
    entrances: list[EnterGate]
    number: int | None = None
    name: str = ""
    terrain: bytes = b""

    @property
    def ids(self) -> set[str]:
        """The ids of its spawn areas and gates, by which an export is matched to its map."""
        parts: list[SpawnArea | ExitGate | EnterGate] = [*self.spawns, *self.exits, *self.entrances]
        return {each.id for each in parts if each.id}


@dataclass
class Configuration:
    """All that some files hold."""

    exports: list[GameMap] = field(default_factory=list)
    maps: list[GameMap] = field(default_factory=list)
    monsters: dict[int, Monster] = field(default_factory=dict)

    def read(self, top: Node, file: str) -> None:
        """Add a file: a map's export, the whole configuration, or one map or monster of it."""
        if top.has("FormatVersion") or top.has("Spawns"):
            self.exports.append(_export(top, file))
            return
        maps = [top] if top.has("MonsterSpawns") else top.children("Maps")
        monsters = [top] if top.has("AttackRange") else top.children("Monsters")
        if not maps and not monsters:
            raise BadInput(
                "this is neither a map's export (Spawns) nor a configuration (maps, monsters)"
            )
        self.maps += [_map(each, file) for each in maps]
        spawns = (spawn for each in maps for spawn in each.children("MonsterSpawns"))
        for each in (*monsters, *(spawn.child("MonsterDefinition") for spawn in spawns)):
            if each is not None and each.has("Number"):
                self.monsters[each.integer("Number")] = _monster(each, file)


def _export(top: Node, file: str) -> GameMap:
    if (version := top.text("FormatVersion")) not in ("", _EXPORT_VERSION):
        raise BadInput(f"FormatVersion is {version[:20]!r}; OpenMU reads only {_EXPORT_VERSION}")
    spawns = [_spawn(each, each.integer("MonsterNumber")) for each in top.children("Spawns")]
    entrances = [_entrance(each, each.text("TargetGateId")) for each in top.children("EnterGates")]
    return GameMap(file, spawns, [*map(_exit, top.children("ExitGates"))], entrances)


def _map(node: Node, file: str) -> GameMap:
    spawns, entrances = [], []
    for each in node.children("MonsterSpawns"):
        monster = each.child("MonsterDefinition")
        number = monster.integer("Number") if monster and monster.has("Number") else None
        spawns.append(_spawn(each, number))
    for each in node.children("EnterGates"):
        target = each.child("TargetGate")
        entrances.append(_entrance(each, target.id if target else ""))
    exits = [*map(_exit, node.children("ExitGates"))]
    number, name, terrain = node.integer("Number"), node.text("Name"), node.data("TerrainData")
    return GameMap(file, spawns, exits, entrances, number, name, terrain)


def _area(node: Node) -> Rectangle:
    """The corners may come in either order."""
    x1, y1, x2, y2 = (node.integer(key, _LAST_FIELD) for key in ("X1", "Y1", "X2", "Y2"))
    return min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)


def _spawn(node: Node, monster: int | None) -> SpawnArea:
    return SpawnArea(
        id=node.id,
        monster=monster,
        area=_area(node),
        count=node.integer("Quantity"),
        trigger=node.choice("SpawnTrigger", TRIGGERS),
        wave=node.integer("WaveNumber"),
        max_health=node.integer("MaximumHealthOverride")
        if node.has("MaximumHealthOverride")
        else 0,
    )


def _exit(node: Node) -> ExitGate:
    return ExitGate(node.id, _area(node), node.flag("IsSpawnGate"))


def _entrance(node: Node, target_id: str) -> EnterGate:
    number, level = node.integer("Number"), node.integer("LevelRequirement")
    return EnterGate(node.id, number, _area(node), level, target_id.lower())


def _monster(node: Node, file: str) -> Monster:
    attributes = {}
    for each in node.children("Attributes"):
        if definition := each.child("AttributeDefinition"):
            name = _ATTRIBUTES.get(definition.id) or definition.text("Designation") or definition.id
            attributes[name] = each.number("Value")
    skill = node.child("AttackSkill")
    return Monster(
        number=node.integer("Number"),
        name=node.text("Designation"),
        kind=node.choice("ObjectKind", KINDS),
        move_range=node.integer("MoveRange", _LAST_FIELD),
        attack_range=node.integer("AttackRange", _LAST_FIELD),
        view_range=node.integer("ViewRange"),
        move_ms=node.duration_ms("MoveDelay"),
        attack_ms=node.duration_ms("AttackDelay"),
        respawn_ms=node.duration_ms("RespawnDelay"),
        attributes=attributes,
        intelligence=node.text("IntelligenceTypeName"),
        skill=(skill.text("Name") or "a skill") if skill else "",
        file=file,
    )
