"""The order and the timing of a script's rows. Worked out from the server's `SmartScript`."""

import pytest

from drypull_core.azerothcore.smartai.script import Script
from tests.core.azerothcore.scenes import Scene, creature, emotes, unit
from tests.smart_arena import SLOW_BOLT, ZAP, after, row

STARTS = ("respawn", "reset", "just_created", "ai_started")
ZAP_NEAREST = f"cast {ZAP} 2", "closest_player 99"
BORN, QUEUE, EVENTS, LISTS, TEXTS, PHASES, SPENT, HEARD, WATCH = range(11, 20)
scene = Scene(
    *(row(event, f"emote {n}", of=BORN) for n, event in enumerate(STARTS, 1)),
    *(row(event, f"set_phase {n}", source=1) for n, event in enumerate(STARTS, 1)),
    row("update 1350 1350 500 500", *ZAP_NEAREST, of=QUEUE),
    row("update 100 100 500 500", *ZAP_NEAREST, of=QUEUE),
    row("timed_event 1", "create_timed_event 3 100 100", of=EVENTS),
    row("timed_event 3", "emote 3", of=EVENTS),
    after(100, "emote 1", of=100, source=9),
    after(0, "emote 2", of=100, source=9),
    after(0, "set_phase 99", of=101, source=9),
    after(0, "emote 4", "invoker", of=102, source=9),
    row("text_over 0", "emote 1", of=2),
    row("text_over 0", "set_phase 1", of=2, source=1),
    row("phase_changed 3", "emote 1", of=PHASES),
    row("data_set 1 1", "emote 2", of=PHASES, event_phase_mask=4),
    row("update 0 0 500 500", *ZAP_NEAREST, of=SPENT, event_flags=1),
    row("health 0 10", *ZAP_NEAREST, of=SPENT),
    row("data_set 1 1", "emote 1", of=HEARD),
    row("data_set 1 1", *ZAP_NEAREST[:1], "victim", of=HEARD),
    row("data_set 1 1", f"cast {ZAP}", "closest_player 99", of=HEARD),
    row("data_set 2 2 0 500", "emote 2", of=HEARD),
    row("victim_health 0 50", "emote 1", of=WATCH),
    row("update 1020 1020", "emote 2", of=WATCH),
    row("update 1000 1000 1000 1000", "emote 1", of=20),
    row("has_aura 3 1", "emote 1", of=21),
    row("link", *ZAP_NEAREST, of=21),
    row("data_set 1 1 0 500", "emote 1", of=22),
    row("in_combat 500 500", "emote 1", of=23),
    row("update 0 0", "emote 1", of=24),
    row("update 100 100", "install_template 5 1", of=25),
    row("update 100 100", "set_active 0", of=2, source=1),
    sql="".join(map(creature, range(11, 26))),
)
BOLT = {of: scene.order(f"cast {SLOW_BOLT}", "invoker", of=of) for of in (QUEUE, SPENT)}
RESET = {of: scene.order("reset_script", of=of) for of in (QUEUE, LISTS, PHASES, HEARD)}
CREATE = {
    n: scene.order(f"create_timed_event {n} {ms} {ms}", of=EVENTS)
    for n, ms in ((1, 100), (2, 900), (3, 100))
}
REMOVE = scene.order("remove_timed_event 3", of=EVENTS)
LIST = {n: scene.order(f"run_list {n} 2", of=LISTS) for n in (100, 101, 102)}
TALK = scene.order("talk 0 500", of=2)
LEVER_TALKS = scene.order("talk 0 100", "closest_creature 2", of=2, source=1)
PHASE = {n: scene.order(f"set_phase {n}", of=PHASES) for n in (1, 2)}
STIR, KEEP_PHASE = scene.order("set_active 0", of=20), scene.order("set_phase_reset 0", of=PHASES)
LONG_BOLT = scene.order(f"cast {SLOW_BOLT}", "invoker", of=21)
WAKE_GUIDE, START_OVER = scene.order("set_active 0", of=2), scene.order("reset_script", of=25)
NUDGE = scene.order("set_active 0", of=WATCH)


def key(entry):
    return f"creature_{entry}_1"


def play(entry, *lines):
    return scene.play(f"gm spawn creature_{entry} 40 43", *lines)


