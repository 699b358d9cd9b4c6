"""An escort's pauses, its quest and its end. These pin our rules."""

import pytest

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
