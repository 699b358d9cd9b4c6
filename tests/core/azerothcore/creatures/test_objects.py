"""Game objects, by their type and data. These pin our rules."""

import pytest

from tests.core.azerothcore.scenes import Scene, emotes, unit
from tests.smart_arena import GUIDE, MARK, OGRE, ZAP, after, insert, row, spawn

THING = "object_1_1"
USE = f"use {THING}"
DOOR, BUTTON, CHEST, TRAP, GOOBER, CASTER = 0, 1, 3, 6, 10, 22


def template(entry, kind, **data):
    columns = ", ".join(f"{name} = {value}" for name, value in {"type": kind, **data}.items())
    return f"UPDATE gameobject_template SET {columns} WHERE entry = {entry};"


@pytest.fixture
def thing(smart):
    """Start with object 1 beside the hero. Emote N at the guide runs the Nth action on it."""

    def start(kind, *actions, rows=(), sql="", at="41 40", **data):
        rows = [*rows, after(0, "set_active 0", of=2)]
        for number, action in enumerate(actions, 1):
            rows.append(row(f"emote_received {number}", action, "closest_object 1", of=2))
        run = smart(*rows, sql=template(1, kind, **data) + sql)
        return run.play("gm spawn creature_2 45 45", f"gm spawn object_1 {at}")

    return start


def act(number):
    return f"emote {number} {GUIDE}"


def looks(run):
    return [(each.ms, each.state) for each in run.all("object_changed")]


def comings_and_goings(run, key=THING):
    kinds = ("spawned", "despawned")
    return [each.ms for each in run.events if each.type in kinds and each.actor == key]


def hits(run):
    return [(each.ms, each.caster, *each.hits) for each in run.all("cast_went")]


def loot_states():
    """Rows with which the guide says each loot state that the object takes."""
    return [
        row(f"object_state_changed {n}", f"talk {n}", "closest_creature 2", source=1)
        for n in (1, 2, 3)
    ]


def test_a_door_with_no_time_stays_open_and_cannot_be_used_again(thing):
    assert looks(thing(DOOR).play(USE, "wait 5s", USE, "wait 1s")) == [(0, "active")]


@pytest.mark.parametrize("kind", [DOOR, BUTTON])
def test_a_door_or_a_button_goes_round_its_loot_states_and_can_be_used_again(thing, kind):
    run = thing(kind, rows=loot_states(), data2=1000).play(USE, "wait 2s")
    assert run.said() == [(0, "2"), (1000, "3"), (1050, "1")]
    assert looks(run.play(USE)) == [(0, "active"), (1000, "ready"), (2000, "active")]


def test_a_reset_closes_only_a_door_that_is_in_use(thing):
    run = thing(DOOR, "reset_object").play(act(1), "wait 1s", USE, "wait 1s", act(1), act(1))
    assert looks(run) == [(1000, "active"), (2000, "ready")]


def test_a_script_activates_a_button_again_but_not_a_door(thing):
    lines = act(1), "wait 1s", act(1)
    assert looks(thing(DOOR, "activate_object").play(*lines)) == [(0, "active")]
    assert looks(thing(BUTTON, "activate_object").play(*lines)) == [(0, "active"), (1000, "ready")]


def test_a_script_sets_how_it_looks_and_only_a_change_is_told(thing):
    run = thing(DOOR, *(f"set_object_state {n}" for n in (1, 0, 2)))
    assert looks(run.play(act(1), act(2), act(3))) == [(0, "active"), (0, "alternative")]


def test_a_goober_is_in_use_for_its_time_and_casts_through_its_user(thing):
    run = thing(GOOBER, data3=1000, data10=MARK).play(USE, "wait 500ms", USE, "wait 1s", USE)
    assert looks(run) == [(0, "active"), (1050, "ready"), (1500, "active")]
    assert hits(run) == [(0, "hero", "hero"), (1500, "hero", "hero")]
    assert run.all("cosmetic") == []


def test_a_goober_with_an_animation_plays_that_in_place_of_changing(thing):
    run = thing(GOOBER, data3=1000, data4=1).play(USE)
    assert (looks(run), run.shown("animation").value) == ([], 0)


def test_a_goober_with_no_time_can_be_used_again_at_once(thing):
    run = thing(GOOBER, data10=MARK).play(USE, USE)
    assert (looks(run), len(hits(run))) == ([], 2)


@pytest.mark.parametrize(
    ("kind", "data", "flags", "times"),
    [
        (CHEST, {"data3": 1}, 0, [0, 50, 300_000]),
        (CHEST, {"data3": 1}, 0x20, [0]),
        (CHEST, {}, 0, [0]),
        (GOOBER, {"data3": 1000, "data5": 1}, 0, [0, 1050, 301_000]),
    ],
)
def test_a_consumable_goes_when_it_is_used_and_comes_back(thing, kind, data, flags, times):
    sql = insert("gameobject_template_addon", {"entry": 1, "flags": flags})
    assert comings_and_goings(thing(kind, sql=sql, **data).play(USE, "wait 302s")) == times


