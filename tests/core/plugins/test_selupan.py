from collections import Counter

import pytest

from drypull_core.support.errors import BadInput
from tests.core.selupan_arena import AWAKE, field, start

FALL = "as selupan cast selupan_fall"
CELL = "S.k#"
"""The wall keeps the knight from being pushed out of his reach."""


def only(*skills):
    """Return settings that leave him these skills, from the first pattern."""
    keys = ("poison", "ice_storm", "ice_strike", "selupan_teleport", "selupan_freeze")
    keys += ("selupan_heal", "selupan_summon", "selupan_invincibility")
    return [
        f"raklion.skills.{key}.{'from_pattern=1' if key in skills else 'weight=0'}" for key in keys
    ]


def casts(run):
    return [(each.ms, each.spell) for each in run.all("cast_went", caster="selupan")]


@pytest.mark.parametrize("yards", [1, 2.5])
def test_the_fall_hits_those_closer_than_four_fields(arena, yards):
    picture = field(9, S=(4, 4), a=(7, 6), b=(8, 4), c=(7, 7), d=(1, 4), e=(4, 0))
    run = start(arena, picture, yards=yards).play(FALL)
    assert [(each.target, each.amount) for each in run.all("damage")] == [("a", 2500), ("d", 2500)]
    assert [each.subject for each in run.all("why", reason="out_of_radius")] == ["b", "c", "e"]
    assert run.one("area_hit", at=(4, 4), shape="circle").reach2 == 15
    run.play("expect 1 visual kind=ring radius_fields=4")


def test_the_fall_spares_the_dead_the_safe_and_npcs(arena):
    run = start(arena, "saSbc d....")
    run.play("gm place d 0 0", "gm kill a", "gm set b npc=true", FALL)
    assert run.one("damage").target == "c"
    spared = {each.subject: each.reason for each in run.all("why", about="area")}
    assert spared == {"a": "dead", "b": "not_player", "d": "safezone"}


def test_one_placed_by_hand_falls_once_at_one_and_a_half_seconds(arena):
    run = start(arena, CELL, selupan=AWAKE, sets=only("poison")).play("wait 30s")
    assert casts(run) == [(1500, "selupan_fall")] + [(1500 * n, "poison") for n in range(2, 21)]
    assert run.one("damage", spell="selupan_fall").amount == 2500
    run.play("expect 1 visual kind=shadow ms=0 radius_fields=4 duration_ms=1500")


def test_he_falls_with_nobody_near_and_not_again_when_they_come(arena):
    run = start(arena, "S" + "." * 10 + "k", selupan=AWAKE, sets=only("poison")).play("wait 9s")
    assert casts(run) == [(1500, "selupan_fall")]
    assert run.one("why", about="ai").reason == "no_target"
    run.play("gm place knight 10 0", "wait 1500ms")
    assert casts(run)[1:] == [(10500, "poison")]


def test_with_no_ai_he_does_nothing_until_he_is_given_his_brain(arena):
    run = start(arena, CELL).play("wait 10s")
    assert casts(run) == []
    assert casts(run.play("gm set selupan ai=selupan", "wait 2s"))[0][1] == "selupan_fall"


def test_a_scripted_fall_is_his_one_fall(arena):
    run = start(arena, CELL, selupan=AWAKE).play(FALL, "wait 10s")
    assert run.one("cast_went", spell="selupan_fall").ms == 0


def test_a_stun_puts_the_fall_off(arena):
    run = start(arena, CELL, selupan=AWAKE).play("gm aura selupan stun 2s", "wait 3s")
    assert casts(run) == [(3000, "selupan_fall")]
    assert run.one("why", about="ai").reason == "stunned"


@pytest.mark.parametrize(
    ("spell", "own"),
    [("selupan_fall", 2500), ("poison", 2000), ("ice_storm", 2200), ("ice_strike", 2300)],
)
def test_the_larger_multiplier_applies_each_time_and_follows_the_monsters(arena, spell, own):
    cast = f"as selupan cast {spell} knight"
    run = start(arena, CELL).play(cast, cast, "gm set selupan skill_multiplier=3", cast)
    run.play("gm config templates.selupan.skill_multiplier=1", cast)
    assert [each.amount for each in run.all("damage")] == [own, own, 3000, own]


