from decimal import Decimal

import pytest

from drypull_core.azerothcore.tables.positions import field_at, position_of
from drypull_core.schema.maps import MapSpec
from tests.core.azerothcore.checks.worlds import SMART, creature, insert, option, quest, row

ROOM = """player = "me"
actors.me = { template = "dummy", at = [0, 0] }
maps.room = { rows = "....\\n....", yards_per_field = 2, world_origin = [100, 50], world_map = 1 }
"""


def spawn(guid, entry, x, y, world_map=1):
    return insert("creature", guid=guid, id1=entry, map=world_map, position_x=x, position_y=y)


def place_of(content, key):
    actor = content.actors[key]
    return position_of(content.maps[actor.map], actor.at)


def test_north_is_up_and_west_is_left():
    spec = MapSpec(yards_per_field=Decimal(2), world_origin=(Decimal(100), Decimal(50)))
    assert position_of(spec, (3, 1)) == (98, 44)
    assert field_at(spec, 98.9, 43.1) == (3, 1)


def test_the_pick_stands_at_its_spawn_and_the_hero_out_of_its_reach(loaded, played):
    sql = SMART + row(0) + spawn(5, 7, 1000, -300)
    content = loaded(sql).content
    assert place_of(content, "creature_7") == (1000, -300)
    assert (content.actors["creature_7"].guid, content.maps["stage"].world_map) == (5, 1)
    # It notices a player of its level from 20 yd, and the two bodies reach 3 more.
    assert place_of(content, "hero") == (1000, -276)
    assert not played(sql).play("move 38 49", "wait 3s").all("combat_changed")


def test_the_ground_reaches_the_end_of_a_path(loaded):
    sql = SMART + row(0, action=(53, 1, 7)) + spawn(5, 7, 0, 0)
    sql += insert("waypoints", entry=7, pointid=1, position_x=-390, position_y=10)
    stage = loaded(sql).content.maps["stage"]
    assert field_at(stage, -390, 10)[1] < len(stage.rows.split())


def test_only_the_nearby_spawns_that_it_looks_for_are_there(loaded):
    sql = SMART + row(0, target=(19, 8, 50)) + creature(8) + creature(9) + spawn(1, 7, 0, 0)
    sql += spawn(2, 8, 10, 0) + spawn(3, 8, 20, 0) + spawn(4, 9, 5, 0) + spawn(5, 7, 4, 4)
    sql += spawn(6, 8, 900, 0) + spawn(7, 8, 10, 0, world_map=2)
    actors = loaded(sql, creature=7).content.actors
    assert list(actors) == ["hero", "creature_7", "creature_8", "creature_8_guid_3"]


def test_picks_that_are_far_apart_get_a_map_each_and_gates(loaded):
    sql = SMART + creature(8) + spawn(1, 7, 0, 0) + spawn(2, 8, 5000, 0)
    content = loaded(sql, creature=[7, 8]).content
    assert content.actors["creature_8"].map == "stage_2"
    assert [(each.map, each.to_map) for each in content.gates.values()] == [
        ("stage", "stage_2"),
        ("stage_2", "stage"),
    ]


def test_a_summon_is_not_there_at_the_start(loaded):
    content = loaded(row(0, action=(12, 8, 1)) + row(0, owner=8)).content
    assert list(content.actors) == ["hero", "creature_7"]


def test_a_spawn_runs_its_own_script(played):
    sql = SMART + spawn(5, 7, 0, 0) + row(0, action=(22, 1)) + row(0, action=(22, 2), owner=-5)
    run = played(sql, "azerothcore.guid=5").play("gm threat creature_7 hero")
    assert run.one("row_fired").script == "creature_guid_5"


def test_the_hero_fits_a_picked_quest(loaded):
    only_tauren_druids = quest(3, {"AllowableClasses": 1024}, MinLevel=30, AllowableRaces=32)
    sql = creature(npcflag=2, faction=35) + only_tauren_druids
    hero = loaded(sql + insert("creature_queststarter", id=7, quest=3), quest=3).content.actors[
        "hero"
    ]
    assert (hero.level, hero.race, hero.class_id, hero.faction) == (30, "tauren", 11, "horde")


def test_an_actor_with_no_place_stands_by_the_hero(loaded):
    actors = loaded(SMART, '[actors.tank]\ntemplate = "hero"').content.actors
    x, y = actors["hero"].at
    assert actors["tank"].at == (x - 1, y)


def test_spawns_are_placed_on_a_drawn_map(loaded):
    sql = SMART + row(0) + spawn(1, 7, 98, 44) + spawn(2, 7, 0, 0) + spawn(3, 7, 98, 44, 2)
    actors = loaded(sql, ROOM).content.actors
    assert {key: each.at for key, each in actors.items()} == {"creature_7": (3, 1), "me": (0, 0)}
    by_hand = ROOM + 'actors.boss = { template = "creature_7", at = [1, 1] }'
    assert list(loaded(sql, by_hand).content.actors) == ["me", "boss"]