def test_a_chest_tells_its_script_of_its_states_and_its_event(thing):
    rows = [*loot_states(), row("object_event 77", "talk 0", "closest_creature 2", source=1)]
    run = thing(CHEST, rows=rows, data6=77).play(USE, "wait 1s")
    assert run.said() == [(0, "2"), (0, "0"), (0, "3"), (50, "1")]


def test_a_spell_caster_has_its_user_cast(thing):
    assert hits(thing(CASTER, data0=MARK).play(USE)) == [(0, "hero", "hero")]
    assert hits(thing(DOOR, data0=MARK).play(USE)) == []


@pytest.mark.parametrize(("cooldown_s", "times"), [(0, [100, 4150, 8200]), (5, [100, 5150])])
def test_a_trap_springs_on_a_player_again_after_its_cooldown(thing, cooldown_s, times):
    run = thing(TRAP, data2=4, data3=ZAP, data5=cooldown_s).play("wait 9s")
    assert hits(run) == [(ms, THING, "hero") for ms in times]


def test_a_trap_reaches_half_its_diameter_and_spares_creatures_and_the_dead(thing):
    run = thing(TRAP, data2=8, data3=ZAP, at="46 40").play(
        "gm spawn creature_1 46 41", "gm kill ally"
    )
    run.play("gm place ally 47 40", "wait 1s")
    assert hits(run) == []
    (hit,) = hits(run.play("gm place hero 41 40", "wait 300ms"))
    assert hit[1:] == (THING, "hero")


def test_a_trap_with_one_charge_goes_once_it_has_sprung(thing):
    run = thing(TRAP, data2=4, data3=ZAP, data4=1).play("wait 9s")
    assert (len(hits(run)), comings_and_goings(run)) == (1, [0, 150])


def test_a_trap_with_no_diameter_springs_only_when_it_is_used(thing):
    assert hits(thing(TRAP, data3=ZAP).play("wait 1s", USE)) == [(1000, THING, "hero")]


@pytest.mark.parametrize(("x", "sprung"), [(51, True), (52, False)])
def test_a_button_springs_its_linked_trap_within_10_yards(thing, x, sprung):
    run = thing(BUTTON, sql=template(2, TRAP, data3=ZAP), data3=2)
    run.play(f"gm spawn object_2 {x} 40", USE)
    assert hits(run) == [(0, "object_2_1", "hero")] * sprung


@pytest.mark.parametrize(("owner", "victims"), [(1, ["hero"]), (2, [])])
def test_a_summoned_trap_springs_on_its_owners_enemies(smart, owner, victims):
    run = smart(after(0, "summon_object 1", of=owner), sql=template(1, TRAP, data2=8, data3=ZAP))
    run.play(f"gm spawn creature_{owner} 40 43", "wait 1s")
    assert [hit[2] for hit in hits(run)] == victims


def test_a_despawn_waits_its_delay_and_the_object_comes_back_closed_with_its_own_flags(thing):
    rows = [row("respawn", "talk 0", "closest_creature 2", source=1)]
    run = thing(DOOR, "despawn 1500 3", "add_object_flags 16", rows=rows)
    run.play(USE, act(2), act(1), "wait 5s", USE)
    assert comings_and_goings(run) == [0, 1500, 4000]
    assert looks(run) == [(0, "active"), (1500, "ready"), (5000, "active")]
    assert run.said() == [(0, "0"), (4000, "0")]


def test_a_respawn_brings_an_absent_object_back_and_leaves_a_present_one(thing):
    rows = [row("respawn", "talk 0", "closest_creature 2", source=1)]
    run = thing(DOOR, "despawn", "respawn", rows=rows)
    run.play(act(2), "wait 1s", act(1), "wait 1s", act(2), "wait 1s")
    assert (comings_and_goings(run), len(run.said())) == ([0, 1050, 2050], 2)


def placed(smart, *rows, **columns):
    toml = '[actors.door]\ntemplate = "object_1"\nguid = 9\nat = [41, 40]\n'
    return smart(*rows, sql=spawn("gameobject", 9, 1, (41, 40), **columns), toml=toml)


def test_a_spawn_with_a_negative_time_is_there_only_while_a_script_calls_it(smart):
    run = placed(smart, after(1500, "respawn 3", "object_by_guid 9"), spawntimesecs=-60, state=1)
    run.play("gm spawn creature_1 5 5", "wait 70s")
    assert comings_and_goings(run, "door") == [0, 50, 1550, 4000]


