"""An escort's pauses, its quest and its end. These pin our rules."""

import pytest

from drypull_core.azerothcore.creatures.flags import MoveKind
from tests.core.azerothcore.scenes import PULL, STRIPS, Scene, emotes, exact, template, times, unit
from tests.smart_arena import GUIDE, OGRE, after, insert, path, row

WAVE = f"emote 1 {GUIDE}"
NOD = f"emote 2 {GUIDE}"
QUEST = insert("quest_template", {"id": 1}) + insert(
    "quest_template_addon", {"id": 1, "specialflags": 2}
)
EVENTS = ("escort_reached", "escort_paused", "escort_resumed", "escort_ended")


@pytest.fixture
def escort(smart):
    """The hero has set a guide off on two legs of 2 s. It says 0 to 3 for `EVENTS`."""

    def start(*rows, values="1 5 0 1", target="invoker", nod="set_active 0", before=""):
        own = [
            row("emote_received 1", f"start_escort {values}", target, of=2),
            row("emote_received 2", nod, of=2),
        ]
        own += [row(event, f"talk {n}", of=2) for n, event in enumerate(EVENTS)]
        sql = "UPDATE creature_template SET npcflag = 1 WHERE entry = 2;" + QUEST
        run = smart(*own, *rows, sql=sql + path("waypoints", 5, (46, 40), (46, 45)))
        return run.play("gm spawn creature_2 41 40", "gm quest hero quest_1 taken", before, WAVE)

    return start


def story(run):
    return [
        (round(ms / 1000), EVENTS[int(text)].removeprefix("escort_"))
        for ms, text in run.said(GUIDE)
    ]


def state(run, actor="hero"):
    return run.actor(actor).quests["quest_1"].state


def test_it_completes_its_quest_at_its_end_and_stays(escort):
    run = escort().play("wait 3900ms")
    assert state(run) == "taken"
    assert story(run.play("wait 12s")) == [(2, "reached"), (4, "reached"), (4, "ended")]
    assert (state(run), run.actor(GUIDE).at, run.all("cosmetic")) == ("complete", (46, 45), [])


def test_it_does_not_talk_while_a_player_escorts_it(escort):
    run = escort().play(f"use {GUIDE}")
    assert run.one("refused").reason == "no_npcflag"
    assert run.play("wait 5s", "gm place hero 46 44", f"use {GUIDE}").actor("hero").menu


def test_a_pause_at_a_point_lasts_its_time(escort):
    run = escort(row("escort_reached 1", "pause_escort 3000", of=2)).play("wait 9s")
    assert story(run) == [
        (2, "reached"),
        (2, "paused"),
        (5, "resumed"),
        (7, "reached"),
        (7, "ended"),
    ]


def test_a_pause_between_points_stops_it_at_once_and_cannot_be_doubled(escort):
    run = escort(nod="pause_escort 3000").play("wait 1200ms", NOD, "wait 2s", NOD)
    assert (run.actor(GUIDE).at, run.whys()) == ((44, 40), [("creature_2:1", "no_effect")])
    assert story(run.play("wait 5s")) == [
        (1, "paused"),
        (4, "resumed"),
        (5, "reached"),
        (7, "reached"),
        (7, "ended"),
    ]


def test_resuming_cuts_a_pause_short(escort):
    run = escort(row("escort_reached 1", "pause_escort 9000", of=2), nod="resume_escort")
    assert story(run.play("wait 3s", NOD, "wait 3s"))[2:4] == [(3, "resumed"), (5, "reached")]


def test_a_repeating_escort_starts_again(escort):
    run = escort(values="1 5 1").play("wait 9s")
    assert [second for second, event in story(run) if event == "reached"] == [2, 4, 6, 8]


def test_starting_again_ends_the_escort_under_way_and_begins_at_the_first_point(escort):
    run = escort().play("wait 3s", WAVE, "wait 4s")
    assert story(run) == [
        (2, "reached"),
        (3, "ended"),
        (4, "reached"),
        (6, "reached"),
        (6, "ended"),
    ]


