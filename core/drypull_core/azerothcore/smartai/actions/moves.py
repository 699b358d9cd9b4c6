"""Actions that move, turn and stop creatures."""

from __future__ import annotations

import math

from drypull_core.azerothcore.creatures import geometry, speech
from drypull_core.azerothcore.creatures.assistance import TimedFlee
from drypull_core.azerothcore.creatures.flags import MoveKind
from drypull_core.azerothcore.creatures.geometry import Spot
from drypull_core.azerothcore.creatures.motion import ACTIVE, CONTROLLED, IDLE, random_spot
from drypull_core.azerothcore.creatures.movers import pursuit
from drypull_core.azerothcore.creatures.movers.paths import Patrol, read_path
from drypull_core.azerothcore.creatures.movers.roaming import Flee, Wander
from drypull_core.azerothcore.creatures.movers.trips import Jump, ToPoint
from drypull_core.azerothcore.creatures.units import Creature, Player, Unit
from drypull_core.azerothcore.smartai import escort
from drypull_core.azerothcore.smartai.brain import CreatureBrain, Following, brain_of, script_of
from drypull_core.azerothcore.smartai.firing import Run
from drypull_core.azerothcore.smartai.registry import action
from drypull_core.azerothcore.tables import positions
from drypull_core.rules.movement import walking

UNNAMED_POINT = 0xFFFFFE
_GAITS = {1: True, 2: False}
"""Whether each value of `movement` walks."""
_WALK, _RUN = 0, 1
_WALKING_FLAG = 0x100
_LARGEST_RADIANS = 6


# To a place


@action(reports=True)
def move_to(
    run: Run, me: Creature, point: int, controlled: int, contact_yards: int, combat_reach: int
) -> None:
    """With no target the link is skipped too."""
    goal, orientation = _place(run), 0.0
    if run.row.target.name == "position":
        orientation = run.row.position[3]
    elif goal is None and run.targets:
        target = run.pick(run.targets)
        goal = target.spot
        if contact_yards or combat_reach:
            yards = target.reach * (2 if combat_reach else 1) + contact_yards
            goal = geometry.towards(goal, me.spot, yards)
        goal += run.position
    if goal is None:
        run.hold("no_target")
        run.links = False
        return
    run.fired()
    me.motion.start(ToPoint(point, goal, orientation), CONTROLLED if controlled else ACTIVE)


@action(each=Creature)
def move_target_to(run: Run, target: Creature, point: int) -> None:
    target.motion.start(ToPoint(point, run.position))


@action()
def move_forward(run: Run, me: Creature, distance_yards: int) -> None:
    goal = me.spot + geometry.direction(me.orientation) * (me.reach * 4 / 3 + distance_yards)
    me.motion.start(ToPoint(UNNAMED_POINT, goal))


@action()
def rise(run: Run, me: Creature, distance_yards: int) -> None:
    """The ground is flat, so it stays where it is."""
    speech.show(me, "rise", distance_yards, f"rises {distance_yards} yd")
    me.motion.start(ToPoint(UNNAMED_POINT, me.spot))


@action(reports=True)
def jump(run: Run, speed_xy: int, self_jump: int) -> None:
    """It jumps to its target, or else its targets jump to the row's position."""
    me, leaps = run.script.creature, []
    if run.row.target.name == "random_point":
        leaps = [(me, _place(run))]
    elif self_jump and run.targets:
        leaps = [(me, run.pick(run.targets).spot + run.position)]
    elif not self_jump:
        leaps = [(each, run.position) for each in run.targets if isinstance(each, Creature)]
    for jumper, goal in leaps:
        if jumper is not None and goal is not None and speed_xy:
            run.fired()
            jumper.motion.start(Jump(goal, speed_xy), CONTROLLED)
    if not run.said:
        run.hold("no_target" if speed_xy else "no_effect")


@action(each=(Creature, Player))
def teleport(run: Run, target: Unit, map: int) -> None:
    """A player who is sent beyond every map of the scenario stays, and the log says where to."""
    north, west, _, orientation = run.row.position
    if isinstance(target, Creature):
        target.motion.put(run.position, orientation)
        return
    for place in (target.actor.place, *run.world.places.values()):
        field = positions.field_at(place.spec, north, west)
        if place.spec.world_map in (None, map) and place.grid.walkable(field):
            walking.teleport(run.world, target.actor, place.key, field)
            return
    speech.show(target, "teleport", map, f"is teleported to {north:g}, {west:g} of map {map}")


