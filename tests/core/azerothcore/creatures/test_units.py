"""Sizes, distances and powers. Worked out from the server's Unit.cpp and Object.cpp."""

import pytest

from drypull_core.azerothcore.creatures.roster import roster_of
from tests.core.azerothcore.scenes import IDLE, STRIPS, Scene, creature, model, unit
from tests.smart_arena import OGRE

GIANT, DOOR = "creature_5_1", "object_1_1"
scene = Scene(IDLE, sql=creature(5) + model(5, 4.5), layer=STRIPS)
PHASE = {mask: scene.order(f"set_phase_mask {mask}") for mask in (2, 3)}
RULER = "gm spawn creature_1 40 50", "gm spawn creature_5 40 60", "gm spawn object_1 40 30"


def test_a_gap_is_the_distance_less_both_bodies():
    run = scene.play(*RULER)
    gaps = [unit(run, "hero").gap_to(unit(run, key)) for key in (OGRE, GIANT, DOOR)]
    assert gaps == pytest.approx([10 - 3, 20 - 6, 10 - 1.5 - 0.389])


def test_a_range_includes_its_near_end_but_not_its_far_one():
    run = scene.play(*RULER)
    ranges = (0, 7), (0, 8), (7, 8), (7.5, 8)
    found = [unit(run).is_in_range(unit(run, "hero"), *each) for each in ranges]
    assert found == [False, True, True, False]


def test_melee_reaches_four_thirds_of_a_yard_past_both_bodies_and_at_least_5_yards():
    run = scene.play(*RULER)
    ogre, giant, hero = (unit(run, key) for key in (OGRE, GIANT, "hero"))
    assert ogre.melee_yards(hero) == 5
    assert giant.melee_yards(hero) == hero.melee_yards(giant) == pytest.approx(6 + 4 / 3)
    assert [ogre.is_in_melee(hero, extra) for extra in (5, 5.5)] == [False, True]


@pytest.mark.parametrize(
    ("line", "shared"), [(PHASE[3], True), (PHASE[2], False), (f"gm place {OGRE} 0 0 road", False)]
)
def test_two_share_a_world_on_one_map_with_a_phase_in_common(line, shared):
    run = scene.play(*RULER, line)
    assert unit(run).shares_world_with(unit(run, "hero")) == shared
    assert bool(roster_of(run.world).players_near(unit(run), 99)) == shared


def test_a_search_leaves_out_those_at_just_its_radius_and_gives_the_rest_in_order_of_entry():
    run = scene.play(*RULER, "gm spawn dummy 40 51")
    roster, ogre = roster_of(run.world), unit(run)
    assert [each.actor.key for each in roster.near(ogre, 7)] == [OGRE, GIANT, "dummy_1"]
    assert [len(roster.players_near(ogre, yards)) for yards in (7, 7.5)] == [1, 2]


@pytest.mark.parametrize(("x", "giant_x"), [(2, 19), (29, 12)])
def test_a_search_in_a_crowd_finds_a_large_body_whose_centre_is_in_the_next_cell(x, giant_x):
    run = scene.play(f"gm spawn creature_1 {x} 8", f"gm spawn creature_5 {giant_x} 8")
    run.play(*["gm spawn object_1 70 70"] * 12)
    assert unit(run, GIANT) in roster_of(run.world).near(unit(run), 11.1)


@pytest.mark.parametrize(
    ("class_id", "max_mana", "power_type", "has_mana"),
    [(8, 1, 0, True), (8, 0, 1, False), (1, 9, 1, False), (4, 9, 3, False), (6, 9, 6, False)],
)
def test_a_class_has_its_own_power_and_one_with_no_mana_has_rage(
    class_id, max_mana, power_type, has_mana
):
    run = scene.play(f"gm set hero class={class_id}", f"gm set hero max_mana={max_mana}")
    assert (unit(run, "hero").power_type, unit(run, "hero").has_mana) == (power_type, has_mana)


def test_a_creature_with_no_spawn_starts_with_nothing_of_one():
    ogre = unit(scene.play(*RULER))
    assert (ogre.guid, ogre.leader, ogre.path_id, ogre.orientation) == (0, 0, 0, 0)
    assert (ogre.unit_flags, ogre.unit_flags2, ogre.npc_flags, ogre.stand_state) == (0, 0, 0, 0)
