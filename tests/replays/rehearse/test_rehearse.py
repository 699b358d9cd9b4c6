import json
from pathlib import Path

import pytest

from tests.command import drypull
from tests.core.azerothcore.checks.worlds import SMART, condition, creature, insert, option, row

EMOTE = (5, 1)
TALKER = creature(AIName="SmartAI", faction=35, npcflag=1, gossip_menu_id=5)


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def rehearse(sql, *flags, update=None):
    Path("boss.sql").write_text(sql, encoding="utf-8")
    if update is not None:
        Path("update.sql").write_text(update, encoding="utf-8")
        flags = (*flags, "--with", "update.sql")
    result = drypull("rehearse", "boss.sql", *flags)
    assert result.status == 0, result
    return result.out


def unfired(sql):
    lines = map(json.loads, rehearse(sql, "--format", "json").splitlines())
    return {(e["script"], u["row"]): u["reason"] for e in lines for u in e["unfired"]}


FIRING = {
    "a slow timer": row(0, (0, 90_000, 90_000), EMOTE),
    "thresholds in phases": row(0, (2, 0, 60), (22, 1))
    + row(1, (2, 0, 20), EMOTE, event_phase_mask=1),
    "a kill, an evade and home": row(0, (5,), EMOTE) + row(1, (7,), EMOTE) + row(2, (21,), EMOTE),
    "a range": row(0, (9, 0, 0, 1000, 1000, 20, 30), EMOTE),
    "a casting foe": row(0, (13, 1000, 1000), EMOTE),
    "a second foe": row(0, (0, 1000, 1000), (11, 50), (6,)),
    "a wounded friend": row(0, (14, 10, 30, 1000, 1000), EMOTE),
    "a spell hit": row(0, (8, 50), EMOTE),
    "an emote": row(0, (22, 34), EMOTE),
    "one thing after another": row(0, (38, 1, 1), (22, 1))
    + row(1, (8, 50), (22, 2), event_phase_mask=1)
    + row(2, (6,), EMOTE, event_phase_mask=2),
    "a counter": row(0, (8, 50), (63, 1, 1)) + row(1, (77, 1, 5), EMOTE),
    "a chance": row(0, (4,), EMOTE, event_chance=30),
    "heroic": row(0, (4,), EMOTE, event_flags=4),
    "lists to draw from": row(0, (4,), (87, 700, 701))
    + row(0, (0, 20_000, 20_000), EMOTE, owner=700, source=9)
    + row(0, (0,), EMOTE, owner=701, source=9),
}


@pytest.mark.parametrize("rows", FIRING.values(), ids=FIRING)
def test_a_scene_sets_the_row_off(rows):
    assert unfired(SMART + rows) == {}


def test_an_option_deep_in_a_menu_is_reached_with_its_condition_met():
    sql = TALKER + option(5, ActionMenuID=6) + option(6, 2) + row(0, (62, 6, 2), EMOTE)
    assert unfired(sql + condition(15, 2, 99, 1, group=6, entry=2)) == {}


def test_each_row_that_never_fires_has_its_reason():
    sql = SMART + row(0, (4,), (80, 700), event_phase_mask=4, link=1) + row(1, (61,), EMOTE)
    sql += row(2, (2, 50, 10), EMOTE) + row(3, (59, 9), EMOTE) + row(4, (4,), (203,))
    sql += row(0, (0,), EMOTE, owner=700, source=9) + row(0, (46,), EMOTE, owner=1, source=2)
    assert unfired(sql) == {
        ("creature_7", 0): "phase",
        ("creature_7", 1): "not_linked",
        ("creature_7", 2): "dropped",
        ("creature_7", 3): "never_happened",
        ("creature_7", 4): "unmodelled",
        ("list_700", 0): "not_called",
        ("area_trigger_1", 0): "unmodelled",
    }


def test_rows_without_an_ai_name_do_not_run():
    assert unfired(creature() + row(0, action=EMOTE)) == {("creature_7", 0): "not_run"}


def test_the_timeline_gives_times_and_folds_repeats():
    out = rehearse(SMART + row(0, (0, 2000, 2000, 10_000, 10_000), EMOTE))
    # Pulled at 0.5 s, and watched for 30 s. The server's timers run out a tick late.
    assert "00:02.55  row 0  Play emote 1 (3 times, 10.1 s apart)" in out
    assert out.endswith("1 of 1 row fired (100%), in 1 script.\n")


