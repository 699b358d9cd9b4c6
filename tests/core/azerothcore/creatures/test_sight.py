"""Who notices whom, when, and who sleeps. Worked out from the server's notifiers."""

import pytest

from tests.core.azerothcore.scenes import (
    PULL,
    STRIPS,
    Scene,
    creature,
    emotes,
    shown,
    texts,
    times,
    victims,
)
from tests.smart_arena import OGRE, row

WATCHER, HUNTER, PLAIN, AIDE, LOOKOUT = (f"creature_{n}_1" for n in range(5, 10))
SEEN, SEEN_IN_COMBAT = 1, 2
scene = Scene(
    row("sight_out_of_combat 2 200 0 0 1", f"emote {SEEN}", of=5),
    row("sight_in_combat 2 200 0 0 1", f"emote {SEEN_IN_COMBAT}", of=5),
    row("sight_out_of_combat 2 200", f"emote {SEEN}", "invoker", of=9),
    *(
        row("sight_out_of_combat 2 20 0 0 1", f"set_visible {on}", "invoker", of=11)
        for on in (0, 1)
    ),
    row("update 31000 31000", "talk 0"),
    row("update 31000 31000", "set_object_state 0", source=1),
    sql=creature(5)
    + creature(6, detection_range=10)
    + creature(7, detection_range=10, ainame="")
    + creature(8, faction=11, type_flags=0x1000)
    + creature(9)
    + creature(11)
    + creature(10, detection_range=1),
    layer=STRIPS,
    toml='[spells.poke]\nthreat = 1\n[templates.wolf]\nnpc = true\nteam = "enemy"\n',
)
NEARSIGHTED = scene.order("set_sight 10", of=5)
WATCHER_WALKS = scene.order("move_to", "position", of=5, at=(40, 60))
WATCHER_SHUFFLES = {x: scene.order("teleport 0", of=5, at=(x, 50)) for x in (40.9, 41)}
HUNTER_WALKS = scene.order("move_to", "position", of=6, at=(40, 45))
REACH_OUT = scene.order("set_combat_distance 5", of=6)
HIDE_HERO, SHOW_HERO = (scene.order(f"set_visible {n}", "invoker", of=5) for n in (0, 1))
WAKE_OGRE = scene.order("set_active 1")


def watched(*lines):
    """A creature 10 yd south of the hero that signals each time that it sees a player."""
    return scene.play("gm despawn ally", "gm spawn creature_5 40 50", "wait 1s", *lines)


def test_a_player_is_noticed_300_ms_after_a_step():
    assert emotes(watched("move 40 41", "wait 1s")) == [(1300, SEEN)]


def test_one_who_keeps_moving_is_noticed_every_300_ms():
    run = watched()
    for x in range(20):
        run.play(f"gm place hero {x} 40", "wait 50ms")
    assert [ms for ms, _ in emotes(run.play("wait 1s"))] == [1300, 1600, 1900, 2200]


@pytest.mark.parametrize(("wait_ms", "second_ms"), [(150, 1600), (200, 1600), (400, 1700)])
def test_a_second_look_comes_300_ms_after_the_first_or_else_150_after_the_move(wait_ms, second_ms):
    run = watched("gm place hero 30 40", f"wait {wait_ms}ms", "gm place hero 20 40", "wait 1s")
    assert [ms for ms, _ in emotes(run)] == [1300, second_ms]


def test_the_first_look_of_a_run_is_not_put_off():
    run = scene.play("gm despawn ally", "gm spawn creature_5 40 50", "move 40 41", "wait 1s")
    assert emotes(run) == [(300, SEEN)]


def test_a_fighter_sees_by_its_other_rows():
    run = watched(f"gm aura {WATCHER} freeze", f"cast poke {WATCHER}", "move 40 41", "wait 1s")
    assert emotes(run) == [(1300, SEEN_IN_COMBAT)]


