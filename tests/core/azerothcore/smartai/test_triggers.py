"""What holds a row back between its event and its action."""

import pytest

from tests.core.azerothcore.scenes import Scene, creature, emotes, times
from tests.smart_arena import row

ONCE, REPEATS, COOLS, RANGE, LINKS = range(11, 16)
scene = Scene(
    row("update 0 0 500 500", "emote 1", of=ONCE, event_flags=1),
    row("update 0 0 500 500", "emote 1", of=REPEATS, event_flags=1, event_chance=1),
    row("counter_set 1 1 500 500", "set_counter 1 1 1", of=COOLS),
    row("damaged 0 99 500 500", "emote 1", of=COOLS),
    row("victim_in_range 0 0 100 100 10 20", "emote 1", of=RANGE),
    row("update 100 100 100 100", "emote 1", of=LINKS, link=1),
    row("link", "emote 2", "invoker", of=LINKS, event_flags=1, link=2),
    row("link", "emote 3", of=LINKS),
    row("update 1 1 100 100", "random_emote 7", of=16),
    sql="".join(map(creature, range(11, 17))),
)
RESET = scene.order("reset_script", of=ONCE)
COUNT = scene.order("set_counter 1 1", of=COOLS)


def play(entry, *lines):
    return scene.play(f"gm spawn creature_{entry} 40 43", *lines)


def whys(run):
    return [(each.ms, each.reason) for each in run.all("why", about="row")]


def test_a_once_only_row_says_that_it_is_spent_when_its_repeat_would_have_been_due():
    assert whys(play(ONCE, "wait 1300ms")) == [(600, "spent")]


def test_it_runs_and_is_spent_again_after_a_reset():
    run = play(ONCE, "wait 1s", RESET, "wait 1s")
    assert (emotes(run), whys(run)) == ([(50, 1), (1050, 1)], [(600, "spent"), (1600, "spent")])


def test_a_once_only_row_that_lost_its_roll_keeps_that_reason():
    assert whys(play(REPEATS, "wait 1300ms")) == [(50, "chance")]


def test_a_counters_row_starts_its_cooldown_only_after_its_action():
    """So one that sets its own counter is never held back."""
    assert [reason for _, reason in whys(play(COOLS, COUNT))] == ["loop"]


@pytest.mark.parametrize(("wait_ms", "runs"), [(500, 1), (550, 2)])
def test_a_cooldown_is_over_on_the_tick_after_its_time(wait_ms, runs):
    hurt = f"gm event creature_{COOLS}_1 damaged 5"
    assert len(emotes(play(COOLS, hurt, f"wait {wait_ms}ms", hurt))) == runs


def test_a_miss_on_range_is_tried_again_after_1200_ms_with_no_timer_shown():
    key = f"creature_{RANGE}_1"
    run = play(RANGE, f"gm aura {key} freeze 9s", f"gm threat {key} hero", "wait 100ms")
    run.play("gm place hero 40 58", "wait 1200ms")
    assert (whys(run), emotes(run)) == ([(50, "out_of_range")], [(1300, 1)])
    assert times(run, "row_timer") == [1300]


def test_a_link_that_is_spent_ends_its_chain():
    run = play(LINKS, "wait 300ms")
    assert (emotes(run), whys(run)[-1]) == ([(150, 1), (150, 3), (300, 1)], (300, "spent"))


def test_a_fixed_wait_one_invoker_and_one_choice_draw_no_dice(monkeypatch):
    run, draws = play(16), []
    for name in ("roll", "pick"):
        monkeypatch.setattr(type(run.world.dice), name, lambda *asked: draws.append(asked))
    assert (emotes(run.play("wait 200ms")), draws) == ([(50, 7), (200, 7)], [])