@pytest.mark.parametrize(
    ("failed", "quest", "told"), [(0, "complete", [(1, "ended")]), (1, "failed", [])]
)
def test_a_stop_settles_the_quest_that_it_names(escort, failed, quest, told):
    run = escort(
        row("escort_stopped 1 5", "emote 7", of=2), values="1 5", nod=f"stop_escort 0 1 {failed}"
    )
    run.play("wait 1200ms", NOD, "wait 4s")
    assert (state(run), story(run), run.actor(GUIDE).at, run.shown("emote").ms) == (
        quest,
        told,
        (44, 40),
        1200,
    )


def test_it_vanishes_after_its_despawn_time_and_goes_five_seconds_later(escort):
    run = escort(values="1 5 0 0 2000").play("wait 12s")
    assert (round(run.shown("visible").ms / 1000), round(run.one("despawned").ms / 1000)) == (6, 11)


def test_it_comes_back_visible_and_with_no_escort(escort):
    run = escort(values="1 5 0 0 2000").play("wait 330s")
    assert [each.value for each in run.all("cosmetic")] == [0, 1]
    assert (run.actor(GUIDE).at, len(run.all("despawned"))) == ((41, 40), 1)


@pytest.mark.parametrize(
    "line", [f"gm kill {GUIDE}", "gm place hero 0 0\ngm place creature_2_1 79 79"]
)
def test_its_death_or_its_players_straying_fails_the_quest(escort, line):
    run = escort().play(line, "wait 2s")
    assert (state(run), story(run)) == ("failed", [])


def test_one_with_no_player_for_a_target_needs_nobody_near(escort):
    run = escort(target="self").play("gm despawn hero", "wait 5s")
    assert story(run)[-1] == (4, "ended")


def test_one_players_party_keeps_it_going_and_shares_its_quest(escort):
    party = (
        'gm set ally ai="healer"\ncontrol ally\ngm place ally 45 45\ngm quest ally quest_1 taken'
    )
    run = escort(before=party).play("gm despawn hero", "wait 2s")
    assert state(run, "ally") == "taken"
    assert state(escort(before=party).play("wait 5s"), "ally") == "complete"


def test_a_stun_holds_it_up(escort):
    run = escort().play("wait 1s", f"gm aura {GUIDE} stun 3s", "wait 7s")
    assert story(run) == [(5, "reached"), (7, "reached"), (7, "ended")]


def test_a_pause_does_not_end_in_a_fight(smart):
    rows = after(0, "start_escort 2 5 0 0 0 2"), row("escort_reached 1", "pause_escort 2000")
    run = smart(
        *rows, row("escort_resumed", "talk 0"), sql=path("waypoints", 5, (40, 50), (60, 50))
    )
    run.play("gm spawn creature_1 40 57", "wait 2s", f"gm threat {OGRE} hero", "wait 4s")
    assert run.said() == []
    run.play("gm despawn hero", "wait for said")
    assert (run.actor(OGRE).at, run.play("wait 4s").actor(OGRE).at) == ((40, 50), (60, 50))


@pytest.mark.parametrize(
    ("leaves", "stays"), [("", True), ("gm despawn hero", False), ("gm place hero 0 0", False)]
)
def test_a_follower_despawns_once_its_player_is_gone_or_60_yards_off(smart, leaves, stays):
    run = smart(after(0, "follow 1", "closest_player 99", of=2), row("respawn", "set_root 1", of=2))
    run.play("gm spawn creature_2 50 50", "wait 500ms", leaves, "wait 2s")
    assert (GUIDE in run.view.actors) == stays


def test_a_follower_goes_back_to_its_leader_after_a_fight(smart):
    run = smart(
        after(0, "follow 1", "closest_creature 2"),
        row("reached_home", "talk 0"),
        row("reset", "talk 1"),
    )
    run.play(
        "gm spawn creature_1 40 60",
        "gm spawn creature_2 45 60",
        "wait 2s",
        f"gm threat {OGRE} hero",
        "wait 2s",
    )
    run.play("gm despawn hero", "wait 4s")
    assert (run.actor(OGRE).at, run.said()) == ((45, 57), [(0, "1"), (4000, "1")])
    assert not run.world.actors[OGRE].evading


# An ogre's escorts, worked out from the server's `SmartAI`. Path 6 is two runs of 7 yd, each over
# in the tick after its second. Path 7 is far off, and path 8 is one run of 70 yd along the road.