def test_a_review_tells_what_changed_and_passes_over_renumbering():
    sql = SMART + row(0, (0, 2000, 2000), EMOTE) + row(1, (4,), (5, 2)) + row(2, (6,), (5, 3))
    sql += creature(8, AIName="SmartAI") + row(0, owner=8)
    update = "DELETE FROM smart_scripts WHERE entryorguid = 7;\n"
    update += row(0, (4,), (5, 2)) + row(1, (0, 8000, 8000), EMOTE) + row(2, (7,), (5, 4))
    update += "UPDATE creature_template SET HealthModifier = 3 WHERE entry = 7;"
    out = rehearse(sql, "--format", "markdown", update=update)
    assert "| changed | row 1 | In combat, after 2 s: play emote 1 | In combat, after 8 s:" in out
    assert "| changed | Play emote 1 | 00:02.55 | 00:08.55 |" in out
    assert "update.sql:5: creature\\_template 7: HealthModifier 1 -\\> 3" in out
    assert "play emote 3" in out and "play emote 4" in out
    assert "emote 2" not in out and "creature\\_8" not in out


def test_a_review_shows_a_row_that_is_only_deleted():
    sql = SMART + row(0, action=EMOTE) + row(1, (6,), (5, 3))
    out = rehearse(sql, update="DELETE FROM smart_scripts WHERE id = 1;")
    assert "- row 1\n        was On dying: play emote 3" in out


def test_markdown_keeps_the_authors_text_as_text():
    sql = SMART + row(0, action=(1, 0))
    sql += insert("creature_text", CreatureID=7, Text="<b>[a](b)</b> @all *", Type=12)
    out = rehearse(sql, "--format", "markdown")
    assert r"\<b\>\[a\](b)\</b\> \@all \*" in out


def test_the_kept_scenes_are_tests_that_can_fail():
    sql = SMART + row(0, (0, 2000, 2000), EMOTE) + row(1, (38, 1, 1), (5, 2))
    rehearse(sql, "--out", "tests")
    assert "Coverage of rows and options: 2 of 2" in drypull("verify", "tests", "--coverage").out
    assert "already there" in drypull("rehearse", "boss.sql", "--out", "tests").err

    Path("boss.sql").write_text(sql.replace("2000", "3000"), encoding="utf-8")
    assert "3 passed, 1 failed" in drypull("verify", "tests").out
    Path("boss.sql").write_text(SMART + row(1, (38, 1, 1), (5, 2)), encoding="utf-8")
    assert "`expect row_fired script=creature_7 row=0` failed" in drypull("verify", "tests").out


def test_a_scenario_with_no_sql_is_refused():
    assert "no SQL to rehearse" in drypull("rehearse", "stockade").err


def test_a_review_of_a_spell_finds_its_caster_and_the_new_damage():
    bolt = insert(
        "spell_dbc", ID=50, Effect_1=2, EffectBasePoints_1=9, EffectDieSides_1=1, SchoolMask=4,
        ImplicitTargetA_1=6, RangeIndex=4, Name_Lang_enUS="Bolt",
    )  # fmt: skip
    sql = SMART + bolt + insert("spellrange_dbc", ID=4, RangeMax_1=30)
    sql += row(0, (0, 1000, 1000), (11, 50), (2,))
    out = rehearse(sql, update="UPDATE spell_dbc SET EffectBasePoints_1 = 99;")
    assert (
        "~ Ogre's Bolt hits Hero for 100\n        was 00:01.55: Ogre's Bolt hits Hero for 10" in out
    )


@pytest.mark.parametrize(
    "update", ["updates/pending_db_world/rev.sql", "updates/db_world/2026_01.sql", "updates"]
)
def test_an_update_inside_the_checkout_is_compared_with_the_checkout_without_it(update):
    file = Path("sql", update if update.endswith(".sql") else "updates/pending_db_world/rev.sql")
    base = Path("sql/base/db_world/smart_scripts.sql")
    texts = {
        base: SMART + row(0, (0, 1000, 1000), EMOTE),
        file: "UPDATE smart_scripts SET event_param1 = 7000, event_param2 = 7000;",
    }
    for path, sql in texts.items():
        path.parent.mkdir(parents=True)
        path.write_text(sql, encoding="utf-8")
    Path("copy.sql").write_text(texts[file], encoding="utf-8")
    inside = drypull("rehearse", "sql", "--with", f"sql/{update}").out
    file.unlink()
    outside = drypull("rehearse", "sql", "--with", "copy.sql").out
    assert "7 s" in inside
    assert inside.replace(file.as_posix(), "copy.sql") == outside
