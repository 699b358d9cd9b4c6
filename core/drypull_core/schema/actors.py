"""Templates, the actors placed from them, and their AI rows."""

from decimal import Decimal
from functools import cached_property
from typing import Annotated, Literal

from msgspec import field

from drypull_core.schema.base import (
    Amount,
    AuraKey,
    Count,
    Faction,
    Fields,
    MapKey,
    MenuKey,
    Ms,
    Percent,
    Point,
    Positive,
    QuestKey,
    Roll,
    RollMs,
    School,
    Spec,
    SpellKey,
    Team,
    TemplateKey,
)
from drypull_core.space.grid import Grid

PARTY_ROLES = ("tank", "healer", "damage")
MONSTER_AI = "openmu"
SERVER_AI = "worldserver"
BUILTIN_AI = ("creature", "none", SERVER_AI, MONSTER_AI, *PARTY_ROLES)

Trigger = Literal[
    "in_combat", "aggro", "health", "range", "missing_aura", "victim_casting", "death", "link",
    "kill", "evade", "summon_death",
]  # fmt: skip
POLLED_TRIGGERS = ("in_combat", "health", "range", "missing_aura", "victim_casting")
RowTarget = Literal[
    "victim", "self", "second_threat", "last_threat", "random", "random_not_victim", "invoker"
]


class AiRow(Spec, frozen=True):
    """When something holds, do something. A row whose cast is turned down tries again."""

    when: Trigger = "in_combat"
    """The trigger. A `link` row runs only as another's `then`; `kill` is its own of anyone."""
    first_ms: RollMs = 0
    """The wait from entering combat, or from entering one of `phases`."""
    repeat_ms: RollMs | None = None
    """The wait before it may run again. Without it, the row runs once a fight."""
    health_pct: Annotated[tuple[Percent, Percent], "span"] = (0, 100)
    """For `health`: the creature's own health, from and to."""
    range_yards: Annotated[tuple[Amount, Amount], "span"] = (Decimal(0), Decimal(30))
    """For `range`: the victim's distance, from and to. For `missing_aura`: the friend's."""
    aura: AuraKey | None = None
    """For `missing_aura`: a friend in the fight who lacks this becomes the `invoker`."""
    summon: TemplateKey | None = None
    """For `summon_death`: only a summon of this template."""
    phases: tuple[int, ...] = ()
    """The phases in which the row may run; empty is all of them. A fight starts in phase 0."""
    chance_pct: Percent = 100
    """The chance that it acts when it is due."""
    cast: SpellKey | None = None
    """A spell to cast."""
    target: RowTarget = "victim"
    """Whom to cast it on. The `invoker` is whoever set the row off."""
    triggered: bool = False
    """The cast is instant and free, and goes even while it is stunned, casting or dead."""
    remove_aura: AuraKey | None = None
    """An aura to take off itself."""
    say: str | tuple[str, ...] = ()
    """A line to say, or several to draw one from."""
    manner: Literal["say", "yell", "emote", "boss_emote"] = "say"
    """How it says the line."""
    phase: int | None = None
    """A phase to enter."""
    then: str | None = None
    """The key of a row to run straight afterwards."""


