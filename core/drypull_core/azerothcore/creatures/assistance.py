"""How creatures bring others into a fight: unasked, by a call, by fleeing, or as a formation."""

from __future__ import annotations

from collections.abc import Sequence

from drypull_core.azerothcore.creatures import fighting, hostility
from drypull_core.azerothcore.creatures.brain import NEVER_MS
from drypull_core.azerothcore.creatures.flags import ExtraFlag, MoveKind, React, UnitFlag
from drypull_core.azerothcore.creatures.motion import CONTROLLED
from drypull_core.azerothcore.creatures.movers.roaming import Flee
from drypull_core.azerothcore.creatures.movers.trips import ToPoint
from drypull_core.azerothcore.creatures.units import Creature, Unit
from drypull_core.azerothcore.tables.embedded import tables_of
from drypull_core.engine.world import World
from drypull_core.rules.spells import casting
from drypull_core.support.limits import whole_ticks

_NEIGHBOUR_YARDS, _SEARCH_YARDS = 10, 30
_DELAY_MS, _PERIOD_MS, _PANIC_MS = 2000, 3000, 7000
_FEW = 16
_UNHELPFUL = UnitFlag.NON_ATTACKABLE | UnitFlag.NOT_SELECTABLE | UnitFlag.IMMUNE_TO_CREATURES
_MEMBERS_ASSIST, _LEADER_ASSISTS, _EVADE_TOGETHER = 0x1, 0x2, 0x4


def on_attacking(world: World, me: Creature) -> None:
    """Call the neighbours, now and every few seconds from now on."""
    if me.faction.answers_calls:
        if not me.extra_flags & ExtraFlag.CALLS_NO_ASSISTANCE:
            _call_neighbours(me)
        me.assistance_ms = me.roster.counted_ms(me) + _PERIOD_MS


def call_again(me: Creature) -> None:
    """Call the neighbours, which is due."""
    me.assistance_ms = NEVER_MS
    if me.actor.threat:
        me.assistance_ms = me.world.ms + _PERIOD_MS
        me.called_assistance = False
        _call_neighbours(me)


def call_for_help(me: Creature, radius_yards: float) -> None:
    """Bring every friend within a radius in at once, whatever its faction."""
    foe = me.chosen or next(iter(me.listed), None)
    if foe is None or not (me.engaged and me.alive) or me.answering:
        return
    for helper in _idle_near(me, radius_yards):
        if (
            hostility.is_friendly(helper, me)
            and _can_help(helper, foe)
            and helper.has_sight_of(foe)
        ):
            helper.answering = True
            fighting.engage_with(helper, foe)
            helper.answering = False


def flee_for_help(me: Creature) -> None:
    """Run to the nearest of its own faction, or about in a panic if there is none."""
    victim = me.victim
    if victim is None:
        return
    helper = min(_kin_near(me, victim, _SEARCH_YARDS), key=me.gap_to, default=None)
    if helper is None:
        if me.motion.kind_in(CONTROLLED) != MoveKind.TIMED_FLEE:
            casting.interrupt(me.world, me.actor, None, "fled")
            me.motion.start(TimedFlee(victim, _PANIC_MS), CONTROLLED)
    elif not me.unit_flags & UnitFlag.DISABLE_MOVE:
        fighting.stop_attack(me)
        casting.interrupt(me.world, me.actor, None, "fled")
        me.react = React.PASSIVE
        me.motion.start(_ToHelp(0, helper.spot))


def formation_of(me: Creature) -> list[Creature]:
    """Return the members of its formation, its leader and itself included."""
    if not me.leader:
        return []
    bodies = me.roster.bodies
    return [each for each in bodies if isinstance(each, Creature) and each.leader == me.leader]


