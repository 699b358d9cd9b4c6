"""Calls for help, formations and guardians. These pin our rules."""

import math

import pytest

from tests.core.azerothcore.scenes import Scene, creature, evades, nod, victims
from tests.smart_arena import IMP, MAGE, OGRE, SLOW_BOLT, after, insert, path, row, spawn

ANSWERS_CALLS = "UPDATE factiontemplate_dbc SET Flags = 1 WHERE ID = 14;"
PULL = f"gm threat {OGRE} hero"
WAVE = f"emote 1 {OGRE}"
WALL = {(45, y) for y in range(30, 60)}


def template(entry, columns):
    return f"UPDATE creature_template SET {columns} WHERE entry = {entry};"


@pytest.fixture
def pair(smart):
    """An ogre beside the hero, and a mage of its faction some way east."""

    def start(*rows, sql=ANSWERS_CALLS, x=50, **more):
        run = smart(after(0, "set_active 0", of=2), *rows, sql=sql, **more)
        return run.play("gm spawn creature_1 40 43", f"gm spawn creature_3 {x} 43")

    return start


def joined_ms(run, key=MAGE):
    return next((each.ms for each in run.all("targeted", actor=key)), None)


@pytest.mark.parametrize(("x", "joins"), [(52, True), (53, False)])
def test_a_neighbour_within_10_yards_joins_after_two_seconds(pair, x, joins):
    assert (joined_ms(pair(x=x).play(PULL, "wait 2100ms")) is not None) == joins


def test_a_large_crowd_answers_by_the_same_distance(pair):
    run = pair(x=52).play(
        *(f"gm spawn creature_3 53 {y}" for y in range(30, 50)), PULL, "wait 2100ms"
    )
    assert {each.actor for each in run.all("targeted")} == {OGRE, MAGE}


@pytest.mark.parametrize(
    "columns",
    [
        "flags_extra = 2",
        "flags_extra = 0x4000000",
        "unit_flags = 512",
        "faction = 35",
        "ainame = 'PassiveAI'",
    ],
)
def test_some_neighbours_never_answer(pair, columns):
    assert (
        not pair(sql=ANSWERS_CALLS + template(3, columns))
        .play(PULL, "wait 6s")
        .actor(MAGE)
        .in_combat
    )


def test_nobody_answers_through_a_wall_or_without_the_factions_flag(pair):
    assert joined_ms(pair(wall=WALL).play(PULL, "wait 6s")) is None
    assert joined_ms(pair(sql="").play(PULL, "wait 6s")) is None


def test_a_neighbour_that_changes_sides_before_it_comes_stays_out(pair):
    sql = ANSWERS_CALLS + insert("factiontemplate_dbc", {"id": 16, "faction": 16, "enemygroup": 1})
    assert (
        joined_ms(pair(after(1000, "set_faction 16", of=3), sql=sql).play(PULL, "wait 3s")) is None
    )


def test_the_call_is_repeated_every_three_seconds(pair):
    run = pair(x=70).play(PULL, "wait 4s", f"gm place {MAGE} 50 43", "wait 5s")
    assert 8000 <= joined_ms(run) <= 8050


def test_the_flag_that_stops_the_first_call_leaves_the_later_ones(pair):
    run = pair(sql=ANSWERS_CALLS + template(1, "flags_extra = 0x2000000")).play(PULL, "wait 6s")
    assert 5000 <= joined_ms(run) <= 5050


def test_a_call_for_help_needs_a_fight_and_brings_friends_at_once(pair):
    run = pair(row("emote_received 1", "call_for_help 20"), sql="")
    assert not run.play(WAVE).actor(MAGE).in_combat
    assert run.play(PULL, WAVE).actor(MAGE).in_combat
    assert run.all("cosmetic") == []


def test_a_call_for_help_needs_sight_of_the_foe(pair):
    run = pair(row("aggro", "call_for_help 20 1"), sql="", wall=WALL).play(PULL)
    assert (run.actor(MAGE).in_combat, run.shown("call_for_help").value) == (False, 0)


