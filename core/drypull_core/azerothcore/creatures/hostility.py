"""Who may attack whom, by factions and flags."""

from __future__ import annotations

from drypull_core.azerothcore.creatures import geometry
from drypull_core.azerothcore.creatures.factions import FRIENDLY, HOSTILE
from drypull_core.azerothcore.creatures.flags import ExtraFlag, TypeFlag, UnitFlag, UnitFlag2
from drypull_core.azerothcore.creatures.motion import IDLE
from drypull_core.azerothcore.creatures.roster import Roster, in_dungeon
from drypull_core.azerothcore.creatures.units import Body, Creature, Player, Unit
from drypull_core.engine.actor import Actor
from drypull_core.rules.combat import threat

LEASH_YARDS = 30
_BEYOND_HELP = UnitFlag.NOT_SELECTABLE | UnitFlag.NON_ATTACKABLE
_HELPED_BY_PLAYERS = TypeFlag.ASSISTS_PLAYERS | TypeFlag.RAID_MEMBER
_VISIBILITY_YARDS = 100
_CALM_AFTER_RESPAWN_MS = 5000
_MIN_AGGRO_YARDS, _MAX_AGGRO_YARDS = 5, 45


class FactionSides:
    """Answers the rules' questions about who fights whom."""

    def __init__(self, roster: Roster) -> None:
        self._unit_of = roster.unit_of

    def may_attack(self, attacker: Actor, target: Actor) -> bool:
        return may_attack(self._unit_of(attacker), self._unit_of(target))

    def shield(self, attacker: Actor, target: Actor) -> str | None:
        one, other = self._unit_of(attacker), self._unit_of(target)
        for unit, to in ((other, one), (one, other)):
            if _is_immune(unit, to):
                whom = "players (256)" if _is_players(to) else "creatures (512)"
                return f"{unit.actor.name}'s unit flags make it immune to {whom}"
        if flags := other.unit_flags & UnitFlag.UNTOUCHABLE:
            return f"{target.name}'s unit flags ({flags}) keep every attacker off"
        if not other.visible:
            return f"{target.name} is invisible"
        return None if one.phase_mask & other.phase_mask else f"{target.name} is in another phase"

    def may_fight(self, one: Actor, other: Actor) -> bool:
        return may_fight(self._unit_of(one), self._unit_of(other))

    def are_friends(self, one: Actor, other: Actor) -> bool:
        return may_help(self._unit_of(one), self._unit_of(other))


def reaction(unit: Unit, other: Unit) -> int:
    """Return what a unit makes of another: `HOSTILE`, `NEUTRAL` or `FRIENDLY`."""
    if _master(unit) is _master(other):
        return FRIENDLY
    return unit.roster.reactions[unit.faction.id][other.faction.id]


def is_hostile(unit: Unit, other: Unit) -> bool:
    """Tell whether a unit is hostile to another."""
    return reaction(unit, other) == HOSTILE


def is_friendly(unit: Unit, other: Unit) -> bool:
    """Tell whether a unit is friendly to another."""
    return reaction(unit, other) == FRIENDLY


def can_see(unit: Unit, other: Unit) -> bool:
    """Tell whether another is there at all for a unit. Walls are another matter."""
    return other.present and (other.visible or other is unit) and unit.shares_world_with(other)


def may_attack(attacker: Unit, target: Unit) -> bool:
    """Tell whether one may aim a blow or a harmful spell at the other, dead or alive."""
    if target.actor.spec.object or target.unit_flags & UnitFlag.UNTOUCHABLE:
        return False
    if not (target.visible and attacker.phase_mask & target.phase_mask):
        return False
    if attacker.actor.spec.object:
        return isinstance(target, Player) or not is_friendly(attacker, target)
    flagged = attacker.unit_flags or target.unit_flags
    if flagged and (_is_immune(attacker, target) or _is_immune(target, attacker)):
        return False
    one, other = _master(attacker), _master(target)
    if one is other:
        return False
    reactions, ours, theirs = attacker.roster.reactions, attacker.faction.id, target.faction.id
    feelings = reactions[ours][theirs], reactions[theirs][ours]
    if isinstance(one, Player) == isinstance(other, Player):
        return HOSTILE in feelings
    return FRIENDLY not in feelings


