"""Which rows a creature gets, and what the server changes in them as it loads them."""

import pytest

from tests.core.azerothcore.scenes import STRIPS, Scene, creature, emotes, placed, unit
from tests.smart_arena import SLOW_BOLT, ZAP, after, row, spawn

DEBUG_ONLY, NORMAL_DUNGEON, HEROIC_DUNGEON = 0x80, 0x2, 0x4
scene = Scene(
    row("data_set 1 1", "emote 1"),
    row("data_set 1 1", "emote 2", of=-7),
    row("data_set 1 1", "set_phase 99", of=-8),
    row("data_set 1 1", "emote 3", of=-9, event_flags=HEROIC_DUNGEON),
    row("data_set 1 1", "emote 4", of=2, event_flags=NORMAL_DUNGEON),
    row("data_set 1 1", "emote 5", of=2, event_flags=HEROIC_DUNGEON | 0x100),
    row("data_set 1 1", "emote 6", of=2, event_flags=DEBUG_ONLY),
    row("data_set 1 1", "set_phase 99", of=2, event_flags=DEBUG_ONLY | HEROIC_DUNGEON),
    row("update 0 0 0 0", "emote 1", of=5),
    row("update 0 0 0 100", "emote 2", of=5),
    row("update 100 100 0 0", f"cast {ZAP}", "closest_player 99", of=6, event_flags=DEBUG_ONLY),
    row("update 100 100 0 0", "flee_for_help", of=6, event_flags=DEBUG_ONLY),
    row("update 100 100 0 0", f"cast {ZAP} 1", "closest_player 99", of=7),
    row("update 100 100 0 0", "flee_for_help", of=8),
    row("data_set 1 1", "emote 3", of=4, id=2),
    row("data_set 1 1", "set_phase 99", of=4, id=1),
    row("data_set 1 1", "emote 1", of=4, id=0),
    after(100, "emote 1", of=100, source=9),
    after(0, "emote 1", of=101, source=9, event_flags=HEROIC_DUNGEON),
    *(row(f"timed_event {n}", f"emote {n}", of=3) for n in (1, 2)),
    sql="".join(spawn("creature", guid, 1, (guid, 5)) for guid in (7, 8, 9))
    + "".join(creature(entry) for entry in (5, 6, 7, 8)),
    toml="".join(placed(f"spawn_{guid}", guid, 1, (guid, 5)) for guid in (7, 8, 9)),
    layer=STRIPS + "".join(f'[actors.spawn_{guid}]\nmap = "field"\n' for guid in (7, 8, 9)),
)
BOLT = {n: scene.order(f"cast {SLOW_BOLT}", "invoker", of=n) for n in (6, 7, 8)}
LIST = {n: scene.order(f"run_list 100 {n}", of=3) for n in range(4)}
FLAGGED_LIST = scene.order("run_list 101 2", of=3)
TIMED = {
    values: scene.order(f"create_timed_event {values}", of=3)
    for values in ("1 100 100", "2 100 100", "1 200 200", "1 100 100 100 100", "1 100 100 0 0 1")
}
SOMETIMES_AT_ONCE = scene.order("create_timed_event 1 0 0 0 100", of=3)
CROSS = {n: scene.order(f"cross_cast {ZAP} 0 {n}", "invoker", of=3) for n in (1, 29)}
FAR_TURN = scene.order("move_to", of=3, target_x=-5, target_o=201)
FAR_JUMP = scene.order("jump 10 10 1", of=3, target_x=-5, target_z=201)
FAR_FROM_HERO = scene.order("move_to", "invoker", of=3, target_x=-5, target_z=201)
ZAP_HERO, SUMMON = scene.order(f"cast {ZAP}", "invoker", of=3), scene.order("summon 1 8", of=3)
MAGE_SPAWN = "gm spawn creature_3 40 43 field"


def numbers(run):
    return [number for _, number in emotes(run)]


@pytest.mark.parametrize(("guid", "shown"), [(7, [2]), (8, [1]), (9, [])])
def test_a_spawns_own_rows_replace_its_entrys_unless_all_were_dropped_at_loading(guid, shown):
    assert numbers(scene.play(f"gm event spawn_{guid} data_set 1 1")) == shown


@pytest.mark.parametrize(
    ("place", "shown", "detail"),
    [
        ("hall", [4], "its flags 4 rule out this difficulty"),
        ("road", [], "its flags 4 rule out a map outside dungeons"),
    ],
)
def test_a_row_for_another_difficulty_names_its_flags(place, shown, detail):
    run = scene.play(f"gm spawn creature_2 0 0 {place}", "gm event creature_2_1 data_set 1 1")
    assert (numbers(run), run.one("why", subject="creature_2:1").detail) == (shown, detail)


