"""What a creature takes from its rows, and from a change of template."""

import pytest

from tests.core.azerothcore.scenes import (
    NOD,
    WAVE,
    Scene,
    creature,
    model,
    nod,
    patroller,
    shown,
    unit,
    wave,
)
from tests.smart_arena import OGRE, insert

SPAWN = "gm spawn creature_1 40 43"
scene = Scene(
    sql=creature(5, unit_flags2=1, speed_walk=2, speed_run=3)
    + creature(6, minlevel=30, maxlevel=30, unit_class=8, armormodifier=2)
    + creature(7, minlevel=30, maxlevel=30, unit_class=2)
    + creature(8)
    + creature(9)
    + creature(10)
    + model(8, 0, scale=2)
    + insert(
        "creature_template_model",
        {"creatureid": 9, "creaturedisplayid": 99, "displayscale": 1, "probability": 1},
    )
    + model(10, 2.0625)
    + insert("creature_template_addon", {"entry": 1, "emote": 1})
    + insert("creature_template_addon", {"entry": 3, "bytes1": 0x101})
    + insert("creature_classlevelstats", {"level": 30, "class": 8, "basehp0": 900, "basemana": 700})
    + insert("creature_classlevelstats", {"level": 30, "class": 2, "basehp0": 900, "basearmor": 9})
    + "UPDATE creature_classlevelstats SET basearmor = 50 WHERE level = 20 AND class = 8;",
    toml='[spells.blast]\ntarget = "self"\narea = { radius_yards = 9 }\n',
)
BECOME = {(n, up): scene.order(f"update_template {n} {up}") for n in (6, 7) for up in (0, 1)}
SIT, KNEEL, EVADE = (scene.order(each) for each in ("set_bytes 1", "set_bytes 8", "evade"))
MAGE_KNEELS = scene.order("set_bytes 8", of=3)
BEFRIEND, DESPAWN = scene.order("set_faction 35"), scene.order("despawn 0 2")
TURN_ABSENT = scene.order("set_faction 35", "creatures_within 1 99", of=3)
CHANGE_ABSENT = scene.order("update_template 6", "creatures_within 1 99", of=3)


def test_a_creature_has_its_templates_speeds_and_second_flags():
    me = unit(scene.play("gm spawn creature_5 5 5"), "creature_5_1")
    assert (me.motion.speed(True), me.motion.speed(False), me.unit_flags2) == (5, 21, 1)


@pytest.mark.parametrize(("entry", "yards"), [(1, 1.5), (8, 3), (9, 1.5), (10, 2.0625)])
def test_a_model_with_no_reach_has_the_stock_one_times_its_scale(entry, yards):
    me = unit(scene.play(f"gm spawn creature_{entry} 5 5"), f"creature_{entry}_1")
    assert (me.reach, float(me.actor.bulk_yards)) == (yards, round(yards - 1.5, 3))


def test_an_addon_gives_its_pose_by_its_lowest_byte():
    run = scene.play("gm spawn creature_3 5 5", MAGE_KNEELS)
    assert run.shown("pose").value == 1 | 8


def test_an_addon_with_no_pose_leaves_the_one_that_it_has():
    assert shown(scene.play(SPAWN, SIT, EVADE, KNEEL), "pose")[-1].value == 1 | 8


@pytest.mark.parametrize(("update_level", "level"), [(0, 20), (1, 30)])
def test_a_new_template_gives_its_entry_and_full_mana_and_its_level_only_if_asked(
    update_level, level
):
    run = scene.play(SPAWN, BECOME[6, update_level])
    assert (unit(run).entry, run.actor(OGRE).mana, run.actor(OGRE).level) == (6, 700, level)


@pytest.mark.parametrize(("entry", "armor"), [(6, 2 * 50), (7, 9)])
def test_at_its_old_level_it_has_that_levels_armor_if_the_tables_give_one(entry, armor):
    spec = scene.play(SPAWN, BECOME[entry, 0]).world.actors[OGRE].spec
    assert (spec.level, spec.armor) == (20, armor)


def test_one_that_has_changed_sides_is_no_longer_hit_as_an_enemy():
    assert scene.play(SPAWN, BEFRIEND, "cast blast").one("cast_went").hits == ()


@pytest.mark.parametrize("order", [TURN_ABSENT, CHANGE_ABSENT])
def test_a_change_to_one_that_waits_to_respawn_is_not_told_and_is_undone(order):
    run = scene.play(SPAWN, "gm spawn creature_3 5 5", DESPAWN, "wait 100ms", order)
    assert run.all("changed") == []
    assert run.play("wait 3s", "cast blast").one("cast_went").hits == (OGRE,)
    assert (run.actor(OGRE).name, run.actor(OGRE).team) == ("Ogre", "enemy")


def test_an_evade_gives_back_its_addons_path(smart):
    assert unit(patroller(smart, wave("start_path 6"), nod("evade")).play(WAVE, NOD)).path_id == 5
