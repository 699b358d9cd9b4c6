from decimal import Decimal

import pytest

BOLT = ("as hamhock cast chain_lightning a", "wait 2s")


def hits(run):
    return [(each.target, each.amount) for each in run.all("damage", spell="chain_lightning")]


def spared(run):
    return {each.subject: each.reason for each in run.all("why", about="chain")}


def row(**xs):
    """One row of the map, with each letter at its x."""
    fields = ["."] * (max(xs.values()) + 8)
    for letter, x in xs.items():
        fields[x] = letter
    return "".join(fields)


@pytest.mark.parametrize(
    ("layers", "amounts"), [((), [1350, 810, 486]), (("pack:epoch",), [1350, 945, 661])]
)
def test_three_dummies_in_a_row_take_the_profiles_amounts(arena, layers, amounts):
    run = arena("H.a.b.c", layers=layers).play(*BOLT)
    assert hits(run) == list(zip("abc", amounts, strict=True))


def test_hops_name_their_origin_and_exact_factor(arena):
    run = arena("H.a.b.c").play(*BOLT)
    assert [(e.hop, e.origin, e.target, e.factor, e.ms) for e in run.all("chain_hop")] == [
        (0, "hamhock", "a", 1, 2000),
        (1, "a", "b", Decimal("0.6"), 2000),
        (2, "b", "c", Decimal("0.36"), 2000),
    ]
    assert run.one("cast_went").hits == ("a", "b", "c")


def test_a_spell_without_a_chain_table_does_not_chain(arena):
    run = arena("H.a.b.c", 'remove = ["spells.chain_lightning.chain"]').play(*BOLT)
    assert hits(run) == [("a", 1350)]
    assert run.all("chain_hop") == []


def test_rule_1_the_primary_is_the_victim_when_the_cast_began(arena):
    run = arena(row(H=0, a=2, b=20), sets=["actors.hamhock.ai=creature"])
    run.play("gm threat hamhock a", "wait for cast_started", "gm threat hamhock b", "wait 2s")
    assert run.actor("hamhock").target == "b"
    assert hits(run) == [("a", 1350)]


@pytest.mark.parametrize(
    ("picture", "reason"), [(row(H=0, a=31), "out_of_range"), ("H#a", "no_sight")]
)
def test_rule_1_range_and_sight_are_checked_at_the_start(arena, picture, reason):
    run = arena(picture).play(*BOLT)
    assert run.one("cast_failed").reason == reason
    assert run.all("cast_started") == []


def test_rule_1_the_range_is_inclusive(arena):
    assert hits(arena(row(H=0, a=30)).play(*BOLT)) == [("a", 1350)]


@pytest.mark.parametrize(
    ("staging", "reason"),
    [
        ("gm place a 31 0", "out_of_range"),
        ("gm place a 0 2", "no_sight"),
        ("gm kill a", "target_dead"),
    ],
)
def test_rule_1_a_primary_lost_by_the_landing_ends_the_attack(arena, staging, reason):
    picture = "\n".join([row(H=0, a=2, b=3).ljust(33, "."), "#" * 33, "." * 33])
    run = arena(picture).play(BOLT[0], staging, "wait 2s")
    assert (run.one("cast_failed").reason, run.one("cast_failed").ms) == (reason, 2000)
    assert hits(run) == []


def test_rule_2_targets_counts_the_primary(arena):
    run = arena("H.abcd").play(*BOLT)
    assert [target for target, _ in hits(run)] == ["a", "b", "c"]
    assert spared(run) == {"d": "not_nearest"}


def test_rule_3_the_pool_is_jump_times_targets_around_the_primary(arena):
    run = arena(row(H=0, a=2, b=32, c=33)).play(*BOLT)
    assert spared(run) == {"b": "out_of_jump", "c": "out_of_pool"}


def test_rule_3_npcs_are_in_the_pool_and_the_casters_friends_are_not(arena):
    toml = '[actors.b]\nteam = "enemy"\n[actors.c]\nnpc = true\n[actors.d]\nteam = "neutral"'
    run = arena("H.abdc", toml).play(*BOLT)
    assert hits(run) == [("a", 1350), ("c", 810)]
    assert spared(run) == {}


def test_rule_3_being_outside_the_casters_leash_and_range_protects_nobody(arena):
    run = arena(row(H=0, a=30, b=40, c=50), sets=["actors.hamhock.leash_yards=35"]).play(*BOLT)
    assert hits(run) == [("a", 1350), ("b", 810), ("c", 486)]


