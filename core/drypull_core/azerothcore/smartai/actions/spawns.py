"""Actions that bring creatures and objects into the world, or take them out."""

from __future__ import annotations

import math
from collections.abc import Iterable
from itertools import islice

from drypull_core.azerothcore.creatures import fighting, geometry, life, objects, summons
from drypull_core.azerothcore.creatures.geometry import Spot
from drypull_core.azerothcore.creatures.motion import random_spot
from drypull_core.azerothcore.creatures.summons import Stay
from drypull_core.azerothcore.creatures.units import Body, Creature, GameObject, Unit
from drypull_core.azerothcore.smartai.firing import Run
from drypull_core.azerothcore.smartai.registry import action
from drypull_core.support import limits

_BY_INVOKER = 0x2
_THE_INVOKER = 2
_STOP, _ONCE, _START = range(3)


@action(reports=True)
def summon(
    run: Run,
    creature: int,
    summon_type: int,
    duration_ms: int,
    attack_invoker: int,
    attack_owner: int,
    summon_flags: int,
) -> None:
    """One summoned at a target attacks that target, in place of the invoker."""
    summoner = run.invoker if summon_flags & _BY_INVOKER else run.script.me
    places = _places(run)
    if summoner is None or not places:
        run.hold("no_target")
    elif _exists(run, "creature", creature):
        for spot, orientation, target in places:
            new = summons.summon_creature(
                summoner, creature, spot, orientation, summon_type, duration_ms
            )
            foe = run.invoker if target is None or attack_invoker == _THE_INVOKER else target
            _set_on(run, new, foe if attack_invoker else None, attack_owner)


@action(reports=True)
def summon_group(run: Run, summon_group: int, attack_invoker: int, attack_owner: int) -> None:
    me = run.script.me
    if not summons.group_rows(me, "creature_summon_groups", summon_group):
        run.hold("missing", f"summon group {summon_group}")
        return
    run.fired()
    for new in summons.summon_group(me, summon_group):
        _set_on(run, new, run.invoker if attack_invoker else None, attack_owner)


@action(reports=True)
def summon_ring(
    run: Run,
    me: Creature,
    creature: int,
    duration_ms: int,
    count: int,
    start_degrees: int,
    step_degrees: int,
    distance_yards: int,
) -> None:
    """With no distance they all stand where it does, and only face different ways."""
    angles = (me.orientation + math.radians(step_degrees * n) for n in range(count))
    if distance_yards:
        places = (
            (me.spot + geometry.direction(a) * distance_yards, me.orientation) for a in angles
        )
    else:
        places = ((me.spot, angle + math.radians(start_degrees)) for angle in angles)
    _summon_all(run, me, creature, duration_ms, places)


@action(reports=True)
def summon_cone(
    run: Run,
    me: Creature,
    creature: int,
    duration_ms: int,
    ring_gap_yards: int,
    gap_yards: int,
    length_yards: int,
    width_degrees: int,
) -> None:
    aim = me.orientation
    if run.row.target.name in ("self", "none"):
        aim = run.row.position[3] if run.row.position[3] > 0 else aim
    elif run.targets:
        aim = geometry.bearing(me.spot, run.targets[0].spot)

    def places() -> Iterable[tuple[Spot, float]]:
        for radius in range(0, length_yards + 1, max(ring_gap_yards, 1)):
            step = gap_yards / radius if radius else 0
            count = 1 + int(math.radians(width_degrees) / step) if step else 1
            for index in range(count):
                angle = aim + (index - count / 2) * step
                yield me.spot + geometry.direction(angle) * radius, me.orientation

    _summon_all(run, me, creature, duration_ms, places())


@action(needs_targets=True, reports=True)
def summon_vortex(
    run: Run,
    me: Creature,
    creature: int,
    duration_ms: int,
    scale: int,
    curve: int,
    max_yards: int,
    step_degrees: int,
) -> None:
    step = math.radians(step_degrees)
    growth = round(math.exp(min(curve / 1000 * step, 20)), 9)

    def places() -> Iterable[tuple[Spot, float]]:
        radius = float(scale)
        for target in run.targets:
            angle = 2 * target.orientation
            while True:
                yield target.spot + geometry.direction(angle) * radius, target.orientation
                angle, radius = angle + step, radius * growth
                if radius > max_yards:
                    break

    _summon_all(run, me, creature, duration_ms, places())