@pytest.mark.parametrize(("x", "seen"), [(62, True), (63, False)])
def test_nobody_is_seen_from_60_yards(x, seen):
    run = scene.play("gm spawn creature_5 0 0 road", f"gm place hero {x} 0 road", "wait 1s")
    assert bool(emotes(run)) == seen


@pytest.mark.parametrize(("x", "seen"), [(62, True), (63, False)])
def test_a_creature_that_has_moved_sees_players_within_60_yards(x, seen):
    run = scene.play("gm place hero 0 0 road", "wait 1s", "gm spawn creature_5 99 0 road")
    assert (
        emotes(run.play(f"gm place {WATCHER} {x} 0 road", "wait 1s"))[:1] == [(1150, SEEN)] * seen
    )


@pytest.mark.parametrize(("y", "seen"), [(37, True), (36, False)])
def test_a_script_shortens_its_sight(y, seen):
    assert bool(emotes(watched(NEARSIGHTED, f"gm place hero 40 {y}", "wait 1s"))) == seen


@pytest.mark.parametrize(("x", "looks"), [(40.9, 0), (41, 1)])
def test_it_looks_again_only_once_it_is_a_yard_from_where_it_last_did(x, looks):
    run = watched(f"gm place {WATCHER} 30 50", f"gm place {WATCHER} 40 50", "wait 1s")
    assert any(ms > 2000 for ms, _ in emotes(run.play(WATCHER_SHUFFLES[x], "wait 1s"))) == looks


@pytest.mark.parametrize(
    "line",
    [HIDE_HERO, "gm kill hero", f"gm kill {WATCHER}", f"control {WATCHER}", "gm despawn hero"],
)
def test_the_hidden_the_dead_and_the_gone_are_not_seen_and_the_controlled_do_not_see(line):
    assert emotes(watched("gm place hero 40 41", line, "wait 1s")) == []


@pytest.mark.parametrize("line", [HIDE_HERO, "gm kill hero"])
def test_a_creature_that_walks_by_does_not_see_the_hidden_or_the_dead(line):
    assert emotes(watched(line, WATCHER_WALKS, "wait 1s")) == []


def test_only_a_change_of_visibility_is_told_and_only_a_reappearance_is_noticed():
    run = watched(SHOW_HERO, HIDE_HERO, HIDE_HERO, "wait 1s", SHOW_HERO)
    told = [each.detail for each in shown(run, "visible")]
    assert (told, emotes(run)) == (["turns invisible", "reappears"], [(2000, SEEN)])


def test_a_creature_that_walks_up_to_a_player_attacks():
    run = scene.play("gm spawn creature_6 40 60", HUNTER_WALKS, "wait 2s")
    assert run.actor(HUNTER).target == "hero"


def test_a_creature_that_is_told_to_walk_up_to_a_player_attacks():
    run = scene.play("gm spawn creature_6 40 52", f"as {HUNTER} move 40 49", "wait 2s")
    assert run.actor(HUNTER).target == "hero"


@pytest.mark.parametrize(("y", "attacks"), [(46, True), (45, False)])
def test_a_combat_distance_widens_its_radius(y, attacks):
    run = scene.play("gm spawn creature_6 40 60", REACH_OUT, f"gm place hero 40 {y}", "wait 500ms")
    assert bool(victims(run, HUNTER)) == attacks


def test_the_least_detection_range_that_counts_is_1_and_gives_5_yards():
    run = scene.play("gm spawn creature_10 40 60", "gm place hero 40 56", "wait 500ms")
    assert run.actor("creature_10_1").target == "hero"


@pytest.mark.parametrize("key", [HUNTER, PLAIN])
def test_one_that_has_a_victim_does_not_turn_on_a_passer_by(key):
    run = scene.play(f"gm spawn {key[:-2]} 40 43", f"gm threat {key} hero", "gm place ally 41 43")
    assert victims(run.play("wait 1s"), key) == [(0, "hero")]