AROUND_A_CORNER = "H...a ####. ####b ####c"


def test_rule_3_being_out_of_the_casters_sight_protects_nobody(arena):
    assert hits(arena(AROUND_A_CORNER).play(*BOLT)) == [("a", 1350), ("b", 810), ("c", 486)]


def test_rule_4_each_hop_takes_the_nearest_to_the_previous_hit(arena):
    # d is nearer to the primary than c is, but c is nearer to b.
    run = arena(row(H=0, d=6, a=10, b=13, c=18)).play(*BOLT)
    assert [target for target, _ in hits(run)] == ["a", "b", "c"]


def test_rule_4_a_tie_goes_to_whoever_entered_first(arena):
    assert [target for target, _ in hits(arena("H.cab").play(*BOLT))] == ["a", "b", "c"]
    assert [target for target, _ in hits(arena("H.bac").play(*BOLT))] == ["a", "b", "c"]


def test_rule_4_the_jump_is_inclusive_and_the_chain_ends_past_it(arena):
    run = arena(row(H=0, a=1, b=11, c=22)).play(*BOLT)
    assert hits(run) == [("a", 1350), ("b", 810)]
    assert run.one("why", subject="c").detail == "11 yd from B"


def test_rule_4_the_jump_is_euclidean_in_yards(arena):
    # At 2 yd a field, (3, 4) is exactly 10 yd, and (4, 4) is 11.3.
    inside = arena("Ha.... ...... ...... ...... ....b.", yards=2).play(*BOLT)
    outside = arena("Ha.... ...... ...... ...... .....b", yards=2).play(*BOLT)
    assert (len(hits(inside)), spared(outside)) == (2, {"b": "out_of_jump"})


def test_rule_4_a_hop_needs_sight_from_the_previous_hit(arena):
    run = arena("H.a#b ..... ..... ..c.. ", sets=["spells.chain_lightning.chain.targets=2"])
    assert hits(run.play(*BOLT)) == [("a", 1350), ("c", 810)]
    assert spared(run) == {"b": "no_sight"}


def test_rule_4_nobody_is_hit_twice(arena):
    assert hits(arena("H.ab").play(*BOLT)) == [("a", 1350), ("b", 810)]


def test_rule_4_from_caster_measures_pool_and_hops_from_the_caster(arena):
    picture = row(d=0, b=26, H=31, c=41, a=51, e=52)
    run = arena(picture, sets=["spells.chain_lightning.chain.from_caster=true"]).play(*BOLT)
    assert hits(run) == [("a", 1350), ("b", 810), ("c", 486)]
    assert spared(run) == {"d": "out_of_pool", "e": "out_of_jump"}


def test_rule_5_killing_the_primary_does_not_stop_the_chain(arena):
    run = arena("H.a.b.c", sets=["actors.a.health=1"]).play(*BOLT)
    assert run.one("died").actor == "a"
    assert hits(run) == [("a", 1350), ("b", 810), ("c", 486)]


def test_rule_6_a_hit_is_rounded_down_once(arena):
    # 14 × 1.35 = 18.9, so × 0.6 = 11.34; rounding the base first would give 10.
    run = arena("H.abc", sets=["actors.hamhock.attack_damage=14"]).play(*BOLT)
    assert hits(run) == [("a", 18), ("b", 11), ("c", 6)]


def test_rule_6_the_base_is_one_roll_for_the_whole_chain(arena):
    sets = ["actors.hamhock.attack_damage=[1, 9000]", "spells.chain_lightning.chain.factor=1"]
    amounts = [amount for _, amount in hits(arena("H.abc", sets=sets).play(*BOLT))]
    assert amounts == [amounts[0]] * 3


def test_rule_6_each_target_has_its_own_defence_flat_or_derived(arena):
    # A rating of 50 against level 25 cuts 75% × 50 / 125 = 30%. Armor does nothing to nature.
    sets = ["actors.a.armor_pct=90", "actors.b.resist_pct.nature=25", "actors.c.npc=true"]
    run = arena("H.abc", "[actors.c]\nresistance = { nature = 50 }", sets=sets).play(*BOLT)
    assert hits(run) == [("a", 1350), ("b", 607), ("c", 340)]
    assert run.actor("b").health == 100_000 - 607