def test_a_spawn_comes_back_after_its_own_time(smart):
    run = placed(smart, after(0, "despawn", "object_by_guid 9"), spawntimesecs=7, state=1)
    assert comings_and_goings(run.play("gm spawn creature_1 5 5", "wait 8s"), "door") == [
        0,
        100,
        7000,
    ]


def test_a_door_that_spawns_open_closes_when_it_is_used(smart):
    assert looks(placed(smart, after(0, "emote 1"), state=0).play("use door"))[-1] == (0, "ready")


@pytest.mark.parametrize(("seconds", "times"), [(3, [1550, 4000]), (0, [1550])])
def test_a_summoned_object_stays_for_its_seconds(smart, seconds, times):
    run = smart(after(1500, f"summon_object 1 {seconds}")).play(
        "gm spawn creature_1 5 5", "wait 9s"
    )
    assert comings_and_goings(run) == times


@pytest.mark.parametrize(("data3", "gone"), [(0, False), (1, True)])
def test_a_summoned_chest_goes_for_good_only_if_it_is_consumable(smart, data3, gone):
    run = smart(after(0, "summon_object 1"), sql=template(1, CHEST, data3=data3))
    run.play("gm spawn creature_1 41 40", "wait 1s", USE, "wait 301s")
    assert comings_and_goings(run) == [50, 1050][: 1 + gone]


def test_a_summoned_chest_that_is_despawned_goes_for_good(smart):
    rows = after(0, "summon_object 1"), after(1000, "despawn", "closest_object 1")
    run = smart(*rows, sql=template(1, CHEST)).play("gm spawn creature_1 5 5", "wait 302s")
    assert len(comings_and_goings(run)) == 2


def test_a_summoned_object_outlives_its_owners_death_but_not_its_removal(smart):
    run = smart(after(0, "summon_object 1")).play("gm spawn creature_1 5 5", "wait 1s")
    run.play(f"gm kill {OGRE}", "wait 1s", f"gm despawn {OGRE}", "wait 1s")
    assert comings_and_goings(run) == [50, 2050]


def test_an_object_casts_at_once_and_cannot_do_what_needs_a_creature(thing):
    rows = [after(0, each, "closest_player 9", source=1) for each in ("cast 4", "attack")]
    run = thing(DOOR, rows=rows).play("wait 1s")
    assert (hits(run), run.whys()) == ([(50, THING, "hero")], [("object_1:1", "no_effect")])


@pytest.mark.parametrize(
    ("kind", "data", "goes"), [(5, {}, True), (DOOR, {}, False), (DOOR, {"data3": 1}, True)]
)
def test_a_deactivated_object_despawns_unless_its_type_stays(thing, kind, data, goes):
    run = thing(kind, "set_loot_state 3", **data).play(act(1), "wait 1s")
    assert len(comings_and_goings(run)) == 1 + goes


def test_a_goober_does_nothing_for_one_who_is_not_on_its_quest(thing):
    quest = insert("quest_template", {"ID": 7, "LogTitle": "Errand"})
    run = thing(GOOBER, sql=quest, data1=7, data3=1000, data10=MARK).play(USE, "wait 2s")
    assert (looks(run), hits(run)) == ([], [])
    run.play("gm quest hero quest_7 taken", USE)
    assert (looks(run), hits(run)) == ([(2000, "active")], [(2000, "hero", "hero")])


def test_a_goobers_spell_takes_its_user_the_cast_time(thing):
    slow = f"UPDATE spell_dbc SET CastingTimeIndex = 5 WHERE ID = {MARK};"
    run = thing(GOOBER, sql=slow, data10=MARK).play(USE, "wait 3s")
    assert hits(run) == [(2000, "hero", "hero")]


# A yard with one object of each kind

GATE, BOX, BELL, SPIKES, ALTAR, GHOST = (
    "object_1_1",
    "object_3_1",
    "object_4_1",
    "object_5_1",
    "object_6_1",
    "ghost",
)


def another(entry, kind, **data):
    cells = {"entry": entry, "type": kind, "name": "Thing", "ainame": "SmartGameObjectAI"}
    return insert("gameobject_template", cells | data)