@pytest.mark.parametrize(("x", "seen"), [(62, True), (63, False)])
def test_a_lookout_sees_a_creature_that_appears_or_moves_within_60_yards(x, seen):
    run = scene.play("gm spawn creature_9 0 0 road", f"gm spawn creature_1 {x} 0 road", "wait 1s")
    run.play(f"gm place {OGRE} 99 0 road", f"gm place {OGRE} {x} 0 road", "wait 1s")
    assert emotes(run, OGRE) == [(0, SEEN), (1300, SEEN)] * seen


def test_a_lookout_sees_those_who_were_there_before_it_but_not_itself():
    run = scene.play("gm spawn creature_1 9 0 road", "gm spawn creature_9 0 0 road")
    assert (emotes(run, OGRE), emotes(run, LOOKOUT)) == ([(0, SEEN)], [])


def test_a_lookout_that_has_gone_sees_nothing():
    run = scene.play("gm spawn creature_9 0 0 road", f"gm despawn {LOOKOUT}")
    assert emotes(run.play("gm spawn creature_1 9 0 road")) == []


@pytest.mark.parametrize(("x", "aids"), [(35, True), (36, False)])
def test_an_escort_defends_a_player_from_one_under_30_yards_off(x, aids):
    run = scene.play("gm place hero 0 0 road", "gm spawn creature_1 3 0 road", PULL)
    assert (run.play(f"gm spawn creature_8 {x} 0 road").actor(AIDE).target == OGRE) == aids


def test_a_script_that_shows_whom_it_sees_is_not_told_of_them_again_meanwhile():
    run = scene.play("gm despawn ally", "gm spawn creature_11 40 50", "move 40 41", "wait 1s")
    assert len(shown(run, "visible")) == 2


# Sleep


def sleepers(run):
    return [each.subject for each in run.all("why", reason="unwatched")]


def asleep(*lines):
    """An ogre alone on the road, which has fallen asleep a second before its row was due."""
    return scene.play("gm spawn creature_1 0 0 road", "wait 35s", *lines)


@pytest.mark.parametrize(("x", "sleeps"), [(159, False), (160, True)])
def test_a_script_sleeps_with_no_player_under_160_yards_off(x, sleeps):
    run = scene.play("gm spawn creature_1 0 0 road", f"gm place hero {x} 0 road", "wait 30s")
    assert sleepers(run) == [OGRE] * sleeps


def test_objects_sleep_too_but_not_the_dead_or_those_with_no_script_and_only_players_watch():
    spawns = ("object_1", "creature_1", "creature_7", "creature_5", "wolf")
    run = scene.play(*(f"gm spawn {each} 0 0 road" for each in spawns), "wait 5s")
    assert sleepers(run.play(f"gm kill {WATCHER}", "wait 25s")) == ["object_1_1", OGRE]


@pytest.mark.parametrize(
    ("line", "wakes"),
    [
        ("gm place hero 159 0 road", True),
        ("gm spawn dummy 159 0 road", True),
        (WAKE_OGRE, True),
        ("gm place hero 160 0 road", False),
        ("gm place hero 1 1", False),
        ("gm spawn wolf 9 0 road", False),
        ("gm spawn wolf 9 0 road\ngm place wolf_1 5 0 road", False),
    ],
)
def test_a_sleeper_wakes_for_a_player_who_comes_near_or_on_being_set_active(line, wakes):
    assert bool(asleep(line, "wait 2s").said()) == wakes


def test_a_sleeper_wakes_to_fight():
    run = asleep("gm spawn creature_8 3 0 road", f"gm threat {OGRE} {AIDE}", "wait 2s")
    assert (texts(run), bool(run.all("swung", actor=OGRE))) == (["0"], True)


def test_a_sleepers_corpse_is_taken_away():
    assert times(asleep(f"gm kill {OGRE}", "wait 31s"), "despawned") == [65_000]