class Template(Spec, frozen=True, dict=True):
    """A kind of actor."""

    name: str = ""
    """Shown on the screen; made from the key when left out."""
    glyph: str = ""
    """Its two columns on the map; the start of the name when left out."""
    entry: Count = 0
    """The server's creature or object entry."""
    guid: Count = 0
    """For SQL: its row in `creature` or `gameobject`, which may have a script of its own."""
    team: Team = "enemy"
    """`party` and `enemy` fight each other, and nobody fights `neutral`."""
    npc: bool | None = None
    """False for a player character. When left out, only the party are players."""
    object: bool = False
    """A thing rather than a creature: it can be used, but never fights or is healed."""
    level: Positive = 1
    """Ratings are weighed against the attacker's level."""
    class_id: Count = field(default=0, name="class")
    """The server's class number."""
    race: str = "human"
    """What `$R` becomes in dialogue."""
    gender: Literal["male", "female"] = "male"
    """Chooses the side of `$G a : b;` in dialogue."""
    faction: Faction | None = None
    """Used by conditions and travel."""
    gm: bool = False
    """The game master rank."""
    copper: Count = 0
    """Money."""
    items: tuple[int, ...] = ()
    """The ids of the items that it carries."""
    flags: tuple[str, ...] = ()
    """Named facts that conditions can ask about."""
    rewarded: tuple[QuestKey, ...] = ()
    """Quests already finished."""
    max_health: Positive = 100
    """Full health."""
    health: Positive | None = None
    """Health at the start; full when left out."""
    max_mana: Count = 0
    """Full mana. An NPC that has none casts for free."""
    mana: Count | None = None
    """Mana at the start; full when left out."""
    base_mana: Count | None = None
    """What a spell's `mana_pct` is a share of; `max_mana` when left out."""
    mana_regen: Count = 0
    """Mana regained every `rules.regen_ms`."""
    attack_damage: Roll = 0
    """One swing's damage. With 0 it never swings."""
    bonus_damage: Count = 0
    """Added to every roll of attack damage."""
    skill_multiplier: Amount = Decimal(0)
    """The least `weapon_factor` that its spells have, of those that have one."""
    swing_ms: Ms = 2000
    """The time between swings."""
    offhand_damage: Roll = 0
    """Gives it a second swing, halfway between the main ones."""
    attack_range_fields: Fields | None = None
    """Its swing's reach along the longer axis, in place of `rules.melee_yards`."""
    attack_rate: Count = 0
    """With `rules.mu.rated_combat`: weighed against the target's `defence_rate` for a hit."""
    defence_rate: Count = 0
    """See `attack_rate`."""
    defence: Count = 0
    """With `rules.mu.rated_combat`: taken off each hit."""
    crit_pct: Percent = 0
    """The chance that its hits are critical."""
    crit_immune: bool = False
    """It is never critically hit."""
    miss_pct: Percent = 0
    """The chance that an attack on it misses."""
    armor_pct: Percent | None = None
    """A flat cut to physical damage, in place of `armor`."""
    armor: Count = 0
    """An armor rating."""
    resist_pct: dict[School, Percent] = field(default_factory=dict)
    """A flat cut to a school's damage, in place of its `resistance`."""
    resistance: dict[School, Count] = field(default_factory=dict)
    """A resistance rating for each school."""
    immune_to: tuple[str, ...] = ()
    """Schools, tags such as `stun`, or spells' keys, that cannot touch it."""
    anchored: bool = False
    """Knock-backs, pulls, fear and confusion do not move it."""
    creature_type: str = ""
    """Such as `undead`, for spells that need one. A player is `humanoid`."""
    speed_yards: Amount = Decimal(7)
    """Yards walked in a second. With 0 it never walks."""
    aggro_yards: Amount = Decimal(0)
    """It attacks an enemy that it sees this close."""
    leash_yards: Amount = Decimal(0)
    """It evades when drawn further than this from home; 0 is never."""
    wander_fields: Fields = 0
    """With `ai = "openmu"`: how far it strolls at a time while it has no target."""
    respawn_ms: Ms | None = None
    """The time from its death until it is back under its key: at home, or in its spawn area."""
    spells: tuple[SpellKey, ...] = ()
    """Its action bar, and the order in which party AI tries them. A script may cast any spell."""
    ai: str = "creature"
    """`creature`, `tank`, `healer`, `damage`, `none`, `worldserver`, `openmu` or a plugin's."""
    ai_rows: dict[str, AiRow] = field(default_factory=dict)
    """What it does besides swinging, tried in order."""
    menu: MenuKey | None = None
    """The gossip menu that `use` opens."""

    @property
    def never_walks(self) -> bool:
        """Whether it may stand on a blocked field."""
        return self.object or not self.speed_yards

    @cached_property
    def undefended(self) -> bool:
        """Whether none of its own keys lessens damage or keeps it off."""
        resists = self.resist_pct or self.resistance or self.immune_to
        return not (self.armor or self.armor_pct or resists)

    def may_spawn_on(self, grid: Grid, at: Point) -> bool:
        """Tell whether a spawn area may put it on a field. An enemy stays out of safezones."""
        if not grid.inside(at) or (self.team == "enemy" and grid.safe(at)):
            return False
        return self.never_walks or grid.walkable(at)


class ActorSpec(Template, frozen=True):
    """Someone in the world at the start. Any key of the template may be overridden."""

    template: TemplateKey | None = None
    """The template that gives the keys left out."""
    map: MapKey = ""
    """May be left out when there is only one."""
    at: Point = (0, 0)
    """`[x, y]`: x to the right, y down, from 0."""
