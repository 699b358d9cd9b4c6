"""Who notices whom. The server looks only a short while after someone has moved or appeared."""

from __future__ import annotations

from collections.abc import Callable

from drypull_core.azerothcore.creatures import factions, fighting, geometry, hostility
from drypull_core.azerothcore.creatures.flags import MoveKind, React, TypeFlag
from drypull_core.azerothcore.creatures.motion import IDLE
from drypull_core.azerothcore.creatures.roster import Roster
from drypull_core.azerothcore.creatures.units import Body, Creature, Player, Unit

LULL_PERIOD_MS = 30_000
"""How often the server looks for those that it need not update."""

_WATCHED_YARDS = 160
_DELAY_MS = 150
_RADIUS_YARDS = 60
_LEAST_MOVE_YARDS = 1
_AID_YARDS = 30


def on_moved(unit: Unit) -> None:
    """Have a unit look around soon, and those who are after it think again."""
    for pursuer in unit.pursuers:
        pursuer.stir()
    for foe in unit.actor.threat:
        if foe.target is unit.actor and isinstance(hunter := unit.roster.unit_of(foe), Creature):
            hunter.stir()
    now_ms = unit.world.ms
    if unit.looks_ms <= now_ms and not unit.actor.spec.object:
        # One that keeps moving is looked at half as often.
        delay_ms = max(2 * _DELAY_MS - (now_ms - unit.looks_ms), _DELAY_MS)
        unit.looks_ms = now_ms + (delay_ms if unit.looks_ms else _DELAY_MS)
        _after(unit, unit.looks_ms - now_ms, _look_around)


def meet_creatures(unit: Unit) -> None:
    """Let the creatures around notice a unit, and let it notice them."""
    roster = unit.roster
    if not (unit.present and unit.alive):
        return
    rivalry = unit.faction.id in unit.world.state[factions.Factions].with_rivals
    if rivalry or not isinstance(unit, Creature) or unit in roster.lookouts:
        around = roster.near(unit, _RADIUS_YARDS)
    else:
        around = [each for each in roster.lookouts if unit.gap_to(each) < _RADIUS_YARDS]
    for other in around:
        if isinstance(other, Creature):
            notice(other, unit)
            if isinstance(unit, Creature):
                notice(unit, other)


def notice(me: Creature, other: Unit) -> None:
    """Tell a creature's script of someone in sight, and attack them if it should."""
    if other is me or me.noticing or me.actor.controlled or not (me.alive and other.alive):
        return
    if me.switched_off or other.actor.flying or not hostility.can_see(me, other):
        return
    if me.gap_to(other) > me.sight_yards:
        return
    me.noticing = True
    me.brain.hear("sight_in_combat" if me.engaged else "sight_out_of_combat", other)
    busy = me.actor.target is not None or (me.engaged and not me.brain.smart)
    if not busy and me.react != React.PASSIVE and me.minds_strangers:
        aggressive = me.react == React.AGGRESSIVE
        if _would_aid(me, other) or (aggressive and hostility.would_start_attack(me, other)):
            fighting.attack(me, other)
    me.noticing = False


def lull_the_unwatched(roster: Roster) -> None:
    """Stop updating the scripts that no player is near, and that have nothing under way."""
    players = [each for each in roster.outsiders if isinstance(each, Player)]
    for body in roster.bodies:
        exempt = body.always_active or body.temporary or body.errands or body in roster.asleep
        if exempt or not (body.brain.smart and body.alive) or _is_busy(body):
            continue
        if not any(_watches(player, body) for player in players):
            roster.asleep[body] = None
            body.stir()
            roster.world.why("ai", body.actor.key, "unwatched", "", body.actor)


def rouse_near(player: Unit) -> None:
    """Take up the updates of those that a player has come near."""
    asleep = player.roster.asleep
    for body in list(asleep):
        if _watches(player, body):
            del asleep[body]
            body.stir()


def _watches(player: Unit, body: Body) -> bool:
    return body.actor.place is player.actor.place and body.yards_to(player) < _WATCHED_YARDS


def _is_busy(body: Body) -> bool:
    if not isinstance(body, Creature):
        return False
    patrols = body.motion.kind_in(IDLE) == MoveKind.PATH
    return bool(patrols or body.actor.threat or body.motion.legs or body.leader)


def _after(unit: Unit, delay_ms: int, call: Callable[[Unit], None]) -> None:
    if isinstance(unit, Creature):
        unit.later(delay_ms, call, unit)
    else:
        unit.world.after(delay_ms, call, unit)


def _look_around(unit: Unit) -> None:
    last = unit.looked_from
    still = last is not None and geometry.distance(last, unit.spot) < _LEAST_MOVE_YARDS
    if still or not unit.present:
        return
    unit.looked_from = unit.spot
    if isinstance(unit, Player):
        rouse_near(unit)
    if isinstance(unit, Creature):
        for other in list(unit.roster.outsiders):
            if not other.actor.spec.object and unit.gap_to(other) < _RADIUS_YARDS:
                notice(unit, other)
        known = unit.world.state[factions.Factions]
        if not unit.roster.lookouts and unit.faction.id not in known.with_rivals:
            return
    _after(unit, _DELAY_MS, meet_creatures)


def _would_aid(me: Creature, other: Unit) -> bool:
    """Tell whether it defends a player from a creature, as some escorts do."""
    if not (me.type_flags & TypeFlag.ASSISTS_PLAYERS and me.brain.smart):
        return False
    victim = other.victim
    if isinstance(other, Player) or not isinstance(victim, Player):
        return False
    return (
        hostility.may_help(me, victim) and me.gap_to(other) < _AID_YARDS and me.has_sight_of(other)
    )