SIGNS = ("started", "reached", "paused", "resumed", "stopped", "ended")
SPAWN, ON_THE_ROAD = "gm spawn creature_1 40 50 field", "gm spawn creature_1 0 0 road"
TAKE = "gm quest hero quest_1 taken"
scene = Scene(
    *(row(f"escort_{sign}", f"emote {n}") for n, sign in enumerate(SIGNS, 1)),
    row("death", "talk 0"),
    row("escort_started 0 1", "set_phase 1"),
    row("escort_started 0 6", "set_phase 2"),
    row("escort_stopped 1 6", "talk 1"),
    row("escort_ended 2 6", "talk 2"),
    row("escort_reached 1 9", "pause_escort 1000"),
    row("escort_reached 1 10", "stop_escort"),
    row("escort_reached 1 11", "move_to 1", "position", at=(33, 57)),
    sql=QUEST
    + template("npcflag = 1")
    + "".join(path("waypoints", number, (40, 57), (47, 57)) for number in (6, 9, 10, 11))
    + path("waypoints", 7, (75, 50))
    + path("waypoints", 8, (70, 0)),
    layer=STRIPS,
)
START, REPEAT, FAR, PAUSING, STOPPING, STRAYING = (
    scene.order(f"start_escort 2 {number} {repeats} 0 0 2")
    for number, repeats in ((6, 0), (6, 1), (7, 0), (9, 0), (10, 0), (11, 0))
)
WITH_HERO, DOWN_THE_ROAD = (scene.order(f"start_escort 2 {n} 0 1", "invoker") for n in (7, 8))
WITH_BOTH = scene.order("start_escort 2 8 0 1", "players_within 199")
THEN_LEAVE, NO_PATH = scene.order("start_escort 2 6 0 0 1000"), scene.order("start_escort 2 99")
STOP, FAIL = scene.order("stop_escort"), scene.order("stop_escort 1000 0 1")
STOP_AND_LEAVE = {ms: scene.order(f"stop_escort {ms}") for ms in (1, 1000)}
PAUSE, RESUME = scene.order("pause_escort 1000"), scene.order("resume_escort")
ROOT, UNROOT, EVADE = scene.order("set_root 1"), scene.order("set_root 0"), scene.order("evade")
HALT, SELL = scene.order("stop_movement"), scene.order("set_npc_flags 128")
WANDER = scene.order("wander 30")
UNINVITED = scene.order("start_closest_path 6 6 0 2 1")


def signs(run):
    return [(ms, SIGNS[number - 1]) for ms, number in emotes(run)]


def names(run):
    return [name for _, name in signs(run)]


def test_it_tells_of_its_start_of_each_point_and_of_its_end_at_the_last():
    run = scene.play(SPAWN, START, "wait 2200ms")
    assert signs(run) == [(0, "started"), (1050, "reached"), (2050, "reached"), (2050, "ended")]
    assert run.said() == [(2050, "2")]


def test_a_stop_names_the_point_that_it_was_heading_for():
    run = scene.play(SPAWN, START, "wait 500ms", STOP)
    assert (names(run), run.said()) == (["started", "stopped", "ended"], [(500, "1")])


@pytest.mark.parametrize("order", [STOP_AND_LEAVE[1], NO_PATH, RESUME])
def test_nothing_is_told_of_an_escort_that_never_began(order):
    run = scene.play(SPAWN, order, "wait 200ms")
    assert (run.all("cosmetic"), unit(run).npc_flags) == ([], 1)


@pytest.mark.parametrize(("leaves_ms", "fails_ms"), [(1000, 1050), (1050, 2100)])
def test_it_looks_for_its_player_every_second_and_without_one_runs_its_death_rows_and_goes(
    leaves_ms, fails_ms
):
    run = scene.play(SPAWN, WITH_HERO, f"wait {leaves_ms}ms", "gm despawn hero", "wait 1200ms")
    assert (signs(run)[1:], run.said()) == ([(fails_ms, "stopped")], [(fails_ms, "0")])
    assert times(run, "despawned", actor=OGRE) == [fails_ms + 50]


@pytest.mark.parametrize(("x", "quest"), [(63, "taken"), (64, "failed")])
def test_its_player_may_be_60_yards_off_between_their_bodies(x, quest):
    run = scene.play(ON_THE_ROAD, f"gm place hero {x} 0 road", TAKE, ROOT, DOWN_THE_ROAD, HALT)
    assert state(run.play("wait 1100ms")) == quest