def fired(run, *rows):
    return [(each.ms, each.row) for each in run.all("row_fired") if each.row in rows]


def test_a_creature_starts_its_ai_is_created_is_reset_and_spawns_in_that_order():
    assert emotes(play(BORN)) == [(0, 4), (0, 3), (0, 2), (0, 1)]


def test_an_object_starts_in_the_same_order_but_is_not_reset():
    run = scene.play("gm spawn object_1 5 5")
    assert [each.phase for each in run.all("phase_changed")] == [4, 3, 1]


def test_casts_that_were_held_up_go_in_the_order_of_that_and_then_by_their_ids_again():
    run = play(QUEUE, BOLT[QUEUE], "wait 3200ms")
    assert fired(run, 0, 1) == [(2650, 1), (2650, 0), (3200, 0), (3200, 1)]


def test_a_cast_that_is_held_up_shows_its_wait_of_1200_ms():
    shown = (
        play(QUEUE, BOLT[QUEUE], "wait 200ms").actor(key(QUEUE)).script.rows[f"creature_{QUEUE}:1"]
    )
    assert (shown.wait_ms, shown.due_ms, shown.held) == (1200, 1400, "casting")


def test_a_cast_does_not_hold_up_a_row_that_is_spent_or_whose_event_does_not_hold():
    run = play(SPENT, f"gm threat {key(SPENT)} hero", "wait 100ms", BOLT[SPENT], "wait 1s")
    assert (run.whys(), run.all("row_timer")) == ([], [])


@pytest.mark.parametrize(("between", "order"), [("", [2, 0]), (RESET[HEARD], [0, 2])])
def test_a_row_whose_cast_failed_goes_first_next_time_unless_the_script_is_reset(between, order):
    hear = f"gm event {key(HEARD)} data_set 1 1"
    run = play(HEARD, f"gm aura {key(HEARD)} stun 100ms", hear, "wait 200ms", between, "wait 50ms")
    assert [n for ms, n in fired(run.play(hear), 0, 2) if ms] == order


@pytest.mark.parametrize(("other", "ms"), [("", 300), (CREATE[2], 250)])
def test_a_timed_event_made_by_another_counts_that_tick_unless_its_maker_was_last(other, ms):
    assert emotes(play(EVENTS, CREATE[1], other, "wait 400ms")) == [(ms, 3)]


def test_removing_a_timed_event_removes_only_the_first_of_that_number():
    run = play(EVENTS, CREATE[2], CREATE[3], CREATE[3], REMOVE, "wait 400ms")
    assert emotes(run) == [(150, 3)]


def test_removing_a_timed_event_that_is_not_there_spares_a_later_one():
    assert emotes(play(EVENTS, REMOVE, "wait 50ms", CREATE[3], "wait 200ms")) == [(200, 3)]


def test_a_lists_next_row_with_no_wait_runs_in_the_same_update():
    assert emotes(play(LISTS, LIST[100], "wait 300ms")) == [(150, 1), (150, 2)]


@pytest.mark.parametrize(("wait_ms", "runs"), [(150, 1), (200, 2)])
def test_a_list_that_has_ended_makes_way_for_another_on_the_next_update(wait_ms, runs):
    run = play(LISTS, LIST[100], f"wait {wait_ms}ms", LIST[100], "wait 200ms")
    assert len(run.targets("list_100")) == runs


def test_a_list_whose_rows_were_all_dropped_is_not_in_the_way_of_another():
    assert len(emotes(play(LISTS, LIST[101], LIST[100], "wait 200ms"))) == 2


def test_a_reset_forgets_the_last_invoker():
    run = play(LISTS, LIST[102], RESET[LISTS], "wait 100ms")
    assert run.whys() == [("list_102:0", "no_target")]


def test_a_reset_leaves_a_list_running_and_shown():
    run = play(LISTS, LIST[100], RESET[LISTS])
    assert run.actor(key(LISTS)).script.action_list == "list_100"
    assert len(emotes(run.play("wait 200ms"))) == 2


def test_a_text_is_over_once_after_its_time():
    assert emotes(play(2, TALK, "wait 1200ms")) == [(550, 1)]


