"""What clients are told of a script's rows."""

import pickle

import pytest

from drypull_core.feed.words import Narrator
from tests.core.azerothcore.scenes import Scene
from tests.smart_arena import GUIDE, OGRE, SLOW_BOLT, ZAP, after, insert, row

SPAWN = "gm spawn creature_1 40 43"
PULL = SPAWN, f"gm threat {OGRE} hero"


def row_view(run, name):
    return run.actor(OGRE).script.rows[name]


def test_a_timer_is_shown_paused_then_due_at_the_time_when_it_fires(smart):
    run = smart(row("in_combat 3000 3000 8000 8000", "talk 0")).play(SPAWN, "wait 1s")
    shown = row_view(run, "creature_1:0")
    assert (shown.due_ms, shown.left_ms) == (None, 3000)
    assert row_view(run.play(f"gm threat {OGRE} hero", "wait 1s"), "creature_1:0").due_ms == 4050
    shown = row_view(run.play("wait 3s"), "creature_1:0")
    assert (shown.fired, shown.fired_ms, shown.due_ms) == (1, 4050, 12_100)


def test_the_view_follows_an_action_list(smart):
    run = smart(
        after(0, "run_list 100 2"),
        after(1000, "talk 0", of=100, source=9),
        after(1000, "talk 1", of=100, source=9),
    )
    places = []
    for line in (SPAWN, "wait 500ms", "wait 1s", "wait 1s"):
        script = run.play(line).actor(OGRE).script
        places.append((script.action_list, script.list_row))
    assert places == [(None, None), ("list_100", 0), ("list_100", 1), (None, None)]


def test_a_reason_is_given_once_until_it_changes(smart):
    run = smart(
        row("emote_received 1", "talk 0", event_phase_mask=1, event_flags=1),
        row("emote_received 2", "set_phase 1"),
    )
    wave = f"emote 1 {OGRE}"
    run.play(SPAWN, wave, wave, f"emote 2 {OGRE}", wave, wave, wave)
    assert run.whys() == [("creature_1:0", "phase"), ("creature_1:0", "spent")]
    assert row_view(run, "creature_1:0").held == "spent"


def test_a_cast_says_what_holds_it_up(smart):
    run = smart(
        row("in_combat 0 0", f"cast {SLOW_BOLT}", "victim"),
        row("in_combat 500 500", f"cast {ZAP}", "victim"),
        row("in_combat 0 0", "emote 1", "second_on_threat"),
    )
    run.play(*PULL, "wait 5s")
    assert run.whys() == [("creature_1:2", "no_target"), ("creature_1:1", "casting")]
    assert run.one("why", reason="casting").detail == "Slow Bolt"


def test_dropped_and_unmodelled_rows_say_so_each_time_and_only_the_second_links(smart):
    run = smart(
        row("emote_received 1", "set_phase 99", link=1),
        row("link", "talk 0"),
        row("emote_received 1", "exit_vehicle", link=3),
        row("link", "talk 1"),
    )
    run.play(SPAWN, f"emote 1 {OGRE}", f"emote 1 {OGRE}")
    assert run.whys() == [("creature_1:0", "dropped"), ("creature_1:2", "unmodelled")] * 2
    assert run.said() == [(0, "1")] * 2


def test_a_row_for_a_dungeon_gives_no_other_reason_outside_one(smart):
    run = smart(row("victim_in_range 0 0 0 0 20 30", "talk 0", event_flags=2))
    assert run.play(*PULL, "wait 3s").whys() == [("creature_1:0", "difficulty")]


def test_links_that_loop_stop_the_script_and_are_named(smart):
    run = smart(
        after(0, "emote 1", link=1),
        row("link", "emote 2", link=2),
        row("link", "emote 3", link=1),
        after(1000, "talk 0"),
    )
    run.play(SPAWN, "wait 2s")
    assert run.whys() == [("creature_1:1", "loop"), ("creature_1:2", "loop")]
    assert "creature_1:1, creature_1:2" in run.all("why")[0].detail
    assert run.said() == []