def may_help(helper: Unit, other: Unit) -> bool:
    """Tell whether one may aim a helpful spell at the other."""
    if helper is other:
        return True
    if other.actor.spec.object or not can_see(helper, other):
        return False
    if other.unit_flags & _BEYOND_HELP or _is_immune(other, helper):
        return False
    if is_hostile(helper, other) and is_hostile(other, helper):
        return False
    if _is_players(helper) and isinstance(other, Creature) and not _is_players(other):
        return other.faction.assists_players or bool(other.type_flags & _HELPED_BY_PLAYERS)
    return True


def may_fight(one: Unit, other: Unit) -> bool:
    """Tell whether the two can be in combat with each other."""
    for unit in (one, other):
        barred = isinstance(unit, Creature) and unit.extra_flags & ExtraFlag.CANNOT_ENTER_COMBAT
        if barred or unit.actor.spec.object or unit.actor.flying:
            return False
    if isinstance(one, Player) and isinstance(other, Player):
        return may_attack(one, other)
    friends = is_friendly(one, other) or is_friendly(other, one)
    return one.shares_world_with(other) and not friends


def can_attack(me: Creature, target: Unit) -> bool:
    """Tell whether a creature would go for someone now."""
    actor, now_ms = target.actor, me.world.ms
    if not (actor.alive and actor.place is me.actor.place and may_attack(me, target)):
        return False
    if me.actor.evading or actor.evading or actor.flying:
        return False
    if target.unit_flags2 & UnitFlag2.FEIGN_DEATH or actor.place.grid.safe(actor.at):
        return False
    calm = me.respawned_ms is not None and now_ms - me.respawned_ms < _CALM_AFTER_RESPAWN_MS
    if calm and target not in me.listed:
        return False
    if in_dungeon(me):
        return True
    if me.gap_to(target) >= _VISIBILITY_YARDS:
        return False
    if now_ms < leash_ends_ms(me) or not is_far_from_home(me):
        return True
    return not me.type_flags & TypeFlag.BOSS and threat.taunter(me.actor) is not None


def leash_ends_ms(me: Creature) -> int:
    """Return when a creature that is far from home gives up, unless something keeps it fighting."""
    if me.type_flags & TypeFlag.BOSS:
        return 0
    return 1000 * (me.leash_ms // 1000 + max(11, 9 + me.template.integer("minlevel") // 10))


def is_far_from_home(me: Creature) -> bool:
    """Tell whether a creature is past its leash."""
    if me.owner is not None:
        return False
    idle = me.motion.slots[IDLE]
    anchor = idle.way_back() if idle else None
    return geometry.distance(me.spot, me.home if anchor is None else anchor) >= LEASH_YARDS


def would_start_attack(me: Creature, target: Unit) -> bool:
    """Tell whether a creature attacks someone that it has just noticed."""
    if me.extra_flags & ExtraFlag.CIVILIAN or me.faction.neutral_to_all:
        return False
    if me.yards_to(target) >= aggro_yards(me, target) + me.combat_yards:
        return False
    if not (is_hostile(me, target) or target in me.listed or _attacks_a_friend(me, target)):
        return False
    return can_attack(me, target) and me.has_sight_of(target)


def aggro_yards(me: Creature, target: Unit) -> float:
    """Return how close someone must come. Each level that they have over it takes off a yard."""
    if me.detection_yards < 1:
        return 0
    yards = me.detection_yards - max(target.actor.spec.level - me.actor.spec.level, -25)
    return max(min(yards, _MAX_AGGRO_YARDS), _MIN_AGGRO_YARDS)


def _attacks_a_friend(me: Creature, target: Unit) -> bool:
    victim = target.victim
    return victim is not None and is_friendly(me, victim) and not is_friendly(me, target)


def _master(unit: Unit) -> Unit:
    return unit.owner or unit if isinstance(unit, Body) else unit


def _is_players(unit: Unit) -> bool:
    return isinstance(_master(unit), Player)


def _is_immune(unit: Unit, to: Unit) -> bool:
    if not unit.unit_flags:
        return False
    flag = UnitFlag.IMMUNE_TO_PLAYERS if _is_players(to) else UnitFlag.IMMUNE_TO_CREATURES
    return bool(unit.unit_flags & flag)