@action(reports=True)
def set_home(run: Run, to_spawn: int) -> None:
    creatures = [each for each in run.targets if isinstance(each, Creature)]
    homes = [(each, each.spot, each.orientation) for each in creatures]
    if run.row.target.name == "position" and run.script.creature is not None:
        homes = [(run.script.creature, run.position, run.row.position[3])]
    for each, spot, orientation in homes:
        run.fired()
        if not to_spawn:
            each.home, each.home_orientation = spot, orientation
        elif not each.temporary:
            each.home, each.home_orientation = each.spawn_spot, each.spawn_orientation
    if not homes:
        run.hold("no_target")


# After someone, or from them


@action(reports=True)
def follow(
    run: Run, me: Creature, distance_yards: int, angle: int, end_creature: int, alive_state: int
) -> None:
    """An angle above 6 is in degrees. With itself or nobody as its target, it stops following."""
    leader = next((each for each in run.targets if not each.actor.spec.object), None)
    if run.row.target.name in ("none", "self"):
        run.fired()
        brain_of(me).stop_following()
    elif leader is None:
        run.hold("no_target")
    else:
        run.fired()
        radians = math.radians(angle) if angle > _LARGEST_RADIANS else angle
        gap_yards = distance_yards + 0.1
        brain_of(me).follow(Following(leader, gap_yards, radians, end_creature, not alive_state))


