"""Whether the rows that guard one thing hold. Any else-group is enough, if all of its rows hold."""

from __future__ import annotations

from collections.abc import Sequence

from drypull_core.azerothcore.conditions import wording
from drypull_core.azerothcore.conditions.kinds import KINDS
from drypull_core.azerothcore.conditions.question import Asked
from drypull_core.azerothcore.quests import characters
from drypull_core.azerothcore.tables.embedded import tables_of
from drypull_core.azerothcore.tables.rows import Row
from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.rules.dialogue.conditions import Unmet

MAX_REFERENCE_DEPTH = 8

Targets = Sequence[Actor | None]


def unmet(
    world: World, source_type: int, group: int, entry: int, source_id: int, targets: Targets
) -> Unmet | None:
    """Return why the conditions on one thing do not hold, or None when they do."""
    rows = tables_of(world).rows(
        "conditions",
        sourcetypeorreferenceid=source_type,
        sourcegroup=group,
        sourceentry=entry,
        sourceid=source_id,
    )
    failed = failing(world, rows, targets) if rows else None
    if not failed:
        return None
    ways = (wording.explain(world, row, _target(row, targets)) for row in failed)
    return Unmet("condition", ", or ".join(dict.fromkeys(ways)))


def failing(world: World, rows: Sequence[Row], targets: Targets, depth: int = 0) -> list[Row]:
    """Return the first row that fails in each else-group, or nothing when some group holds."""
    groups: dict[int, list[Row]] = {}
    for row in rows:
        group = row.integer("elsegroup")
        if not groups.get(group):
            groups[group] = _failing_in(world, row, targets, depth)
    return [row for each in groups.values() for row in each] if all(groups.values()) else []


def _failing_in(world: World, row: Row, targets: Targets, depth: int) -> list[Row]:
    number = row.integer("conditiontypeorreference")
    if number >= 0:
        return [] if _holds(world, row, number, targets) else [row]
    # References that go round in a circle would crash a server; here they never hold.
    if depth == MAX_REFERENCE_DEPTH:
        return [row]
    referred = tables_of(world).rows("conditions", sourcetypeorreferenceid=number)
    return failing(world, referred, targets, depth + 1)[:1]


def _holds(world: World, row: Row, number: int, targets: Targets) -> bool:
    actor = _target(row, targets)
    if actor is None:
        return False
    kind, found = KINDS.get(number), number == 0
    if kind is not None:
        subject = characters.player_behind(actor) if kind.about == "player" else actor
        if subject is not None and (kind.about == "anything" or not subject.spec.object):
            value1, value2, value3 = (row.integer(f"conditionvalue{n}") for n in (1, 2, 3))
            found = bool(kind.test(Asked(world, subject, value1, value2, value3, targets)))
    return found != bool(row.integer("negativecondition"))


def _target(row: Row, targets: Targets) -> Actor | None:
    index = row.integer("conditiontarget")
    return targets[index] if 0 <= index < len(targets) else None