def test_one_that_answers_a_call_for_help_does_not_pass_it_on_but_may_call_later(pair):
    rows = [row("aggro", "call_for_help 10", of=entry) for entry in (1, 3)]
    run = pair(*rows, row("emote_received 1", "call_for_help 10", of=3), sql="")
    run.play("gm spawn creature_3 60 43", PULL)
    assert [run.actor(key).in_combat for key in (MAGE, "creature_3_2")] == [True, False]
    assert run.play(f"emote 1 {MAGE}").actor("creature_3_2").in_combat


@pytest.mark.parametrize(("x", "fetched"), [(72, True), (73, False)])
def test_one_that_flees_fetches_the_nearest_of_its_kin_within_30_yards(pair, x, fetched):
    run = pair(row("emote_received 1", "flee_for_help 1"), x=x).play(PULL, WAVE)
    assert (run.actor(OGRE).target is None, run.shown("flee").value) == (fetched, 0)
    if fetched:
        assert run.play("wait 4600ms").actor(OGRE).at == (x, 43)
        assert run.play("wait 2500ms").actor(MAGE).target == run.actor(OGRE).target == "hero"


@pytest.mark.parametrize("x", [60, 79])
def test_fleeing_breaks_off_a_cast(pair, x):
    rows = row("aggro", f"cast {SLOW_BOLT}", "invoker"), row("emote_received 1", "flee_for_help")
    run = pair(*rows, x=x).play(PULL, WAVE)
    assert (run.actor(OGRE).cast, run.all("cosmetic")) == (None, [])


def test_a_panic_lasts_seven_seconds_however_often_it_is_asked_for(pair):
    rows = row("emote_received 1", "flee_for_help"), row("movement_ended 13", "talk 0")
    run = pair(*rows, sql="").play(PULL, WAVE, "wait 1s", WAVE, "wait 8s")
    assert run.said() == [(7000, "0")]


def test_a_panics_time_stands_still_during_a_stun(pair):
    rows = row("emote_received 1", "flee_for_help"), row("movement_ended 13", "talk 0")
    run = pair(*rows, sql="", toml="[auras.hex]\nstuns = true\n").play(PULL, WAVE, "wait 1s")
    ((ended_ms, _),) = run.play(f"gm aura {OGRE} hex 2s", "wait 9s").said()
    assert ended_ms == pytest.approx(9000, abs=50)


@pytest.mark.parametrize(
    ("key", "reason"), [("stuns", "stunned"), ("fears", "no_effect"), ("confuses", "no_effect")]
)
def test_one_under_crowd_control_does_not_flee(pair, key, reason):
    run = pair(row("emote_received 1", "flee_for_help"), toml=f"[auras.hex]\n{key} = true\n")
    assert run.play(PULL, f"gm aura {OGRE} hex", WAVE).whys() == [("creature_1:0", reason)]


def formation(smart, rules, *rows, sql="", **columns):
    """`n1` leads `n2`, 20 yd away. `n3` is in no formation."""
    toml = ""
    for guid, entry in ((1, 1), (2, 3), (3, 3)):
        sql += spawn("creature", guid, entry, (20 * guid, 60))
        toml += f'[actors.n{guid}]\ntemplate = "creature_{entry}"\n'
        toml += f"guid = {guid}\nat = [{20 * guid}, 60]\n"
    sql += insert("creature_formations", {"leaderguid": 1, "memberguid": 1, "groupai": rules})
    sql += insert(
        "creature_formations", {"leaderguid": 1, "memberguid": 2, "groupai": rules, **columns}
    )
    return smart(after(0, "set_active 0", of=2), *rows, sql=sql, toml=toml)


def fighting(run):
    return [key for key in ("n1", "n2", "n3") if run.actor(key).in_combat]


@pytest.mark.parametrize(
    ("rules", "pulled", "all_join"),
    [(1, "n1", True), (1, "n2", False), (2, "n1", False), (2, "n2", True)],
)
def test_members_assist_the_leader_by_one_flag_and_it_them_by_another(
    smart, rules, pulled, all_join
):
    run = formation(smart, rules).play(f"gm threat {pulled} hero")
    assert fighting(run) == (["n1", "n2"] if all_join else [pulled])