def test_his_attacks_hit_a_square_of_six_around_the_target(arena):
    picture = field(20, S=(0, 0), k=(9, 9), a=(15, 15), b=(16, 9), c=(3, 9), wall=(4, 4))
    run = start(arena, picture).play("as selupan cast ice_storm knight")
    assert run.one("cast_went").hits == ("knight", "a", "c")


def test_he_acts_on_the_nearest_until_someone_attacks_him(arena):
    run = start(arena, "Sk#..a", selupan=AWAKE, sets=only("poison")).play("wait 3s")
    run.play("gm place a 0 0", "as a cast triple_shot selupan", "gm place a 5 0", "wait 1500ms")
    run.play("gm kill a", "wait 1500ms")
    assert [each.target for each in run.all("cast_went", spell="poison")] == [
        "knight",
        "a",
        "knight",
    ]


def test_he_passes_over_a_nearer_player_in_a_safezone(arena):
    run = start(arena, "Ssa#.k", selupan=AWAKE, sets=only("poison"))
    assert run.play("gm place a 1 0", "wait 3s").one("cast_went", spell="poison").target == "knight"


def test_he_passes_over_a_nearer_player_on_a_flight(arena):
    flights = """
    [maps.far]
    rows = ".."
    [actors]
    here = { team = "neutral", map = "arena", at = [0, 0] }
    there = { team = "neutral", map = "far", at = [0, 0] }
    [flights]
    here = { links = ["there"], leg_ms = 10_000 }
    there = {}
    """
    sets = [*only("poison"), *(f"actors.{key}.map=arena" for key in ("selupan", "knight", "a"))]
    run = start(arena, "aS#...k", flights, selupan=AWAKE, sets=sets)
    run.play("as a go to far", "expect flight_started", "wait 3s", "expect no damage target=a")
    assert run.one("cast_went", spell="poison").target == "knight"


def test_under_control_he_leaves_the_fall_until_he_is_released(arena):
    run = start(arena, CELL, selupan=AWAKE).play("control selupan", "wait 4s", "release selupan")
    assert casts(run.play("wait 1s")) == [(4500, "selupan_fall")]


def test_patterns_begin_at_their_health_and_add_their_damage(arena):
    run = start(arena, CELL, selupan=AWAKE, sets=only("poison")).play("wait 1500ms")
    table = [(80, 300), (60, 600), (50, 600), (40, 900), (20, 1200), (10, 1200)]
    before = 0
    for pattern, (pct, bonus) in enumerate(table, 2):
        edge = 48_000 * pct
        run.play(f"gm set selupan health={edge + 1}", "mark", "wait 1500ms")
        run.play("expect no pattern_changed", f"expect damage amount={2 * (1000 + before)}")
        run.play(f"gm set selupan health={edge}", "mark", "wait 1500ms")
        run.play(f"expect pattern_changed pattern={pattern}")
        run.play(f"expect damage amount={2 * (1000 + bonus)}")
        before = bonus
    run.play("gm set selupan health=4800000", "mark", "wait 1500ms", "expect damage amount=2000")


@pytest.mark.parametrize(
    ("pct", "extra"),
    [
        (81, ""),
        (80, "freeze"),
        (51, "freeze"),
        (50, "freeze heal"),
        (40, "freeze heal summon"),
        (11, "freeze heal summon"),
        (10, "freeze heal summon invincibility"),
    ],
)
def test_skills_are_drawn_by_weight_from_their_pattern_on(arena, pct, extra):
    # With no room to summon and an instant invincibility, every skill stays in the draw.
    toml = "[auras.invincibility]\nduration_ms = 50\n[spells.selupan_heal]\n"
    toml += "heal_current_pct = 0\n[raklion]\naction_ms = 100"
    run = start(arena, "Sk", toml, selupan=f"{AWAKE}\nhealth = {48_000 * pct}").play("wait 100s")
    weights = {"poison": 3, "ice_storm": 3, "ice_strike": 3, "selupan_teleport": 2}
    weights |= {f"selupan_{each}": 2 for each in extra.split()}
    drawn = Counter(spell for _, spell in casts(run)[1:])
    assert drawn.keys() == weights.keys()
    for spell, weight in weights.items():
        expected = 999 * weight / sum(weights.values())
        assert abs(drawn[spell] - expected) < 3.5 * expected**0.5, spell


