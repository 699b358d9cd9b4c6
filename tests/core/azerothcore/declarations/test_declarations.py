"""Rows read through the declarations."""

import pickle
from functools import partial

import pytest

from drypull_core.azerothcore.declarations.references import references
from drypull_core.azerothcore.declarations.script_row import DECLARED, ScriptRow
from drypull_core.azerothcore.declarations.sentences import name_in, sentence
from drypull_core.azerothcore.tables.rows import Row
from drypull_core.support.files import Origin


def plain_row(**cells):
    return Row(list(cells.values()), {name: at for at, name in enumerate(cells)}, Origin())


def script_row(event=(4,), action=(49,), target=(1,), **cells):
    for role, (kind, *parameters) in {"event": event, "action": action, "target": target}.items():
        cells[f"{role}_type"] = kind
        cells |= {f"{role}_param{n}": value for n, value in enumerate(parameters, 1)}
    return ScriptRow.of(plain_row(entryorguid=7, **cells))


class OneSpell:
    def rows(self, table, **equal):
        return [plain_row(name_lang_enus="Fireball")] if equal == {"id": 133} else []


def test_parameters_are_read_by_name():
    row = script_row(event=(0, 1000, 2000, 5000, 6000), action=(11, 133, 64))

    assert (row.script, row.action.name, row.action.get("spell")) == ("creature_7", "cast", 133)
    assert row.event.pair("repeat") == (5000, 6000)
    assert pickle.loads(pickle.dumps(row)) == row


def test_a_sentence_has_names_units_and_only_the_parts_that_are_set():
    row = script_row((0, 1500, 2000), (11, 133, 2), (5, 30, 1), event_phase_mask=5, event_chance=40)

    assert sentence(row, partial(name_in, OneSpell())) == (
        "In combat, after 1.5 to 2 s (phase 1 or 3, 40% chance):"
        " cast Fireball on a random player within 30 yd (triggered)"
    )


@pytest.mark.parametrize(
    ("action", "target", "words"),
    [
        ((66,), (8,), "face 90° west of north"),
        ((66,), (1,), "face as it does at home"),
        ((66, 0, 1), (2,), "face a random way"),
        ((66, 0, 0, 45), (2,), "turn 45° to its left"),
        ((66,), (2,), "face its victim"),
    ],
)
def test_a_turn_is_worded_by_what_decides_its_angle(action, target, words):
    assert sentence(script_row(action=action, target=target, target_o=1.5708)).endswith(words)


@pytest.mark.parametrize("role", DECLARED)
def test_every_declaration_makes_a_sentence(role):
    for number in DECLARED[role]:
        for value in (0, 1, 2**32 - 1):
            row = script_row(**{role: (number, *[value] * 6)})
            assert not set(sentence(row)) & set("{}[]|")


@pytest.mark.parametrize(
    ("action", "expected"),
    [
        ((88, 700, 702), [("list", 700), ("list", 701), ("list", 702)]),
        ((87, 700, 0, 705), [("list", 700), ("list", 705)]),
        ((232, 70, 0, 0), [("path", 70)]),
        ((232, 70, 0, 1), [("escort_path", 70)]),
        ((86, 133, 0, 19, 8), [("spell", 133), ("creature", 8)]),
        ((29, 0, 0, 0, 3, 1), [("quest", 3)]),
        ((1, 0), [("text", 0)]),
        ((28, 0), []),
    ],
)
def test_references_follow_what_the_parameters_mean(action, expected):
    assert [(each.kind, each.id) for each in references(script_row(action=action))] == expected