@action(reports=True)
def summon_object(run: Run, object: int, duration_s: int, at_target: int) -> None:
    """With `at_target` the target summons it, where the script's owner stands."""
    me = run.script.me
    places = [] if run.row.target.name == "random_point" else _places(run)
    if not places:
        run.hold("no_target")
    elif _exists(run, "object", object):
        for spot, orientation, target in places:
            if at_target and target is not None:
                summons.summon_object(target, object, me.spot, me.orientation, duration_s)
            else:
                summons.summon_object(me, object, spot, orientation, duration_s)


@action(reports=True)
def summon_object_group(run: Run, group: int) -> None:
    me = run.script.me
    rows = summons.group_rows(me, "gameobject_summon_groups", group)
    for row in rows:
        run.fired()
        spot, orientation = summons.place_in(row)
        summons.summon_object(
            me, row.integer("entry"), spot, orientation, row.integer("respawntime")
        )
    if not rows:
        run.hold("missing", f"object group {group}")


@action(each=Body)
def remove_objects(run: Run, target: Body) -> None:
    for each in list(target.summons):
        if isinstance(each, GameObject) and each.owner is target:
            summons.unsummon(each)


@action(each=Body)
def despawn(run: Run, target: Body, delay_ms: int, respawn_s: int, remove_from_world: int) -> None:
    """Even with no delay it waits for the target's next update, so that links still run."""
    if remove_from_world:
        summons.unsummon(target)
    elif isinstance(target, Creature):
        life.despawn(target, max(delay_ms, 1), respawn_s)
    elif isinstance(target, GameObject):
        objects.despawn(target, max(delay_ms, 1), respawn_s)


@action(each=Body)
def respawn(run: Run, target: Body, object_respawn_s: int) -> None:
    if isinstance(target, Creature):
        life.respawn(target)
    elif isinstance(target, GameObject):
        objects.respawn(target, object_respawn_s)


@action(each=Creature)
def scripted_spawn(
    run: Run,
    target: Creature,
    on: int,
    spawn_min_s: int,
    spawn_max_s: int,
    respawn_s: int,
    corpse_s: int,
    keep: int,
) -> None:
    target.may_respawn = on == _START
    if on == _STOP and not keep:
        life.despawn(target)
    elif on == _START and spawn_max_s:
        target.respawn_ms = life.in_seconds(target, run.roll(spawn_min_s, spawn_max_s))
    elif on in (_ONCE, _START):
        life.respawn(target, forced=True)
    if on == _START:
        target.respawn_delay_s = respawn_s or target.respawn_delay_s
        target.corpse_delay_s = corpse_s or target.corpse_delay_s
    target.stir()


@action(each=Creature)
def set_corpse_delay(run: Run, target: Creature, delay_s: int) -> None:
    target.corpse_delay_s = delay_s


def _places(run: Run) -> list[tuple[Spot, float, Unit | None]]:
    """Return where to summon, facing which way, and at which target."""
    me, target, turn = run.script.me, run.row.target, run.row.position[3]
    if target.name == "random_point":
        centre = me.spot if target.get("around_self") else run.position
        count = min(target.get("count"), limits.ACTORS)
        return [
            (random_spot(me, centre, target.get("radius_yards")), 0, None) for _ in range(count)
        ]
    if target.name != "position":
        return [(each.spot + run.position, each.orientation + turn, each) for each in run.targets]
    if any(run.row.position[:3]):
        return [(run.position, turn, None)]
    return [(me.spot + geometry.direction(me.orientation) * (2 * me.reach), me.orientation, None)]


def _exists(run: Run, kind: str, entry: int) -> bool:
    """Say that the row acts, or that it has nothing to summon."""
    if f"{kind}_{entry}" in run.world.content.templates:
        run.fired()
    else:
        run.hold("missing", f"{kind} {entry}")
    return run.said


def _summon_all(
    run: Run, me: Creature, entry: int, duration_ms: int, places: Iterable[tuple[Spot, float]]
) -> None:
    if _exists(run, "creature", entry):
        stay = Stay.TIMED if duration_ms else Stay.DEATH
        for spot, orientation in islice(places, limits.ACTORS):
            if summons.summon_creature(me, entry, spot, orientation, stay, duration_ms) is None:
                return


def _set_on(run: Run, new: Creature | None, foe: Unit | None, attack_owner: int) -> None:
    foe = foe or (run.script.creature if attack_owner else None)
    if new is not None and foe is not None:
        fighting.attack(new, foe)