@pytest.mark.parametrize(("rules", "left"), [(1, ["n2"]), (5, [])])
def test_a_formation_evades_together_by_its_flag(smart, rules, left):
    run = formation(smart, rules, row("emote_received 1", "evade"))
    assert fighting(run.play("gm threat n1 hero", "wait 1s", "emote 1 n1")) == left


@pytest.mark.parametrize(
    ("rules", "angle", "at"), [(0x200, 0, (20, 46)), (0x200, 90, (26, 40)), (1, 0, (40, 60))]
)
def test_a_member_keeps_its_distance_and_angle_from_behind_its_leader(smart, rules, angle, at):
    walk = after(0, "start_path 5"), path("waypoint_data", 5, (20, 40))
    run = formation(smart, rules, walk[0], sql=walk[1], dist=6, angle=angle).play("wait 25s")
    assert run.actor("n1").at == (20, 40)
    assert max(abs(a - b) for a, b in zip(run.actor("n2").at, at, strict=True)) <= 3


@pytest.fixture
def master(smart):
    """An ogre 20 yd south of the hero, which calls an imp as its guardian on a wave."""
    spell = (
        '[spells.call]\ntarget = "self"\nsummon = { template = "creature_4", role = "guardian" }'
    )

    def start(*rows):
        run = smart(after(0, "set_active 0"), *rows, toml=spell)
        return run.play("gm spawn creature_1 40 60", f'gm set {OGRE} spells=["call"]')

    return start


CALL = f"control {OGRE}\nas {OGRE} cast call\nrelease {OGRE}"


def test_a_guardian_takes_its_owners_side_and_its_left_hand(master):
    run = master().play(CALL, "wait 2s")
    assert run.actor(IMP).team == "enemy"
    assert run.world.actors[IMP].exact == pytest.approx((37.5, 60))


@pytest.mark.parametrize("lines", [(CALL, PULL), (PULL, CALL)])
@pytest.mark.parametrize(("react", "target"), [(1, "hero"), (0, None)])
def test_a_guardian_joins_its_owners_fight_unless_it_is_passive(master, lines, react, target):
    run = master(row("respawn", f"set_react_state {react}", of=4)).play(*lines)
    assert run.actor(IMP).target == target


def test_a_guardian_goes_back_to_its_owner_after_a_fight_and_goes_when_that_dies(master):
    run = master().play(
        CALL, f"gm place {OGRE} 20 60", "wait 5s", f"gm threat {IMP} hero", "wait 3s"
    )
    run.play("gm despawn hero", "wait 9s")
    assert run.world.actors[IMP].exact == pytest.approx((17.5, 60))
    assert IMP not in run.play(f"gm kill {OGRE}", "wait 100ms").view.actors


# A camp whose faction answers calls

KIN = "creature_3_2"
camp = Scene(
    row("movement_ended 13", "talk 0"),
    row("movement_ended 13 1", "talk 1"),
    sql=ANSWERS_CALLS
    + insert("factiontemplate_dbc", {"id": 16, "faction": 16, "flags": 1, "enemygroup": 1})
    + creature(5, faction=16)
    + creature(6, unit_flags=4),
)
BEGIN = "gm spawn creature_1 40 43"
FLEE, STUCK_FLEES = camp.order("flee_for_help"), camp.order("flee_for_help", of=6)
EVADE, MAGE_EVADES = camp.order("evade"), camp.order("evade", of=3)
SHOUT = camp.order("call_for_help 30")


def test_one_that_flees_runs_to_the_nearest_of_its_own_faction():
    run = camp.play(BEGIN, "gm spawn creature_5 40 57", "gm spawn creature_3 68 43")
    run.play("gm spawn creature_3 19 43", PULL, FLEE, "wait 3s")
    assert run.actor(OGRE).at == (19, 43)


def test_one_that_has_fled_calls_its_helper_on_arriving():
    run = camp.play(BEGIN, "gm spawn creature_3 54 43", PULL, "wait 500ms", FLEE, "wait 4100ms")
    # 14 yd take it until 2,550 ms, and the helper comes 2 s after the call.
    assert (victims(run)[-1], joined_ms(run)) == ((2550, "hero"), pytest.approx(4550, abs=50))


