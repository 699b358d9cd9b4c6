"""What the server knows of an actor, beside what the rules know."""

from __future__ import annotations

import math
from bisect import insort
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from drypull_core.azerothcore.creatures import geometry
from drypull_core.azerothcore.creatures.brain import NEVER_MS, Brain
from drypull_core.azerothcore.creatures.factions import Faction
from drypull_core.azerothcore.creatures.flags import LootState, ObjectState
from drypull_core.azerothcore.creatures.geometry import Spot
from drypull_core.azerothcore.creatures.motion import Motion
from drypull_core.azerothcore.tables import positions
from drypull_core.azerothcore.tables.rows import Row
from drypull_core.engine.actor import Actor
from drypull_core.schema.actors import SERVER_AI
from drypull_core.space.sight import in_sight
from drypull_core.support.limits import period_ms

if TYPE_CHECKING:
    from drypull_core.azerothcore.creatures.roster import Roster

BODY_REACH_YARDS = 1.5
OBJECT_REACH_YARDS = 0.389
MELEE_YARDS = 5.0

_POWERS_OF_CLASSES = {1: 1, 4: 3, 6: 6}
"""A warrior's rage, a rogue's energy and a death knight's runic power."""


class Unit:
    """Anyone or anything that a script can aim at."""

    def __init__(self, roster: Roster, actor: Actor, faction: Faction) -> None:
        self.roster = roster
        self.world = roster.world
        self.actor = actor
        """A respawn gives the same unit a new actor, under the same key."""
        self.order = actor.number
        self.entry = actor.spec.entry
        self.present = True
        """False while it waits to respawn, and once it is gone."""
        self.faction = faction
        self.reach = OBJECT_REACH_YARDS if actor.spec.object else BODY_REACH_YARDS
        self.unit_flags = self.unit_flags2 = self.npc_flags = self.stand_state = 0
        self.phase_mask = 1
        self.visible = True
        self.walking = False
        self.pursuers: dict[Creature, None] = {}
        """Those who chase or follow it."""
        self.looks_ms = 0
        """When it last looked around after moving, or next will."""
        self.looked_from: Spot | None = None
        self.field = actor.at
        self._spot = self.spot_of(actor.at)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.actor.key}>"

    @property
    def spot(self) -> Spot:
        """Its exact position. A rule that moves it to another field puts it at the centre."""
        if self.actor.at != self.field:
            self.field, self.actor.exact = self.actor.at, None
            self._spot = self.spot_of(self.field)
        return self._spot

    @property
    def orientation(self) -> float:
        """Where it looks. A player looks at their target, or the way that they walked, or north."""
        actor = self.actor
        if actor.orientation is not None:
            return actor.orientation
        if actor.target is not None:
            return geometry.bearing(self.spot, self.roster.unit_of(actor.target).spot)
        if actor.walk.ready_ms:
            return geometry.bearing(0j, complex(-actor.facing[1], -actor.facing[0]))
        return 0.0

    @property
    def alive(self) -> bool:
        return self.actor.alive

    @property
    def power_type(self) -> int:
        """0 for mana, and the server's number for what else its class uses."""
        spec = self.actor.spec
        return _POWERS_OF_CLASSES.get(spec.class_id, 0 if spec.max_mana else 1)

    @property
    def has_mana(self) -> bool:
        return not self.power_type and self.actor.spec.max_mana > 0

    @property
    def victim(self) -> Unit | None:
        """Whom it is attacking."""
        target = self.actor.target
        return None if target is None else self.roster.unit_of(target)

    def spot_of(self, field: tuple[float, float]) -> Spot:
        """Return the position of a field of its map."""
        return complex(*positions.position_of(self.actor.place.spec, field))

    def pin(self, spot: Spot) -> None:
        """Give it an exact position, on or near the field where its actor now stands."""
        self.field, self._spot = self.actor.at, spot
        self.actor.exact = positions.exact_field_at(self.actor.place.spec, spot.real, spot.imag)

    def yards_to(self, other: Unit) -> float:
        """Return the distance between the two centres."""
        return geometry.distance(self.spot, other.spot)

    def gap_to(self, other: Unit) -> float:
        """Return the distance between the two bodies, which is negative when they overlap."""
        return geometry.distance(self.spot, other.spot) - self.reach - other.reach

    def is_in_range(self, other: Unit, least_yards: float, most_yards: float) -> bool:
        """Tell whether the gap between the two lies in a range."""
        gap = self.gap_to(other)
        return gap < most_yards and (not least_yards or gap >= least_yards)

    def melee_yards(self, other: Unit) -> float:
        """Return how close the two centres must be for a swing."""
        return max(self.reach + other.reach + 4 / 3, MELEE_YARDS)

    def is_in_melee(self, other: Unit, extra_yards: float = 0) -> bool:
        """Tell whether it could swing at the other from here."""
        return self.yards_to(other) < self.melee_yards(other) + extra_yards

    def has_sight_of(self, other: Unit) -> bool:
        """Tell whether no wall stands between the two."""
        return in_sight(self.actor.place.grid, self.actor.at, other.actor.at)

    def shares_world_with(self, other: Unit) -> bool:
        """Tell whether the two are on one map, and in one of its phases."""
        return self.actor.place is other.actor.place and bool(self.phase_mask & other.phase_mask)


class Player(Unit):
    """A player character, whoever or whatever plays it."""


class Errand(NamedTuple):
    """A call that waits for its owner's update."""

    due_ms: int
    call: Callable[..., object]
    args: tuple[Any, ...]