def test_two_scripts_that_answer_each_other_forever_are_both_stopped(smart):
    run = smart(
        after(0, "set_data 1 1", "closest_creature 2"),
        row("data_set 1 1", "set_data 1 1", "invoker"),
        row("data_set 1 1", "set_data 1 1", "invoker", of=2),
    )
    run.play("gm spawn creature_2 5 5", SPAWN, "wait 1s")
    assert sorted(run.whys()) == [("creature_1:1", "loop"), ("creature_2:0", "loop")]


def test_a_creature_that_summons_itself_on_spawning_is_stopped(smart):
    run = smart(row("respawn", "summon 1 8")).play(SPAWN, "wait 1s")
    assert run.whys() == [("creature_1:0", "loop")]
    assert len(run.view.actors) < 50


def test_rows_wait_while_a_player_controls_the_creature(smart):
    run = smart(after(500, "talk 0"), after(500, "talk 1", event_flags=512))
    run.play(SPAWN, f"control {OGRE}", "wait 1s", f"release {OGRE}", "wait 1s")
    assert run.said() == [(550, "1"), (1050, "0")]


def test_the_log_fills_in_speaker_and_listener_as_a_client_does(smart):
    line = {"creatureid": 2, "groupid": 9, "text": "%s bows to $N, the $C.", "type": 16}
    run = smart(row("emote_received 1", "talk 9", of=2), sql=insert("creature_text", line))
    run.play("gm spawn creature_2 40 42", f"emote 1 {GUIDE}")
    narrator = Narrator(run.scenario.content, run.scenario.catalog)
    narrator.meet(run.view)
    assert narrator.words(run.one("said")) == "Guide bows to Hero, the mage."


def test_a_pickled_world_goes_on_as_the_original_does(smart):
    run = smart(
        row("in_combat 100 900 500 2000", f"cast {ZAP}", "victim"),
        row("in_combat 1000 1000 3000 3000", "summon 3 3 2000 1", "victim"),
        row("aggro", "run_list 100 2"),
        after(4000, "talk 0 0 0 500", of=100, source=9),
    )
    world = run.play("gm spawn creature_1 40 70", f"gm threat {OGRE} hero", "wait 2s").world
    copy = pickle.loads(pickle.dumps(world))
    ours, theirs = ([each.step() for _ in range(200)] for each in (world, copy))
    assert ours == theirs
    assert any(event.type == "said" for events in theirs for event in events)


scene = Scene(
    after(100, "emote 1", of=100, source=9),
    row("data_set 1 1", "emote 1", "victim"),
    row("data_set 1 1", "reset_script"),
    row("update 300 300", "emote 1", of=2, event_flags=0x80),
)
LIST = scene.order("run_list 100 2 1")


@pytest.mark.parametrize(("wait_ms", "removed"), [(50, 1), (100, 0)])
def test_a_replaced_lists_timer_is_taken_back_unless_it_has_run_out(wait_ms, removed):
    run = scene.play(SPAWN, LIST, f"wait {wait_ms}ms", LIST)
    assert len(run.all("row_timer", due_ms=None, left_ms=None)) == removed


def test_a_row_that_is_left_out_shows_no_timer():
    assert scene.play("gm spawn creature_2 5 5", "wait 100ms").all("row_timer") == []


def test_a_script_names_itself_when_it_begins_and_a_list_moving_on_is_no_reset():
    changes = scene.play(SPAWN, LIST, "wait 200ms").all("script_changed")
    assert (changes[0].scripts, changes[0].reset) == (("creature_1",), True)
    assert [(each.list_row, each.reset) for each in changes[-2:]] == [(0, False), (None, False)]


def test_a_reset_clears_the_reasons_that_are_shown():
    run = scene.play(SPAWN, f"gm event {OGRE} data_set 1 1")
    assert (len(run.whys()), row_view(run, "creature_1:0").held) == (1, None)