def test_a_row_that_was_dropped_at_loading_gives_that_reason_whatever_its_flags():
    run = scene.play("gm spawn creature_2 0 0 road", "gm event creature_2_1 data_set 1 1")
    debug, broken = (run.one("why", subject=f"creature_2:{n}") for n in (2, 3))
    assert (debug.reason, broken.reason) == ("dropped", "dropped")
    assert ("debug build" in debug.detail, "debug build" in broken.detail) == (True, False)


def test_a_timer_runs_once_only_if_both_its_repeat_times_are_0():
    shown = numbers(scene.play("gm spawn creature_5 5 6 field", "wait 500ms"))
    assert (shown.count(1), shown.count(2) >= 4) == (1, True)


def test_a_row_that_is_left_out_does_not_wait_for_a_cast_to_say_so():
    run = scene.play("gm spawn creature_6 40 43 field", BOLT[6], "wait 200ms")
    assert [(each.ms, each.reason) for each in run.all("why")] == [(150, "dropped")] * 2


@pytest.mark.parametrize(("entry", "ms"), [(7, 150), (8, 2650)])
def test_an_interrupting_cast_does_not_wait_for_another_but_a_flight_for_help_does(entry, ms):
    run = scene.play(f"gm spawn creature_{entry} 40 43 field", BOLT[entry], "wait 2700ms")
    assert run.one("row_fired", row=0).ms == ms


@pytest.mark.parametrize("fights", [False, True])
@pytest.mark.parametrize("timer_type", LIST)
def test_a_list_runs_out_of_combat_in_combat_or_with_any_higher_type_always(timer_type, fights):
    pull = "gm threat creature_3_1 hero" * fights
    run = scene.play(MAGE_SPAWN, pull, LIST[timer_type], "wait 200ms")
    assert bool(emotes(run)) == (timer_type > 1 or timer_type == fights)


def test_a_lists_rows_run_whatever_the_difficulty():
    assert numbers(scene.play(MAGE_SPAWN, FLAGGED_LIST, "wait 100ms")) == [1]


@pytest.mark.parametrize(
    ("second", "shown"),
    [
        ("2 100 100", [(150, 2)]),
        ("1 200 200", [(250, 1)]),
        ("1 100 100 100 100", [(150, 1), (300, 1)]),
        ("1 100 100 0 0 1", []),
    ],
)
def test_each_timed_event_has_its_own_number_times_and_chance(second, shown):
    run = scene.play(MAGE_SPAWN, TIMED["1 100 100"], "wait 500ms", TIMED[second], "wait 300ms")
    assert [(ms - 500, number) for ms, number in emotes(run)[1:]] == shown


def test_a_timed_events_row_is_named_by_its_number_and_acts_on_nobody():
    run = scene.play(MAGE_SPAWN, TIMED["2 100 100"], "wait 150ms")
    assert run.targets("timed", 2) == [()]


@pytest.mark.parametrize(("inner", "details"), [(1, []), (29, ["target 29 (passenger)"])])
def test_a_cross_cast_is_unmodelled_if_its_casters_are(inner, details):
    assert [each.detail for each in scene.play(MAGE_SPAWN, CROSS[inner]).all("why")] == details


@pytest.mark.parametrize(("order", "y"), [(FAR_TURN, 48), (FAR_JUMP, 48), (FAR_FROM_HERO, 45)])
def test_only_a_move_far_from_itself_is_taken_for_a_position(order, y):
    assert scene.play(MAGE_SPAWN, order, "wait 800ms").actor("creature_3_1").at == (40, y)


def test_rows_run_in_the_order_of_their_ids_and_a_dropped_one_is_told_of_in_its_place():
    run = scene.play("gm spawn creature_4 5 6 field", "gm event creature_4_1 data_set 1 1")
    told = [each for each in run.events if each.type in ("cosmetic", "why")]
    assert ([each.type for each in told], numbers(run)) == (["cosmetic", "why", "cosmetic"], [1, 3])


@pytest.mark.parametrize(("order", "name"), [(ZAP_HERO, "Zap"), (SUMMON, "Ogre")])
def test_a_row_that_fires_names_its_spell_or_its_creature(order, name):
    assert name in scene.play(MAGE_SPAWN, order).one("row_fired").detail


def test_the_creatures_of_one_entry_share_their_compiled_rows():
    run = scene.play(MAGE_SPAWN, MAGE_SPAWN)
    first, second = (unit(run, f"creature_3_{n}").brain.slots[0] for n in (1, 2))
    assert (first.line is second.line, first is second) == (True, False)


def test_a_timed_event_repeats_if_only_its_longest_repeat_is_above_0():
    assert len(emotes(scene.play(MAGE_SPAWN, SOMETIMES_AT_ONCE, "wait 400ms"))) >= 3


def test_a_row_names_a_spell_as_the_scenario_does(smart):
    run = smart(
        after(0, f"cast {ZAP}", "closest_player 9"), toml='[spells.spell_1]\nname = "Spark"'
    )
    assert "Spark" in run.play("gm spawn creature_1 40 43", "wait 50ms").one("row_fired").detail