def on_engaged(world: World, me: Creature, foe: Unit) -> None:
    """Bring in its formation and its guardians."""
    for summon in list(me.summons):
        if not isinstance(summon, Creature) or summon.owner is not me or summon.victim:
            continue
        if summon.react != React.PASSIVE and hostility.can_attack(summon, foe):
            fighting.attack(summon, foe)
    if _formation_rules(me) & (_MEMBERS_ASSIST if me.guid == me.leader else _LEADER_ASSISTS):
        for member in formation_of(me):
            if member.alive and member.victim is None and hostility.may_attack(member, foe):
                fighting.engage_with(member, foe)


def on_evading(world: World, me: Creature) -> None:
    """Take its formation home with it, if they evade together."""
    if _formation_rules(me) & _EVADE_TOGETHER:
        for member in formation_of(me):
            if member.actor.threat:
                fighting.evade(member, "script")


class TimedFlee(Flee):
    """Runs about for a time, and then takes up its fight again."""

    kind = MoveKind.TIMED_FLEE

    def __init__(self, terror: Unit, duration_ms: int) -> None:
        super().__init__(terror)
        self.ends_ms = terror.world.ms + whole_ticks(duration_ms)
        self.held_since_ms: int | None = None
        """Its time does not run while it cannot move."""

    def update(self, me: Creature) -> bool:
        if self.held_since_ms is not None:
            self.ends_ms += me.world.ms - self.held_since_ms
        self.held_since_ms = me.world.ms if me.held else None
        return (me.held or me.world.ms < self.ends_ms) and super().update(me)

    def due_ms(self, me: Creature) -> int:
        return NEVER_MS if me.held else min(super().due_ms(me), self.ends_ms)

    def end(self, me: Creature) -> None:
        me.motion.stop()
        if (victim := me.victim) is not None and me.alive:
            fighting.stop_attack(me)
            fighting.attack(me, victim)
        me.brain.arrived(self.kind, 0)


class _ToHelp(ToPoint):
    """Runs to a helper. It takes up its fight again there, and that attack calls the helper."""

    kind = MoveKind.TO_HELP

    def end(self, me: Creature) -> None:
        me.called_assistance = False
        me.react = React.AGGRESSIVE
        me.stir()


def _call_neighbours(me: Creature) -> None:
    victim = me.victim
    if victim is not None and not me.called_assistance:
        me.called_assistance = True
        if helpers := _kin_near(me, victim, _NEIGHBOUR_YARDS):
            me.later(_DELAY_MS, _join, me, helpers, victim)


def _join(me: Creature, helpers: Sequence[Creature], foe: Unit) -> None:
    for helper in helpers:
        if helper.faction.id == me.faction.id and _can_help(helper, foe):
            helper.called_assistance = True
            fighting.engage_with(helper, foe)


def _kin_near(me: Creature, foe: Unit, yards: float) -> list[Creature]:
    if not me.faction.answers_calls:
        return []
    kin = (each for each in _idle_near(me, yards) if each.faction.id == me.faction.id)
    return [each for each in kin if _can_help(each, foe) and me.has_sight_of(each)]


def _idle_near(me: Creature, yards: float) -> list[Creature]:
    idle = me.roster.idle
    if len(idle) > _FEW:
        near = me.roster.near(me, yards)
        return [each for each in near if isinstance(each, Creature) and each in idle]
    found = [each for each in idle if me.gap_to(each) < yards and me.shares_world_with(each)]
    return sorted(found, key=lambda each: each.order)


def _can_help(helper: Creature, foe: Unit) -> bool:
    actor = helper.actor
    if helper.react != React.AGGRESSIVE or helper.engaged or helper.owner is not None:
        return False
    if not actor.alive or actor.evading or foe.actor.evading or helper.unit_flags & _UNHELPFUL:
        return False
    if helper.extra_flags & (ExtraFlag.CIVILIAN | ExtraFlag.IGNORES_ASSISTANCE_CALLS):
        return False
    return hostility.is_hostile(helper, foe) and hostility.can_see(helper, foe)


def _formation_rules(me: Creature) -> int:
    if not me.leader:
        return 0
    row = tables_of(me.world).first("creature_formations", memberguid=me.guid)
    return row.integer("groupai") if row else 0
