"""Phases, counters, lists, timed events, chances and flags. These pin our rules."""

import pytest

from tests.smart_arena import MAGE, OGRE, after, row

SPAWN = "gm spawn creature_1 40 43"
PULL = f"gm threat {OGRE} hero"
WAVE = f"emote 1 {OGRE}"
NOD = f"emote 2 {OGRE}"


def wave(action, target="self", **more):
    return row("emote_received 1", action, target, **more)


def reasons(run):
    return [reason for _, reason in run.whys()]


def phases(run):
    return [each.phase for each in run.all("phase_changed")]


def test_a_step_of_phase_stays_from_0_to_12(smart):
    actions = "step_phase 2", "step_phase 11", "step_phase 0 5", "step_phase 0 8"
    assert phases(smart(*map(wave, actions)).play(SPAWN, WAVE)) == [2, 12, 7, 0]


@pytest.mark.parametrize(("resets", "left"), [(0, [2]), (1, [2, 0])])
def test_a_reset_leaves_the_phase_unless_that_is_switched_off(smart, resets, left):
    actions = f"set_phase_reset {resets}", "set_phase 2", "reset_script"
    assert phases(smart(*map(wave, actions)).play(SPAWN, WAVE)) == left


@pytest.mark.parametrize(
    ("actions", "value"),
    [(["5", "2"], 7), (["5", "2 1"], 2), (["5", "2 0 1"], 3), (["5", "2 1 1"], 3), (["2 0 1"], 2)],
)
def test_a_counter_is_added_to_set_or_taken_from(smart, actions, value):
    rows = [wave(f"set_counter 1 {each}", "none") for each in actions]
    run = smart(
        *rows, row(f"counter_set 1 {value}", "talk 0"), row(f"counter_set 2 {value}", "talk 1")
    )
    assert run.play(SPAWN, WAVE).said() == [(0, "0")]


def test_an_action_reaches_creatures_and_a_negative_one_matches_no_row(smart):
    rows = wave("do_action 3", "closest_creature 3"), wave("do_action 4 1", "closest_creature 3")
    run = smart(*rows, *(row(f"action_done {n}", f"talk {n - 3}", of=3) for n in (3, 4)))
    assert (run.play(SPAWN, "gm spawn creature_3 5 5", WAVE).said(MAGE), len(run.targets())) == (
        [(0, "0")],
        1,
    )


@pytest.mark.parametrize(
    "action",
    ["run_random_list 100 0 0 101", "run_list_in_range 100 101", "trigger_random_timed_event 1 2"],
)
def test_a_random_list_or_timed_event_is_any_of_those_named(smart, action):
    rows = [after(0, f"talk {n}", of=100 + n, source=9) for n in (0, 1)]
    rows += [row(f"timed_event {n + 1}", f"talk {n}") for n in (0, 1)]
    run = smart(row("update 0 0 200 200", action), *rows).play(
        SPAWN, PULL if "range" in action else "", "wait 5s"
    )
    assert {text for _, text in run.said()} == {"0", "1"}


@pytest.mark.parametrize(
    ("replaces", "said", "held"), [(0, [(1050, "0")], ["list_running"]), (1, [(1550, "0")], [])]
)
def test_a_running_list_gives_way_only_when_the_row_allows_it(smart, replaces, said, held):
    run = smart(wave(f"run_list 100 2 {replaces}"), after(1000, "talk 0", of=100, source=9))
    run.play(SPAWN, WAVE, "wait 500ms", WAVE, "wait 2s")
    assert (run.said(), reasons(run)) == (said, held)


def test_a_list_on_another_creature_has_the_callers_invoker(smart):
    run = smart(
        wave("run_list 100 2", "closest_creature 3"),
        after(0, "emote 1", "invoker", of=100, source=9),
    )
    assert run.play(SPAWN, "gm spawn creature_3 5 5", WAVE, "wait 100ms").targets("list_100") == [
        ("hero",)
    ]


def test_a_timed_event_shows_its_timer_until_it_is_removed(smart):
    rows = (
        wave("create_timed_event 4 1000 1000 500 500"),
        row("emote_received 2", "remove_timed_event 4"),
    )
    run = smart(*rows, row("timed_event 4", "talk 0")).play(SPAWN, WAVE, "wait 1700ms")
    assert run.actor(OGRE).script.rows["timed:4"].due_ms == 2150
    assert run.play(NOD, "wait 2s").said() == [(1050, "0"), (1600, "0")]
    assert run.actor(OGRE).script.rows["timed:4"].due_ms is None


@pytest.mark.parametrize(("chance", "least", "most"), [(1, 0, 0), (26, 75, 125), (100, 400, 400)])
def test_a_row_runs_when_a_roll_from_1_to_100_is_below_its_chance(smart, chance, least, most):
    run = smart(wave("talk 0", event_chance=chance)).play(SPAWN, *[WAVE] * 400)
    assert least <= len(run.said()) <= most
    assert set(reasons(run)) == ({"chance"} if chance < 100 else set())


def test_a_row_on_its_cooldown_says_so(smart):
    run = smart(row("emote_received 1 1000 1000", "talk 0")).play(
        SPAWN, WAVE, "wait 1s", WAVE, "wait 50ms", WAVE
    )
    assert (run.said(), reasons(run)) == ([(0, "0"), (1050, "0")], ["cooldown"])


@pytest.mark.parametrize(("difficulty", "said"), [(0, ["0", "2"]), (1, ["1", "2"])])
def test_a_rows_flags_name_the_difficulties_of_a_dungeon(smart, difficulty, said):
    rows = [wave(f"talk {n}", event_flags=flags) for n, flags in enumerate((0x2, 0x4, 0x6, 0x80))]
    run = smart(*rows, toml=f"[azerothcore]\ndifficulty = {difficulty}\n", world_map=34)
    run.play(SPAWN, WAVE)
    assert ([text for _, text in run.said()], reasons(run)) == (said, ["difficulty", "dropped"])


@pytest.mark.parametrize(("flags", "said"), [(0, [0, 150, 300]), (1, [0])])
def test_a_once_only_row_that_triggers_a_timed_event_removes_it(smart, flags, said):
    rows = (
        wave("create_timed_event 4 100 100 100 100"),
        wave("trigger_timed_event 4", event_flags=flags),
    )
    run = smart(*rows, row("timed_event 4", "talk 0")).play(SPAWN, WAVE, "wait 400ms")
    assert [ms for ms, _ in run.said()] == said