@action(needs_targets=True)
def follow_in_formation(run: Run, me: Creature, on: int, formation: int, distance: int) -> None:
    members = [each for each in run.targets if isinstance(each, Creature)]
    for index, member in enumerate(members):
        if not on:
            member.motion.idle()
        elif place := _place_in_formation(formation, index, len(run.targets)):
            pursuit.follow(member, me, distance // 100 * place[0], place[1])


@action()
def combat_movement(run: Run, me: Creature, on: int) -> None:
    me.chases = bool(on)
    victim = me.victim
    if victim is None or me.brain.is_escorting() or me.actor.stunned or me.frightened:
        return
    if on:
        pursuit.chase(me, victim)
    elif me.motion.top.kind == MoveKind.CHASE:
        me.motion.stop()


@action(each=Creature)
def set_ranged_movement(run: Run, target: Creature, distance_yards: int, angle: int) -> None:
    if (victim := target.victim) is not None and target.chases and target.brain.smart:
        pursuit.chase(target, victim, distance_yards, math.radians(angle))


@action(each=Creature)
def flee(run: Run, me: Creature, target: Creature, duration_ms: int) -> None:
    target.motion.start(TimedFlee(me, duration_ms) if duration_ms else Flee(me), CONTROLLED)


@action()
def wander(run: Run, radius_yards: int) -> None:
    """With no creature among its targets, it wanders itself."""
    creatures = [each for each in run.targets if isinstance(each, Creature)]
    for each in creatures or filter(None, [run.script.creature]):
        if radius_yards:
            each.motion.start(Wander(radius_yards), IDLE)
        else:
            each.motion.idle()


# Escorts and paths


@action(reports=True)
def start_escort(
    run: Run,
    me: Creature,
    movement: int,
    escort_path: int,
    repeat: int,
    quest: int,
    despawn_ms: int,
    react_state: int,
) -> None:
    trip = brain_of(me).escort
    if any(isinstance(each, Player) for each in run.targets):
        run.script.stored[escort.PLAYERS] = list(run.targets)
    me.react = react_state
    if read_path(run.world, escort_path, True):
        run.fired()
    else:
        run.hold("missing", f"escort path {escort_path}")
    trip.start(escort_path, _GAITS.get(movement), bool(repeat), run.invoker, True)
    trip.quest = quest
    trip.departure.plan(despawn_ms)


@action(each=Creature, reports=True)
def start_closest_path(
    run: Run,
    target: Creature,
    path_min: int,
    path_max: int,
    repeat: int,
    movement: int,
    path_source: int,
) -> None:
    starts = {
        number: geometry.distance(target.spot, nodes[0].spot)
        for number in range(path_min, min(path_max, path_min + 1000) + 1)
        if (nodes := read_path(run.world, number, bool(path_source)))
    }
    brain = script_of(target)
    if not starts:
        run.hold("missing", f"a path from {path_min} to {path_max}")
    elif isinstance(brain, CreatureBrain):
        run.fired()
        closest = min(starts, key=starts.__getitem__)
        brain.escort.start(closest, _GAITS.get(movement), bool(repeat), None, bool(path_source))


@action(reports=True)
def pause_escort(run: Run, me: Creature, duration_ms: int) -> None:
    trip = brain_of(me).escort
    if not trip.active or trip.paused:
        run.hold("no_effect", "its escort is paused already" if trip.paused else "it has no escort")
    else:
        run.fired()
        trip.pause(duration_ms, at_once=run.row.event.name != "escort_reached")


@action()
def resume_escort(run: Run, me: Creature) -> None:
    brain_of(me).escort.pause_timer.left_ms = 0


@action()
def stop_escort(run: Run, me: Creature, despawn_ms: int, quest: int, fail: int) -> None:
    brain_of(me).escort.stop(despawn_ms, quest, bool(fail))


@action(each=Creature, reports=True)
def start_path(run: Run, target: Creature, path: int, repeat: int, path_source: int) -> None:
    if nodes := read_path(run.world, path, bool(path_source)):
        run.fired()
    else:
        run.hold("missing", f"path {path}")
    if path:
        target.path_id = path
        target.motion.start(Patrol(path, nodes, bool(repeat)), IDLE)


@action(each=Creature, reports=True)
def start_random_path(
    run: Run, target: Creature, path_min: int, path_max: int, repeat: int
) -> None:
    start_path(run, target, run.roll(path_min, path_max) if path_min and path_max else 0, repeat, 0)


# Stopping


@action(each=Creature)
def stop_movement(run: Run, target: Creature) -> None:
    target.motion.stop()


@action(each=Creature)
def stop_motion(run: Run, target: Creature, stop_moving: int, expire_movement: int) -> None:
    if stop_moving:
        target.motion.stop()
    if expire_movement:
        target.motion.expire()


@action(each=Creature)
def pause_movement(run: Run, target: Creature, duration_ms: int) -> None:
    if mover := target.motion.slots[IDLE]:
        mover.pause(target, duration_ms)
    target.motion.stop()


@action(each=Creature)
def resume_movement(run: Run, target: Creature, delay_ms: int) -> None:
    if mover := target.motion.slots[IDLE]:
        mover.resume(target, delay_ms)


@action(each=Creature)
def set_root(run: Run, target: Creature, on: int) -> None:
    target.rooted = bool(on)
    if on:
        target.motion.stop()
    target.stir()


# Pace and facing


@action(each=Creature)
def set_run(run: Run, target: Creature, on: int) -> None:
    target.walking = not on


@action(each=Creature)
def set_movement_flags(run: Run, target: Creature, flags: int) -> None:
    target.walking = bool(flags & _WALKING_FLAG)
    speech.show(target, "movement_flags", flags, f"has movement flags {flags}")


@action(each=Creature)
def set_speed(run: Run, target: Creature, movement_type: int, whole: int, fraction: int) -> None:
    rate = float(f"{abs(whole)}.{abs(fraction)}")
    if movement_type == _WALK:
        target.walk_rate = rate
    elif movement_type == _RUN:
        target.run_rate = rate
    target.motion.keep_pace()


@action()
def set_fly(run: Run, me: Creature, on: int, speed: int) -> None:
    speech.show(me, "fly", on, "takes to the air" if on else "stops flying")
    if speed:
        me.run_rate = speed / 100
        me.motion.keep_pace()


@action()
def face(run: Run, me: Creature, random: int, turn_degrees: int) -> None:
    kind = run.row.target.name
    if random:
        _turn(me, math.radians(run.roll(0, 359)))
    elif turn_degrees:
        _turn(me, me.orientation + math.radians(turn_degrees))
    elif kind in ("self", "position"):
        _turn(me, me.home_orientation if kind == "self" else run.row.position[3])
    elif run.targets and not me.motion.legs:
        _turn(me, geometry.bearing(me.spot, run.targets[0].spot))


@action(each=Creature)
def turn_target(run: Run, target: Creature, toward: int) -> None:
    inner = run.row.inner_target
    if toward < 2:
        _turn(target, run.row.position[3] if toward else target.home_orientation)
    elif not target.motion.legs:
        for other in run.find(inner) if toward == 3 and inner else [run.script.me]:
            _turn(target, geometry.bearing(target.spot, other.spot))


def _turn(me: Creature, orientation: float) -> None:
    """Turning on the spot takes the place of the line that it was on."""
    me.motion.stop()
    me.actor.orientation = round(orientation % math.tau, 6)
    degrees = round(math.degrees(me.actor.orientation)) % 360
    speech.show(me, "facing", degrees, f"turns to face {degrees}° west of north")


def _place(run: Run) -> Spot | None:
    """Return the place that a row names, if its target is one."""
    target = run.row.target
    if target.name == "random_point":
        return random_spot(run.script.me, run.position, target.get("radius_yards"))
    return run.position if target.name == "position" else None


def _place_in_formation(shape: int, index: int, count: int) -> tuple[int, float] | None:
    """Return a member's rank out from the leader, and its angle."""
    rank, odd, quarter = index // 2 + 1, index % 2, math.pi / 2
    return {
        1: (1, (math.tau / count if count > 4 else quarter) * (index + 1)),
        2: (1, quarter + math.pi / count * index),
        3: (1, 3 * quarter + math.pi / count * index),
        4: (rank, math.pi if odd else 0),
        5: (rank, 3 * quarter if odd else quarter),
        6: (rank, math.pi * (1.25 if odd else 0.75)),
    }.get(shape)