def test_each_candidate_left_out_gets_the_first_reason_that_applies(arena):
    picture = [row(H=0, a=2, b=3, c=4, d=5, e=7, f=20, g=40), "#" * 48, row(i=4).ljust(48, ".")]
    run = arena("\n".join(picture)).play("gm kill d", *BOLT)
    assert [(e.subject, e.reason, e.detail) for e in run.all("why")] == [
        ("d", "dead", "2 yd from B"),
        ("e", "not_nearest", "4 yd from B"),
        ("f", "out_of_jump", "17 yd from B"),
        ("g", "out_of_pool", "38 yd from A"),
        ("i", "no_sight", "2.2 yd from B"),
    ]


def test_chain_heal_jumps_to_whoever_misses_the_most_health(arena):
    run = arena(row(a=0, b=1, c=2, d=3, e=13), sets=["spells.chain_heal.heal=400"])
    run.play("gm hit b 1000", "gm hit d 2000", "gm hit e 3000", "as a cast chain_heal b", "wait 3s")
    assert [(e.target, e.amount, e.ms) for e in run.all("heal")] == [
        ("b", 400, 2500),
        ("e", 200, 2500),
        ("d", 100, 2500),
    ]


def test_chain_heal_passes_over_the_healthy_and_those_past_its_jump(arena):
    run = arena(row(a=0, b=1, c=14)).play("gm hit c 9", "as a cast chain_heal b", "wait 3s")
    assert [each.target for each in run.all("heal")] == ["b"]
    assert spared(run) == {"a": "full_health", "c": "out_of_jump"}


class TestAzerothCore:
    @pytest.fixture
    def core(self, arena):
        return lambda picture, **more: arena(picture, layers=["pack:azerothcore"], **more)

    @pytest.mark.parametrize(("x", "targets"), [(13, 2), (14, 1)])
    def test_a_hop_is_under_the_jump_plus_both_reaches(self, core, x, targets):
        assert len(hits(core(row(H=0, a=1, b=x)).play(*BOLT))) == targets

    @pytest.mark.parametrize(("x", "left_out"), [(43, {}), (44, {"c": "out_of_pool"})])
    def test_the_pool_is_under_two_jumps_plus_one_reach(self, core, x, left_out):
        # Half a yard a field: c is 21 or 21.5 yd from the primary.
        assert spared(core(row(H=0, a=1, b=22, c=x), yards=0.5).play(*BOLT)) == left_out

    @pytest.mark.parametrize(("x", "starts"), [(32, 1), (33, 0)])
    def test_the_range_is_under_30_plus_both_reaches(self, core, x, starts):
        assert len(core(row(H=0, a=x)).play(*BOLT).all("cast_started")) == starts

    @pytest.mark.parametrize(("x", "lands"), [(35, 1), (36, 0)])
    def test_the_range_is_3_yards_longer_at_the_landing(self, core, x, lands):
        run = core(row(H=0, a=32)).play(BOLT[0], f"gm place a {x} 0", "wait 2s")
        assert len(hits(run)) == lands

    def test_an_unseen_pick_takes_nothing_but_uses_its_hop_and_anchors_the_next(self, core):
        # Hamhock cannot see b. c is in his sight, but only b's hop reaches it.
        picture = "H........a .########. .........b c........."
        run = core(picture + " d.........", yards=1.25).play(*BOLT)
        assert [(e.origin, e.target) for e in run.all("chain_hop")][1:] == [("a", "b"), ("b", "c")]
        assert [target for target, _ in hits(run)] == ["a", "c"]
        assert spared(run) == {"b": "no_sight", "d": "not_nearest"}

    def test_decay_advances_only_after_a_hit_that_landed(self, core, arena):
        sets = ["actors.b.miss_pct=100"]
        assert hits(core("H.abc", sets=sets).play(*BOLT)) == [("a", 1350), ("c", 810)]
        assert hits(arena("H.abc", sets=sets).play(*BOLT)) == [("a", 1350), ("c", 486)]

    def test_rounding_is_float32_truncated(self, core, arena):
        spell = "spells.chain_lightning"
        sets = ["actors.hamhock.attack_damage=100", f"{spell}.weapon_factor=1"]
        sets.append(f"{spell}.chain.factor=0.7")
        assert [n for _, n in hits(core("H.abc", sets=sets).play(*BOLT))] == [100, 70, 48]
        assert [n for _, n in hits(arena("H.abc", sets=sets).play(*BOLT))] == [100, 70, 49]
