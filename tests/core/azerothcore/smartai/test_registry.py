"""The declarations' marks say truly what is played, and on what evidence."""

import re
from pathlib import Path

import pytest

from drypull_core.azerothcore.declarations.marks import RECORDED, UNMODELLED
from drypull_core.azerothcore.declarations.script_row import DECLARED
from drypull_core.azerothcore.smartai import listeners, registry
from drypull_core.azerothcore.talk import listeners as talk

HERE = Path(__file__).parent
BINDERS = listeners, talk
LINK = registry.number_of("event", "link")


def handled(role):
    return {
        "event": {*registry.HEARD, *registry.POLLS, LINK},
        "action": set(registry.ACTIONS),
        "target": set(registry.TARGETS),
    }[role]


@pytest.mark.parametrize("role", DECLARED)
def test_a_declaration_is_unmodelled_exactly_when_it_has_no_handler(role):
    refused = {number for number, each in DECLARED[role].items() if each.refused}
    assert set(DECLARED[role]) - handled(role) - refused == UNMODELLED[role]


def test_each_handler_names_only_declared_parameters():
    bound = [
        *(("event", n, test) for n, test in registry.HEARD.items()),
        *(("event", n, poll.test) for n, poll in registry.POLLS.items()),
        *(("action", n, action.call) for n, action in registry.ACTIONS.items()),
        *(("target", n, find) for n, find in registry.TARGETS.items()),
    ]
    unknown = [
        (role, number, name)
        for role, number, call in bound
        for name in registry.parameters_of(call)
        if name not in DECLARED[role][number].positions
    ]
    assert unknown == []


@pytest.mark.parametrize("role", DECLARED)
def test_what_no_recording_covers_is_named_in_a_test(role):
    tests = [*HERE.glob("test_*.py"), *HERE.parent.glob("creatures/test_*.py")]
    words = set(re.findall(r'"(\w+)[ "]', "".join(each.read_text("utf-8") for each in tests)))
    names = {DECLARED[role][number].name for number in handled(role) - RECORDED[role]}
    assert names - words == set()