yard = Scene(
    row("update 1000 1000", "emote 1", "closest_player 99", of=7, source=1),
    row("object_state_changed 3", "emote 3", "closest_player 99", of=8, source=1),
    sql=another(3, CHEST, data7=5)
    + another(4, GOOBER, data12=5)
    + another(5, TRAP, data3=ZAP)
    + another(6, 5, data0=MARK)
    + another(7, 5)
    + another(8, 5)
    + spawn("gameobject", 9, 8, (5, 5), spawntimesecs=-60, state=1)
    + spawn("gameobject", 10, 7, (6, 6), spawntimesecs=0, state=1),
    toml='[actors.ghost]\ntemplate = "object_8"\nguid = 9\nat = [5, 5]\n'
    '[actors.statue]\ntemplate = "object_7"\nguid = 10\nat = [6, 6]\n',
)
WARDEN = "gm spawn creature_1 40 45"
ON_GATE = {
    action: yard.order(action, "objects_within 1 99")
    for action in (
        "reset_object", "set_object_state 1", "set_object_state 0",
        "add_object_flags 32", "despawn 0 2", "despawn 2000 2", "set_loot_state 0",
    )
}  # fmt: skip
CALL_GHOST = {seconds: yard.order(f"respawn {seconds}", "object_by_guid 9") for seconds in (0, 3)}
REMOVE_STATUE = yard.order("despawn", "object_by_guid 10")
SUMMON_GATE, SUMMON_BOX = yard.order("summon_object 1"), yard.order("summon_object 3")
REMOVE_BOX = yard.order("despawn", "closest_object 3")


def gate(*lines):
    """A door beside the hero. A line that is one of `ON_GATE` is a script's action on it."""
    return yard.play(
        WARDEN, "gm spawn object_1 41 40", *(ON_GATE.get(each, each) for each in lines)
    )


@pytest.mark.parametrize("key", [BOX, BELL])
def test_a_chest_and_a_goober_spring_their_linked_traps(key):
    run = yard.play(f"gm spawn {key[:-2]} 41 40", "gm spawn object_5 45 40", f"use {key}")
    assert hits(run) == [(0, SPIKES, "hero")]


def test_an_object_of_another_type_does_nothing_when_it_is_used():
    assert hits(yard.play("gm spawn object_6 41 40", f"use {ALTAR}")) == []


def test_an_objects_timer_fires_a_tick_after_it_has_run_out():
    assert (1050, 1) in emotes(yard.play("wait 2s"))


def test_a_door_is_flagged_as_in_use_until_it_is_reset_and_keeps_its_other_flags():
    run = gate("add_object_flags 32", USE)
    assert unit(run, GATE).flags == 32 | 1
    assert unit(run.play(ON_GATE["reset_object"]), GATE).flags == 32


def test_a_reset_switches_a_door_that_a_script_has_closed_open_again():
    run = gate(USE, "set_object_state 1", "reset_object")
    assert [state for _, state in looks(run)] == ["active", "ready", "active"]


def test_a_door_that_a_reset_has_opened_stays_open():
    run = gate(USE, "set_object_state 1", "reset_object", "wait 1s")
    assert looks(run)[-1] == (0, "active")


def test_a_door_that_is_not_ready_is_so_after_its_next_update():
    assert looks(gate("set_loot_state 0", USE, "wait 100ms", USE)) == [(100, "active")]


def test_the_state_of_an_absent_object_is_not_told():
    assert looks(gate("despawn 0 2", "wait 100ms", "set_object_state 0")) == []


def test_a_despawn_waits_through_other_updates_and_the_respawn_is_on_a_whole_second():
    run = gate("wait 1500ms", "despawn 2000 2", "wait 500ms", USE, "wait 4s")
    assert comings_and_goings(run) == [0, 3500, 5000]


def test_despawning_an_absent_object_only_puts_off_its_respawn():
    run = gate("despawn 0 2", "wait 1s", "despawn 0 2", "wait 3s")
    assert comings_and_goings(run) == [0, 50, 3000]


def test_an_object_with_no_respawn_time_stays_away():
    run = yard.play(WARDEN, REMOVE_STATUE, "wait 3s")
    assert comings_and_goings(run, "statue") == [0, 50]


@pytest.mark.parametrize(("seconds", "told"), [(0, []), (3, [1500, 4000])])
def test_an_object_that_is_away_by_default_comes_only_for_a_time(seconds, told):
    run = yard.play(WARDEN, "wait 1500ms", CALL_GHOST[seconds], "wait 5s")
    assert comings_and_goings(run, GHOST)[2:] == told
    assert [ms for ms, number in emotes(run) if number == 3 and ms > 1000] == told[1:]


def test_calling_it_again_keeps_it_for_longer_and_it_can_be_called_after_it_has_gone():
    run = yard.play(WARDEN, "wait 1s", CALL_GHOST[3], "wait 1s", CALL_GHOST[3], "wait 4s")
    assert comings_and_goings(run.play(CALL_GHOST[3]), GHOST)[2:] == [1000, 5000, 6000]


def test_a_summoned_door_goes_for_good_once_it_has_been_reset():
    run = yard.play(WARDEN, SUMMON_GATE, "gm place hero 41 45", USE, ON_GATE["reset_object"])
    assert comings_and_goings(run.play("wait 1s")) == [0, 50]


def test_a_summoned_object_that_is_despawned_is_forgotten_by_its_summoner():
    run = yard.play(WARDEN, SUMMON_BOX, REMOVE_BOX, "wait 1s")
    assert (BOX in run.view.actors, unit(run).summons) == (False, {})
