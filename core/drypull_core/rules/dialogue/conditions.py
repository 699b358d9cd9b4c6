"""Conditions on a character, and what to say when one does not hold."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.rules.dialogue.quest_log import quest_state
from drypull_core.schema.conditions import Condition
from drypull_core.support import text

STAGES = {
    "none": "not taken",
    "taken": "under way",
    "complete": "ready to hand in",
    "rewarded": "finished",
    "failed": "failed",
}


class Unmet(NamedTuple):
    """Why something is not for this character."""

    reason: str
    detail: str = ""


class _Test(NamedTuple):
    holds: bool
    reason: str
    wanted: str
    found: str = ""


def unmet(world: World, actor: Actor, condition: Condition | None) -> Unmet | None:
    """Return the first part of a condition that does not hold, or None when all of it does."""
    for test in _tests(world, actor, condition) if condition else ():
        if not test.holds:
            found = f", but {test.found}" if test.found else ""
            return Unmet(test.reason, f"needs {test.wanted}{found}")
    return None


def _tests(world: World, actor: Actor, wanted: Condition) -> Iterator[_Test]:
    yield from _own_tests(world, actor, wanted)
    for each in wanted.all_of:
        yield from _tests(world, actor, each)
    if wanted.any_of:
        ways = [_as_one(world, actor, each) for each in wanted.any_of]
        either = " or ".join(way.wanted for way in ways)
        yield _Test(any(way.holds for way in ways), ways[0].reason, either)
    if wanted.unless is not None:
        banned = _as_one(world, actor, wanted.unless)
        yield _Test(not banned.holds, "excluded", f"not ({banned.wanted})")


def _as_one(world: World, actor: Actor, condition: Condition) -> _Test:
    tests = list(_tests(world, actor, condition))
    failed = [test.reason for test in tests if not test.holds]
    wanted = " and ".join(test.wanted for test in tests) or "anyone"
    return _Test(not failed, failed[0] if failed else "", wanted)


def _own_tests(world: World, actor: Actor, wanted: Condition) -> Iterator[_Test]:
    spec = actor.spec
    if wanted.quest is not None:
        state, name = quest_state(actor, wanted.quest), world.content.quests[wanted.quest].name
        stage = f'"{name}" {STAGES[wanted.state]}'
        yield _Test(state == wanted.state, "quest_state", stage, f"it is {STAGES[state]}")
    if wanted.faction is not None:
        found = f"is {spec.faction}" if spec.faction else "has no faction"
        yield _Test(spec.faction == wanted.faction, "wrong_faction", wanted.faction, found)
    if wanted.classes is not None:
        classes = f"class {'/'.join(map(str, wanted.classes))}"
        yield _Test(spec.class_id in wanted.classes, "wrong_class", classes, f"is {spec.class_id}")
    if (least := wanted.min_level) is not None:
        yield _Test(spec.level >= least, "level_too_low", f"level {least}", f"is {spec.level}")
    if (most := wanted.max_level) is not None:
        words = f"at most level {most}"
        yield _Test(spec.level <= most, "level_too_high", words, f"is {spec.level}")
    if (copper := wanted.min_copper) is not None:
        found = f"has {text.money(actor.copper)}"
        yield _Test(actor.copper >= copper, "cannot_afford", text.money(copper), found)
    if wanted.aura is not None:
        yield _Test(wanted.aura in actor.auras, "missing_aura", f"the aura {wanted.aura}")
    if wanted.item is not None:
        yield _Test(wanted.item in actor.items, "missing_item", f"item {wanted.item}")
    if wanted.flag is not None:
        yield _Test(wanted.flag in actor.flags, "missing_flag", f"the flag {wanted.flag}")