class Body(Unit):
    """A creature or an object that lives by the server's rules."""

    def __init__(
        self, roster: Roster, actor: Actor, faction: Faction, template: Row, spawn: Row | None
    ) -> None:
        super().__init__(roster, actor, faction)
        self.template = template
        self.spawn = spawn
        """Its row of `creature` or `gameobject`, if it has one."""
        self.guid = spawn.integer("guid") if spawn else 0
        self.brain = Brain()
        self.summoner: Unit | None = None
        self.owner: Unit | None = None
        """Set for a guardian, and for an object that goes with the creature that summoned it."""
        self.summons: dict[Body, None] = {}
        self.temporary = False
        """It was summoned, and never respawns."""
        self.spawn_spot, self.spawn_orientation = self.spot, 0.0
        self.respawn_delay_s = 300
        self.respawn_ms = NEVER_MS
        self.data: dict[int, int] = {}
        """What scripts have set in it, which conditions can ask about."""
        self.errands: list[Errand] = []
        self.wake_ms = NEVER_MS
        self.stirred = False
        """Something has changed that its next update must look into."""
        self.always_active = False
        """It is updated even with no player near."""
        self.awaits_thought = False
        """It is in the part of its update that comes before its brain's turn."""
        self.cell: tuple[str, int, int] | None = None

    @property
    def switched_off(self) -> bool:
        """Whether staging has given it another `ai`."""
        return self.actor.builtin_ai != SERVER_AI

    def stir(self) -> None:
        """Have its next update, which is brought forward, look into everything."""
        self.stirred = True
        self.roster.wake(self)

    def later(self, delay_ms: int, call: Callable[..., object], *args: Any) -> None:
        """Run `call(*args)` at the start of one of its later updates."""
        due_ms = self.roster.counted_ms(self) + period_ms(delay_ms)
        insort(self.errands, Errand(due_ms, call, args), key=_due)
        self.roster.wake(self, due_ms)

    def run_errands(self) -> None:
        """Run the calls that are due."""
        errands = self.errands
        while errands and errands[0].due_ms <= self.world.ms:
            errand = errands.pop(0)
            errand.call(*errand.args)


class Creature(Body):
    """A creature. `templates.apply` fills in what its rows say, starting with these."""

    extra_flags: int
    type_flags: int
    react: int
    minds_strangers: bool
    """Its AI attacks those whom it sees, if it is aggressive."""
    detection_yards: float
    regains_health: bool
    walk_rate: float
    run_rate: float
    rooted: bool
    corpse_delay_s: int

    def __init__(
        self, roster: Roster, actor: Actor, faction: Faction, template: Row, spawn: Row | None
    ) -> None:
        super().__init__(roster, actor, faction, template, spawn)
        self.first_entry = self.entry
        self.born_ms = self.world.ms
        self.noticing = False
        self.combat_yards = 0.0
        self.sight_yards = math.inf
        self.gives_loot = True
        self.least_health = 0
        """No blow takes it below this."""
        self.lines_said: dict[int, set[int]] = {}

        self.motion = Motion(self)
        self.home, self.home_orientation = self.spot, 0.0
        self.path_id = 0
        self.frightened = False
        self.chases = True
        self.chase_yards: float | None = None
        """The gap that it keeps to its victim. A plain AI has none, and closes to melee."""
        self.leader: int = 0
        """The guid of its formation's leader."""

        self.engaged = False
        """It has someone to fight. It can be in combat without, by only having cast at them."""
        self.swings = True
        self.in_reach = self.began_in_melee = False
        self.evades = True
        self.listed: dict[Unit, None] = {}
        """Those on its threat list. Their threat is in `actor.threat`."""
        self.shunned: set[Unit] = set()
        """Those on it who come last whatever their threat, until they next cause some."""
        self.chosen: Unit | None = None
        """Whom its threat list says to attack."""
        self.choice_ms = 1000
        """When it next weighs its threat list; while that is empty, the wait that is left."""
        self.contested = False
        """Someone may have outgrown the one that it has chosen."""
        self.leash_ms = 0
        """When it last had a reason to stay in the fight."""
        self.review_ms = NEVER_MS
        """When it must look into everything, though nothing has stirred it."""
        self.called_assistance = False
        self.assistance_ms = NEVER_MS
        self.answering = False
        """It is joining a fight on a call for help, and may not pass the call on."""

        self.corpse_ms = NEVER_MS
        self.may_respawn = True
        self.just_respawned = False
        self.respawned_ms: int | None = None
        self.summon_type = self.lifetime_ms = 0
        self.expiry_ms = NEVER_MS

    @property
    def held(self) -> bool:
        """Whether it cannot move now, because of an aura, a root or its own cast."""
        actor = self.actor
        casting = actor.cast is not None and actor.cast.spell.rooted
        return self.rooted or actor.stunned or actor.frozen or casting


class GameObject(Body):
    """A door, a chest, a lever or the like."""

    def __init__(
        self, roster: Roster, actor: Actor, faction: Faction, template: Row, spawn: Row | None
    ) -> None:
        super().__init__(roster, actor, faction, template, spawn)
        self.type = template.integer("type")
        self.flags = self.default_flags = 0
        self.state = ObjectState(spawn.integer("state", 1) % 3 if spawn else 1)
        self.loot_state: int = LootState.READY
        self.user: Unit | None = None
        self.cooldown_ms = 0
        self.spawned_by_default = True
        """When false, `respawn_ms` is when it goes, and not when it comes back."""


def _due(errand: Errand) -> int:
    return errand.due_ms