def test_one_that_cannot_move_goes_on_fighting_in_place_of_fleeing():
    run = camp.play("gm spawn creature_6 40 43", "gm spawn creature_3 60 43")
    run.play("gm threat creature_6_1 hero", STUCK_FLEES, "wait 1s")
    assert victims(run, "creature_6_1") == [(0, "hero")]


def test_a_panic_ends_on_the_spot_with_a_new_attack():
    run = camp.play(BEGIN, PULL, FLEE, "wait 7s")
    assert (victims(run)[1:], run.said()) == ([(7000, None), (7000, "hero")], [(7000, "0")])


def test_a_neighbour_that_answers_does_not_call_its_own_at_once():
    run = camp.play(BEGIN, "gm spawn creature_3 50 43", "gm spawn creature_3 60 43")
    run.play(f"gm aura {MAGE} freeze 9s", PULL, "wait 8s")
    # Its first call is the periodic one, 3 s after it has joined.
    assert (joined_ms(run), joined_ms(run, KIN)) == pytest.approx((2000, 7000), abs=100)


def test_a_change_of_victim_is_no_new_call():
    run = camp.play(BEGIN, "gm place ally 41 43", PULL, "gm spawn creature_3 50 43")
    run.play("wait 500ms", f"gm threat {OGRE} ally", "wait 6s")
    assert joined_ms(run) == pytest.approx(5500, abs=50)


def test_the_first_attack_of_its_next_fight_calls_again():
    run = camp.play(BEGIN, PULL, EVADE, "wait 500ms", "gm spawn creature_3 50 43", PULL, "wait 3s")
    assert joined_ms(run) == pytest.approx(2500, abs=50)


def test_a_neighbour_that_has_come_home_answers_again():
    run = camp.play(BEGIN, "gm spawn creature_3 60 43", f"gm threat {MAGE} hero", MAGE_EVADES)
    assert run.play("wait 500ms", PULL, SHOUT).actor(MAGE).in_combat


def test_a_neighbour_that_has_been_taken_out_is_not_fled_to():
    run = camp.play(BEGIN, "gm spawn creature_3 60 43", f"gm despawn {MAGE}", PULL, FLEE)
    assert run.actor(OGRE).target == "hero"


def test_in_a_large_crowd_only_creatures_answer():
    run = camp.play(
        BEGIN, "gm spawn object_1 41 43", *["gm spawn creature_3 60 43"] * 17, PULL, SHOUT
    )
    assert sum(each.in_combat for each in run.view.actors.values()) == 19


def test_a_formation_evades_only_those_who_are_fighting(smart):
    run = formation(smart, 4, row("emote_received 1", "evade"))
    assert evades(run.play("gm threat n1 hero", "emote 1 n1"), "n2") == []


def test_a_member_that_has_a_victim_does_not_join_its_leaders_fight(smart):
    run = formation(smart, 1).play("gm threat n2 ally", "gm threat n1 hero")
    assert [each.key for each in run.world.actors["n2"].threat] == ["ally"]


@pytest.mark.parametrize("dead", ["n1", "n2"])
def test_a_member_keeps_its_place_again_after_it_or_its_leader_has_respawned(smart, dead):
    rows = (
        row("emote_received 1", "respawn", "creatures_within 0 99", of=3),
        nod("move_to", "position", at=(20, 40)),
    )
    run = formation(smart, 0x200, *rows, dist=6).play("wait 3s", f"gm kill {dead}", "emote 1 n3")
    assert math.dist(run.play("emote 2 n1", "wait 6s").actor("n2").at, (20, 46)) <= 3


def test_the_second_call_is_made_just_three_seconds_after_the_first():
    assert joined_ms(camp.play(BEGIN, PULL, "gm spawn creature_3 50 43", "wait 5100ms")) == 5000


def test_a_call_for_help_is_against_the_one_that_it_has_chosen():
    run = camp.play(BEGIN, "gm spawn creature_3 60 43", PULL, f"gm threat {OGRE} ally", SHOUT)
    assert victims(run.play("wait 50ms"), MAGE) == [(50, "ally")]
