from decimal import Decimal

import pytest

from drypull_core.importing.sql_import import Wanted, import_sql
from tests.core.importing.game_files import (
    CHAIN_LIGHTNING,
    MODULE,
    loaded,
    notes,
    smart,
    spell_fields,
    sql_pack,
    started,
    write_client,
    written,
)

CAST = {"cast": "spell_7", "target": "victim"}


def ai_rows(pack, folder):
    loaded(pack, folder)
    return written(pack)["templates"]["creature_900"].get("ai_rows", {})


def test_an_imported_boss_talks_changes_phase_and_casts_on_time(tmp_path):
    run = started(sql_pack(tmp_path, MODULE, creatures=[900]), tmp_path)
    run.play("gm place hero 4 1", "attack creature_900", "wait 8s")
    assert run.actor("creature_900").name == "Ol' Grumble"
    said = run.one("said", text="Out!")
    hits = [(hit.ms - said.ms, hit.amount) for hit in run.all("damage", spell="spell_5000")]
    assert hits == [(1000, 40), (4000, 40), (7000, 40)]


def test_a_creature_with_a_menu_brings_it_and_is_not_hostile(tmp_path):
    run = started(sql_pack(tmp_path, MODULE, creatures=[901]), tmp_path)
    run.play("gm place hero 4 1", "use creature_901", 'expect gossip_shown text~"Well met"')
    assert run.actor("creature_901").team == "neutral"


@pytest.mark.parametrize(
    ("sql", "row"),
    [
        (
            smart(0, 0, [1000, 2000, 3000, 3000], 11, [7]),
            {"when": "in_combat", "first_ms": [1000, 2000], "repeat_ms": 3000, **CAST},
        ),
        (smart(0, 0, [0, 0, 5, 9], 11, [7], event_flags=1), {"when": "in_combat", **CAST}),
        (
            smart(0, 2, [0, 30], 22, [2], event_phase_mask=5, event_chance=40),
            {
                "when": "health",
                "health_pct": [0, 30],
                "phases": [1, 3],
                "chance_pct": 40,
                "phase": 2,
            },
        ),
        (smart(0, 4, [], 22, [0], event_chance=0), {"when": "aggro", "phase": 0}),
        (
            smart(0, 9, [500, 500, 6000, 9000, 8, 25], 11, [7]),
            {"when": "range", "range_yards": [8, 25], "first_ms": 500, "repeat_ms": [6000, 9000]}
            | CAST,
        ),
        (smart(0, 9, [8, 25], 11, [7]), {"when": "range", "range_yards": [8, 25], **CAST}),
        (
            smart(0, 16, [7, 30, 100, 100], 11, [7], 7),
            {"when": "missing_aura", "aura": "spell_7", "range_yards": [0, 30], "repeat_ms": 100}
            | {"cast": "spell_7", "target": "invoker"},
        ),
    ],
    ids=range(7),
)
def test_an_event_becomes_a_trigger(tmp_path, sql, row):
    assert ai_rows(sql_pack(tmp_path, sql), tmp_path) == {"0": row}


def test_targets_1_to_7(tmp_path):
    sql = "".join(smart(n, 4, [], 11, [n], n) for n in range(1, 8))
    assert [row["target"] for row in ai_rows(sql_pack(tmp_path, sql), tmp_path).values()] == [
        "self", "victim", "second_threat", "last_threat", "random", "random_not_victim", "invoker",
    ]  # fmt: skip


@pytest.mark.parametrize(("difficulty", "kept"), [("normal", "0 2 6"), ("heroic", "0 4 6")])
def test_difficulty_flags_choose_the_rows(tmp_path, difficulty, kept):
    sql = "".join(smart(flags, 0, [], 11, [7], event_flags=flags) for flags in (0, 2, 4, 6))
    pack = sql_pack(tmp_path, sql, difficulty=difficulty)
    assert " ".join(ai_rows(pack, tmp_path)) == kept
    assert len(notes(pack, "left out")) == 1


def test_a_link_outlives_an_action_that_is_not_modelled_and_a_loop_is_cut(tmp_path):
    sql = smart(0, 4, [], 122, [], link=1) + smart(1, 61, [], 22, [1], link=2)
    pack = sql_pack(tmp_path, sql + smart(2, 61, [], 22, [2], link=1))
    assert ai_rows(pack, tmp_path) == {
        "0": {"when": "aggro", "then": "1"},
        "1": {"when": "link", "phase": 1, "then": "2"},
        "2": {"when": "link", "phase": 2},
    }
    assert len(notes(pack, "in part")) == 2


def test_each_row_that_cannot_be_modelled_is_listed_with_its_line(tmp_path):
    rows = [
        smart(0, 54, [], 11, [7], link=1),
        smart(1, 61, [], 11, [7]),
        smart(2, 0, [], 69, []),
        smart(3, 0, [], 11, [7], 23),
        smart(4, 0, [9, 1], 11, [7]),
        smart(5, 0, [], 11, [7], source_type=9),
        smart(6, 0, [], 11, [7], entry=-12),
    ]
    pack = sql_pack(tmp_path, "".join(rows))
    assert ai_rows(pack, tmp_path) == {}
    assert {each.origin.line: each.reason for each in pack.notes if each.kind == "left out"} == {
        1: "event 54 is not modelled",
        2: "no imported row links to it",
        3: "action 69 is not modelled",
        4: "target 23 is not modelled",
        6: "source type 9 is not modelled",
        7: "a script for one spawn is not modelled",
    }
    assert [each.origin.line for each in pack.notes if each.kind == "error"] == [5]


def test_what_the_input_lacks_gets_a_reported_stand_in_named_from_the_comment(tmp_path):
    sql = smart(0, 0, [], 11, [7], comment="Bog Toad - In Combat - Cast 'Spit' (No Repeat)")
    pack = sql_pack(tmp_path, sql + smart(1, 4, [], 1, [3]))
    content = loaded(pack, tmp_path).content
    assert content.templates["creature_900"].name == "Bog Toad"
    assert content.spells["spell_7"].name == "Spit"
    assert [each.subject for each in pack.notes if each.kind == "stand-in"] == [
        "templates.creature_900", "spells.spell_7", "creature_text 900 group 3",
    ]  # fmt: skip


def test_a_script_that_the_server_would_not_run_is_warned_of(tmp_path):
    pack = sql_pack(tmp_path, MODULE.replace("'SmartAI'", "''"), creatures=[900])
    assert any("AIName of entry 900 is not SmartAI" in each for each in notes(pack, "warning"))


def test_spell_dbc_without_column_names_overrides_the_clients_spell(tmp_path):
    fields = spell_fields(421, CHAIN_LIGHTNING | {"factor": 0.6, "range": 5})
    row = tuple(fields.get(number, 0) for number in range(234))
    sql = f"INSERT INTO spell_dbc VALUES {row};" + smart(0, 0, [], 11, [7])
    (tmp_path / "a.sql").write_text(sql, encoding="utf-8")
    client = write_client(tmp_path / "dbc", {421: CHAIN_LIGHTNING, 7: CHAIN_LIGHTNING})
    pack = import_sql([tmp_path / "a.sql"], Wanted(), dbc_folder=client)
    spells = loaded(pack, tmp_path).content.spells
    ours, theirs = spells["spell_421"], spells["spell_7"]
    assert (ours.name, ours.range_yards, ours.cast_ms) == ("Chain Lightning", 40, 2000)
    assert (ours.chain.factor, theirs.chain.factor) == (Decimal("0.6"), Decimal("0.7"))