@pytest.mark.parametrize(("x", "quest"), [(77, "complete"), (78, "taken")])
def test_a_stop_that_names_no_quest_completes_the_escorts_own_up_to_74_yards_off(x, quest):
    assert (
        state(scene.play(ON_THE_ROAD, f"gm place hero {x} 0 road", TAKE, DOWN_THE_ROAD, STOP))
        == quest
    )


def test_one_of_several_players_nearby_is_enough():
    both = "gm place hero 190 0 road", "gm place ally 5 0 road"
    assert state(scene.play(ON_THE_ROAD, *both, TAKE, WITH_BOTH, "wait 1100ms")) == "taken"


def test_a_player_who_has_gone_to_another_map_escorts_it_no_longer():
    run = scene.play(ON_THE_ROAD, "gm place hero 5 0 road", TAKE, DOWN_THE_ROAD)
    assert names(run.play("gm place hero 5 0 hall", "wait 1100ms")) == ["started", "stopped"]


@pytest.mark.parametrize(("wait_ms", "vanishes_ms"), [(1, 50), (1000, 1050)])
def test_a_stop_may_have_it_vanish_and_then_despawn_five_seconds_later(wait_ms, vanishes_ms):
    run = scene.play(SPAWN, START, STOP_AND_LEAVE[wait_ms], "wait 6200ms")
    assert (run.shown("visible").ms, run.one("despawned").ms) == (vanishes_ms, vanishes_ms + 5050)


@pytest.mark.parametrize("order", [STOP, FAIL])
def test_it_does_not_leave_after_a_stop_with_no_time_or_after_failing(order):
    run = scene.play(SPAWN, THEN_LEAVE, order, "wait 1200ms")
    assert (unit(run).visible, run.all("despawned")) == (True, [])


def test_a_repeating_escort_repeats_every_time_at_its_gait():
    run = scene.play(SPAWN, REPEAT, "wait 4500ms")
    assert names(run) == ["started", "reached", "reached", "ended"] * 2 + ["started"]


@pytest.mark.parametrize(("order", "after_it"), [(STOP, ["ended", "started"]), (FAIL, [])])
def test_only_a_failure_stops_a_repeating_escort_for_good(order, after_it):
    assert names(scene.play(SPAWN, REPEAT, order)) == ["started", "stopped", *after_it]


def test_a_repeating_escort_starts_again_in_place_of_the_one_that_should_replace_it():
    run = scene.play(SPAWN, REPEAT, FAR, "wait 1050ms")
    assert (run.actor(OGRE).at, names(run).count("started")) == ((40, 57), 2)


def test_an_escort_after_a_failed_one_begins_at_its_first_point():
    run = scene.play(SPAWN, START, FAIL, START, "wait 1050ms")
    assert (run.actor(OGRE).at, signs(run)[-1]) == ((40, 57), (1050, "reached"))


def test_an_escort_that_no_player_set_off_keeps_its_npc_flags():
    assert unit(scene.play(SPAWN, UNINVITED)).npc_flags == 1


def test_npc_flags_that_were_given_back_once_are_not_given_back_again():
    assert unit(scene.play(SPAWN, START, STOP, SELL, UNINVITED, STOP)).npc_flags == 128


def test_a_pause_at_a_point_counts_the_tick_of_the_arrival():
    run = scene.play(SPAWN, PAUSING, "wait 3200ms")
    assert signs(run)[1:4] == [(1050, "reached"), (1050, "paused"), (2050, "resumed")]
    assert names(run)[4:] == ["reached", "ended"]


def test_a_pause_between_points_ends_on_time_and_skips_no_point():
    run = scene.play(SPAWN, START, "wait 500ms", PAUSE, "wait 3s")
    assert signs(run)[1:3] == [(500, "paused"), (1550, "resumed")]
    assert names(run)[3:] == ["reached", "reached", "ended"]


def test_resuming_ends_a_pause_on_the_next_tick():
    run = scene.play(SPAWN, START, PAUSE, "wait 200ms", RESUME, "wait 100ms")
    assert signs(run)[-1] == (250, "resumed")


def test_a_pause_at_a_point_after_one_between_points_does_not_repeat_the_point():
    run = scene.play(SPAWN, PAUSING, PAUSE, "wait 4500ms")
    assert names(run)[1:] == ["paused", "resumed", "reached"] * 2 + ["ended"]


