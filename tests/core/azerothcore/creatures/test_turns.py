"""The order of turns within a tick, and what a script's timers make of a turn."""

import pytest

from drypull_core.azerothcore.creatures.roster import roster_of
from tests.core.azerothcore.scenes import PULL, STRIPS, Scene, creature, emotes, model, shown, unit
from tests.smart_arena import MEND, OGRE, after, row

SPAWN, OTHER = "gm spawn creature_1 10 10", "creature_1_2"
CLOCK, ARRIVED, HEALED, TIMED, LATE = range(1, 6)
NO_RESET = 0x100
scene = Scene(
    after(5000, f"emote {CLOCK}", event_flags=NO_RESET),
    row("movement_ended 8", f"emote {ARRIVED}"),
    row("healed 1 99", f"emote {HEALED}"),
    after(1000, f"cast {MEND}", "closest_creature 1", of=3),
    after(1000, f"emote {LATE}", of=5),
    row("damaged_target 1 99", "create_timed_event 1 500 500", of=6, event_flags=1),
    row("timed_event 1", f"emote {TIMED}", of=6),
    row("sight_out_of_combat 2 9", "emote 9", of=7),
    row("victim_health 0 1", "emote 9", of=7),
    after(100, "summon 4 8", of=8),
    after(1000, "set_data 1 1", "summons", of=8),
    row("data_set 1 1", "create_timed_event 1 0 0", of=4),
    row("timed_event 1", f"emote {TIMED}", of=4),
    sql="".join(creature(entry) for entry in (5, 6, 7, 8)) + creature(9) + model(9, 7.5),
    layer=STRIPS,
)
STEP = scene.order("move_to", "position", at=(17, 10))
OTHER_STEPS = scene.order("move_to", "position", at=(17, 10), to=OTHER)
EVADE, FAR_EAST = scene.order("evade"), scene.order("move_to", "position", at=(52, 10))


def test_creatures_take_their_turns_in_order_of_entry_whichever_was_woken_first():
    run = scene.play(SPAWN, SPAWN, "wait 100ms", OTHER_STEPS, STEP, "wait 1100ms")
    assert [each.actor for each in shown(run, "emote")] == [OGRE, OTHER]


def test_what_one_does_in_its_turn_is_heard_before_the_next_ones_turn():
    run = scene.play(SPAWN, "gm spawn creature_3 12 10", "gm spawn creature_5 5 5")
    assert emotes(run.play(f"gm hit {OGRE} 100", "wait 1100ms")) == [(1050, HEALED), (1050, LATE)]


def test_one_that_enters_between_ticks_takes_its_first_turn_in_the_next():
    assert emotes(scene.play("wait 1s", "gm spawn creature_5 5 5", "wait 2s")) == [(2050, LATE)]


def test_a_summon_that_is_told_something_before_its_turn_acts_in_the_same_tick():
    assert emotes(scene.play("gm spawn creature_8 5 5", "wait 2s")) == [(1050, TIMED)]


def test_an_arrival_before_its_scripts_turn_does_not_move_its_timers():
    assert emotes(scene.play(SPAWN, STEP, "wait 6s")) == [(1050, ARRIVED), (5050, CLOCK)]


def test_a_timer_that_a_swing_starts_after_its_scripts_turn_runs_from_the_next_tick():
    run = scene.play("gm spawn creature_6 40 43", "gm threat creature_6_1 hero", "wait 1s")
    assert emotes(run) == [(600, TIMED)]


def test_its_timers_stand_still_on_its_way_home():
    # It is on its way for the 40 ticks after 3 s.
    run = scene.play("gm spawn creature_1 40 57", PULL, "wait 3s", EVADE, "wait 5s")
    assert emotes(run) == [(7050, CLOCK)]


@pytest.mark.parametrize(
    "lines",
    [
        ["wait 100ms"],
        ["gm threat creature_7_1 hero", "wait 100ms"],
        ["gm despawn hero", "wait 30s"],
    ],
)
def test_the_roster_keeps_nothing_of_one_that_has_been_taken_out(lines):
    run = scene.play("gm place hero 3 0 road", "gm spawn creature_7 0 0 road", *lines)
    roster = roster_of(run.play("gm despawn creature_7_1").world)
    assert not any((roster.bodies, roster.idle, roster.lookouts, roster.waiting, roster.asleep))


def test_a_runner_is_found_where_it_has_got_to_in_a_crowd():
    run = scene.play(SPAWN, *["gm spawn object_1 70 70"] * 10, "gm place hero 54 10", FAR_EAST)
    assert unit(run) in roster_of(run.world).near(unit(run.play("wait 6100ms"), "hero"), 1)


def test_a_large_creature_in_a_crowd_finds_those_at_the_edge_of_its_body():
    run = scene.play("gm spawn creature_9 8 8", "gm spawn creature_1 17 8")
    run.play(*["gm spawn object_1 70 70"] * 10)
    assert unit(run) in roster_of(run.world).near(unit(run, "creature_9_1"), 1)