def test_freeze_is_a_plain_hit_and_a_five_second_stun(arena):
    run = start(arena, CELL).play("as selupan cast selupan_freeze knight", "wait 6s")
    assert run.one("damage", spell="selupan_freeze").amount == 1000
    assert run.one("aura_removed", actor="knight", aura="stun").ms == 5000


def test_he_heals_a_twentieth_of_his_current_health(arena):
    run = start(arena, CELL).play("gm set selupan health=1000000", "as selupan cast selupan_heal")
    assert run.actor("selupan").health == 1_050_000


def test_invincibility_lasts_ten_seconds(arena):
    shot = "as knight cast triple_shot selupan"
    run = start(
        arena, CELL, sets=["spells.triple_shot.damage=70", "spells.triple_shot.cooldown_ms=0"]
    )
    run.play("as selupan cast selupan_invincibility", "wait 9950ms", shot, "wait 50ms", shot)
    assert [each.amount for each in run.all("damage")] == [0, 70]


def test_summon_refills_ten_coolutins_who_leave_when_he_dies(arena):
    summon = "as selupan cast selupan_summon"
    run = start(arena, field(9, S=(4, 4))).play(summon, summon)
    assert len({each.at for each in run.all("spawned", template="coolutin")}) == 10
    assert run.one("why", about="summon").reason == "none_missing"
    run.play("gm kill coolutin_1", "gm kill coolutin_7", summon)
    assert len(run.all("spawned", template="coolutin")) == 12
    run.play("gm kill selupan", "wait 10s")
    assert list(run.view.actors) == ["selupan"]


def test_summons_need_free_ground_that_he_is_joined_to(arena):
    run = start(arena, "..#.S.s").play("as selupan cast selupan_summon")
    assert {each.at for each in run.all("spawned", template="coolutin")} == {(3, 0), (5, 0)}
    assert run.one("why", about="summon").reason == "no_room"


def test_he_teleports_three_to_six_fields_diagonally_onto_walkable_ground(arena):
    run = start(arena, field(12, S=(4, 4), wall=(8, 8)))
    run.play(*["gm place selupan 4 4", "as selupan cast selupan_teleport"] * 80)
    ends = {each.to for each in run.all("teleported")} - {(4, 4)}
    assert ends == {(7, 7), (9, 9), (10, 10), (1, 1), (0, 0), (7, 1), (8, 0), (1, 7), (0, 8)}


def test_with_nowhere_to_teleport_he_says_so(arena):
    run = start(arena, CELL).play("as selupan cast selupan_teleport")
    assert run.one("why", about="teleport").reason == "no_room"


def test_he_never_walks_or_swings(arena):
    run = start(arena, field(9, S=(4, 4), k=(5, 4)), selupan=AWAKE).play("wait 30s")
    assert run.all("damage", target="knight")
    assert not run.all("moved") + run.all("swung")


def test_settings_reach_the_spells_and_follow_gm_config(arena):
    run = start(arena, "S....k" + "." * 9, sets=["raklion.fall_push_distance=7"]).play(FALL)
    assert not run.all("pushed")
    run.play("gm config raklion.fall_radius=6", FALL, "expect pushed end=[12,0]")
    run.play("expect area_hit reach2=35", "expect visual kind=ring radius_fields=6")
    run.play("gm config raklion.fully_pushed_classes=[] raklion.limited_push_distance=1")
    run.play("as selupan cast ice_strike knight", "expect pushed end=[13,0]")


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("raklion.fall_radios=3", "did you mean 'fall_radius'"),
        ("raklion.hatchery_map=arenna", "did you mean 'arena'"),
        ("raklion.skills.poisn.weight=1", "did you mean 'poison'"),
        ("raklion.first_state=battle", "there is no map 'hatchery'"),
        ("raklion.teleport_distance=[6,3]", "the least comes first"),
    ],
)
def test_a_bad_setting_is_named(arena, setting, words):
    with pytest.raises(BadInput, match=words):
        start(arena, CELL, sets=[setting])


def test_the_plugin_without_its_pack_says_what_to_include(arena):
    with pytest.raises(BadInput, match="pack:raklion"):
        arena("a", 'plugins = ["raklion"]')


def test_an_area_explains_every_living_player_on_the_map_but_no_distant_body(arena):
    run = start(arena, "S" + "." * 100 + "ab").play("gm kill b", FALL)
    why = run.one("why", about="area")
    assert (why.subject, why.reason) == ("a", "out_of_radius")