def test_a_stop_ends_a_pause_too():
    run = scene.play(SPAWN, START, PAUSE, FAIL, START, "wait 2100ms")
    assert names(run)[3:] == ["started", "reached", "reached", "ended"]


def test_a_stop_at_a_point_leaves_it_there():
    run = scene.play(SPAWN, STOPPING, "wait 2200ms")
    assert (names(run), run.actor(OGRE).at) == (
        ["started", "reached", "stopped", "ended"],
        (40, 57),
    )


def test_one_that_is_sent_elsewhere_at_a_point_goes_on_to_the_next_from_there():
    run = scene.play(SPAWN, STRAYING, "wait 4300ms")
    assert (33, 57) in [each.to for each in run.all("moved")]
    assert names(run) == ["started", "reached", "reached", "ended"]


def test_one_that_was_halted_sets_off_again_by_itself():
    assert scene.play(SPAWN, START, "wait 500ms", HALT, "wait 3s").actor(OGRE).at == (47, 57)


@pytest.mark.parametrize("hold", [ROOT, f"gm aura {OGRE} freeze 9s", f"gm aura {OGRE} stun 9s"])
def test_it_stands_while_it_cannot_move(hold):
    run = scene.play(SPAWN, START, "wait 500ms", hold, "wait 1500ms")
    assert (run.actor(OGRE).at in ((40, 53), (40, 54)), names(run)) == (True, ["started"])


def test_it_does_not_go_on_while_it_has_a_victim():
    run = scene.play(SPAWN, "gm place hero 40 48", START, PULL, "wait 2500ms")
    assert (exact(run), names(run)) == ((40, 50), ["started"])


def test_a_pause_that_outlasts_a_fight_ends_only_once_it_is_back():
    """It chases 6.5 yd and is back 0.93 s after it evades, having counted nothing meanwhile."""
    run = scene.play(SPAWN, START, PAUSE, PULL, "wait 1500ms", EVADE, "wait for cosmetic")
    assert (names(run), run.actor(OGRE).at) == (["started", "paused", "resumed"], (40, 50))


def test_one_that_is_back_from_a_fight_waits_out_its_pause():
    run = scene.play(SPAWN, START, PAUSE, PULL, "wait 200ms", EVADE, "wait 700ms")
    assert (exact(run), names(run)) == ((40, 50), ["started", "paused"])


def test_a_pause_after_it_has_passed_a_point_stops_it_at_once():
    assert exact(scene.play(SPAWN, START, "wait 1500ms", PAUSE, "wait 500ms")) == (43.5, 57)


@pytest.mark.parametrize("order", [STOP, PAUSE])
def test_one_that_wandered_before_its_escort_stands_still_when_that_is_stopped_or_paused(order):
    run = scene.play(SPAWN, WANDER, START, order)
    assert unit(run).motion.top.kind == MoveKind.IDLE


def test_a_row_for_its_start_names_the_first_point_in_place_of_the_path():
    assert scene.play(SPAWN, START).actor(OGRE).phase == 1


def test_it_runs_all_the_way_back_after_each_fight():
    run = scene.play(SPAWN, FAR)
    for _ in range(2):
        run.play("wait 300ms")
        start = run.actor(OGRE).at
        run.play(PULL, "wait 1s", EVADE)
        since = len(run.all("moved"))
        way = [each.to for each in run.play("wait 1100ms").all("moved")[since:]]
        assert start in way


@pytest.mark.parametrize("order", [STOP_AND_LEAVE[1000], PAUSE, ROOT])
def test_a_script_sleeps_until_a_timer_of_its_escort_runs_out(order):
    assert unit(scene.play(SPAWN, FAR, order, "wait 100ms")).brain.due_ms == 1050


def test_one_that_has_vanished_sleeps_until_it_despawns():
    run = scene.play(SPAWN, FAR, STOP_AND_LEAVE[1], "wait 200ms")
    assert unit(run).brain.due_ms == 50 + 5050


def test_stopping_an_escort_leaves_a_chase_alone():
    run = scene.play(SPAWN, START, PULL, STOP, "wait 100ms")
    assert unit(run).motion.top.kind == MoveKind.CHASE