def test_an_object_never_hears_that_a_text_is_over():
    run = play(2, "gm spawn object_2 41 43", LEVER_TALKS, "wait 300ms")
    assert (len(run.said()), run.all("phase_changed")) == (1, [])


def test_entering_the_phase_that_it_is_in_is_no_change():
    assert len(emotes(play(PHASES, PHASE[1], PHASE[1], PHASE[2]))) == 2


def test_a_reason_is_given_again_after_a_reset():
    hear = f"gm event {key(PHASES)} data_set 1 1"
    assert len(play(PHASES, hear, hear, RESET[PHASES], hear).whys()) == 2


def test_a_row_that_waits_on_its_victim_runs_on_the_tick_after_the_change():
    run = play(WATCH, f"gm threat {key(WATCH)} hero", "wait 300ms", "gm set hero health=100")
    assert emotes(run.play("wait 100ms")) == [(350, 1)]


def test_a_timer_loses_no_time_to_rows_that_are_set_off_meanwhile():
    run = play(WATCH, *["wait 250ms", NUDGE] * 4, "wait 200ms")
    assert emotes(run) == [(1050, 2)]


@pytest.mark.parametrize("ms", [50, 950, 1000])
def test_a_timer_runs_out_on_time_whenever_the_script_is_woken(ms):
    assert emotes(play(20, f"wait {ms}ms", STIR, f"wait {1100 - ms}ms")) == [(1050, 1)]


def test_a_cooldown_that_may_be_0_still_runs_out():
    hear = f"gm event {key(22)} data_set 1 1"
    assert len(emotes(play(22, *[hear, "wait 550ms"] * 4))) == 4


@pytest.mark.parametrize(("order", "phase"), [("", 0), (KEEP_PHASE, 2)])
def test_a_reset_leaves_the_phase_unless_it_is_kept(order, phase):
    assert play(PHASES, order, PHASE[2], RESET[PHASES]).actor(key(PHASES)).phase == phase


@pytest.mark.parametrize(
    ("entry", "line", "due"),
    [
        (20, "", [1050, 2100]),
        (20, f"gm kill {key(20)}", []),
        (21, "", []),
        (21, LONG_BOLT, []),
        (23, "", []),
        (24, "", []),
        (2, TALK, [550]),
        (EVENTS, CREATE[2], [950]),
        (LISTS, LIST[100], [150, 200]),
    ],
)
def test_a_script_sleeps_until_a_timer_of_its_own_runs_out(monkeypatch, entry, line, due):
    """That is what lets a world hold thousands. What it has just heard takes a tick to settle."""
    run = play(entry, line, "wait 100ms")
    thoughts, think = [], Script.think
    monkeypatch.setattr(Script, "think", lambda me: (thoughts.append(run.world.ms), think(me)))
    run.play("wait 2100ms" if due else "wait 1s")
    assert (thoughts, list(unit(run, key(entry)).roster.waiting)) == (due, [])


def test_a_row_that_waits_on_others_is_watched_only_until_it_has_run():
    run = play(WATCH, f"gm threat {key(WATCH)} hero", "wait 100ms")
    me = unit(run, key(WATCH))
    assert me in me.roster.waiting
    run.play("gm set hero health=100", "wait 100ms")
    assert me not in me.roster.waiting


def test_a_text_is_not_over_early_for_a_script_that_is_woken_with_one_tick_left():
    assert emotes(play(2, TALK, "wait 450ms", WAKE_GUIDE, "wait 200ms")) == [(550, 1)]


def test_an_objects_timer_starts_when_it_spawns():
    assert fired(scene.play("gm spawn object_2 5 5", "wait 200ms"), 1) == [(150, 1)]


def test_installed_rows_join_at_the_next_update_and_are_reset_with_the_others():
    run = play(25, "gm spawn object_1 41 43", "wait 300ms", START_OVER, "wait 100ms")
    assert [each.ms for each in run.all("row_fired", script="template")] == [200, 350]


def test_a_reason_is_given_again_once_the_row_has_fired():
    hear, pull = f"gm event {key(HEARD)} data_set 1 1", f"gm threat {key(HEARD)} hero"
    run = play(HEARD, hear, pull, hear, f"gm aura {key(HEARD)} stun 1s", "gm despawn hero", hear)
    assert len(run.all("why", subject=f"creature_{HEARD}:1")) == 2