def test_a_file_of_nothing_but_script_rows_plays(played):
    says = insert(
        "smart_scripts", entryorguid=7, event_type=4, action_type=1, action_param1=2,
        target_type=1, comment="Ogre Mage - On Aggro - Say Line 2",
    )  # fmt: skip
    run = played(says).play("gm threat creature_7 hero")
    assert run.one("said").text == "[text 2]"
    assert run.view.actors["creature_7"].name == "Ogre Mage"


def test_a_stand_in_keeps_what_an_update_would_set(played):
    cpp = "UPDATE creature_template SET AIName = '', ScriptName = 'boss' WHERE entry = 7;"
    assert played(row(0, action=(22, 1))).play("gm threat creature_7 hero").all("row_fired")
    assert (
        not played(cpp + row(0, action=(22, 1))).play("gm threat creature_7 hero").all("row_fired")
    )


def test_a_missing_group_among_a_creatures_texts_is_not_made_up(played):
    sql = insert("creature_text", CreatureID=7, GroupID=0, Text="Hi") + row(0, action=(1, 1))
    assert not played(sql).play("gm threat creature_7 hero").all("said")


def test_nothing_is_made_up_for_input_that_is_whole(loaded):
    assert list(loaded(row(0), whole="true").content.actors) == ["hero"]


@pytest.mark.parametrize(
    ("sql", "lines"),
    [
        (row(0, (62, 5, 1), (22, 1)), ["use creature_7", "choose 1"]),
        (row(0, (19, 3), (22, 1)), ["use creature_7", "choose Quest 3", "choose Accept"]),
        (row(0, (108, 3), (22, 1)), ["wait 30s"]),
        (row(0, (11,), (53, 2, 7)) + row(1, (40, 6), (22, 1)), ["wait 30s"]),
        (row(0, (0,), (22, 1), owner=700, source=9), ["use creature_7", "choose 0", "wait 1s"]),
    ],
    ids=["a menu", "a quest", "a patrol", "an escort path", "a list's caller"],
)
def test_what_a_row_waits_for_is_made_up(played, sql, lines):
    assert played(sql).play(*lines).one("phase_changed").phase == 1


def test_a_file_of_menus_gets_a_speaker_and_one_of_spells_a_target(played):
    run = played(option(6, OptionText="Deeper") + option(5, ActionMenuID=6))
    assert run.play("use creature_90000005").one("gossip_shown").options == ("Hello",)
    bolt = insert(
        "spell_dbc", ID=50, Effect_1=2, EffectBasePoints_1=9, EffectDieSides_1=1, SchoolMask=4,
        ImplicitTargetA_1=6, RangeIndex=4,
    )  # fmt: skip
    bolt += insert("spellrange_dbc", ID=4, RangeMax_1=30)
    assert played(bolt).play("cast spell_50 target").one("damage").amount == 10


def test_rows_for_a_dungeon_run_with_no_spawn_to_say_so(played):
    sql = row(0, action=(22, 1), event_flags=2) + row(1, action=(22, 2), event_flags=4)
    for mode, number in ((0, 0), (1, 1)):
        run = played(sql, f"azerothcore.difficulty={mode}").play("gm threat creature_7 hero")
        assert run.one("row_fired").row == number


def test_what_comes_from_outside_a_script_can_be_staged(played):
    sql = SMART + row(0, (38, 1, 2), (22, 3), event_phase_mask=2) + row(1, (69, 12), (22, 4))
    run = played(sql).play("gm event creature_7 data_set 1 2")
    assert not run.all("row_fired")
    run.play("gm phase creature_7 2", "gm event creature_7 data_set 1 2")
    run.play("gm event creature_7 game_event_ended 12", "gm event hero just_summoned")
    assert [each.phase for each in run.all("phase_changed")] == [2, 3, 4]
    assert run.one("refused").command == "gm event"


def test_a_spawn_that_the_server_drops_is_not_there(loaded):
    second_entry_is_missing = insert("creature", guid=1, id1=7, id2=8)
    content = loaded(SMART + second_entry_is_missing, whole="true").content
    assert (list(content.actors), "spawn nobody" in content.description) == (["hero"], True)


def test_figures_at_the_ends_of_their_columns_load_and_run(played):
    most = 2**32 - 1
    sql = creature(most, HealthModifier=3e38, DamageModifier=3e38, speed_run=3e38, minlevel=255)
    sql += creature(5, HealthModifier=-1, DamageModifier=-1, speed_run=-1) + spawn(1, 5, 3e38, 0)
    sql += row(0, (1,), (69,), (8,), target_x=3e38) + row(1, (4,), (88, 1, most))
    assert "creature_7" in played(sql).play("gm threat creature_7 hero", "wait 1s").view.actors
