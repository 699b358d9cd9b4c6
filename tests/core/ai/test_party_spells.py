"""Which of its spells party AI casts, and from where. `F` has `x` and `y`, and `H` is its foe."""

import pytest

MEMBER = 'template = "dummy"\nspells = ["x", "y"]\nmax_health = 100\nmax_mana = 100\n'
HERO = 'template = "dummy"\nmax_health = 100'
NEVER = "mana = 999"
HEAL = 'target = "friend"\nheal = 1\n'
FAR = "PF" + "." * 18 + "H"
"""The foe is 19 yards from `F`."""


@pytest.fixture
def fight(arena):
    def start(x, *lines, y=NEVER, picture="PFH", ai="damage", toml="", pulled=True):
        cast = {
            "H": ("mob", 'ai = "none"\nmax_health = 9999'),
            "P": ("hero", HERO),
            "Q": ("squire", HERO),
            "F": ("member", f'{MEMBER}ai = "{ai}"'),
        }
        toml = f"[auras.glow]\n{toml}\n[spells.x]\n{x}\n[spells.y]\n{y}"
        run = arena(picture, toml, cast=cast, include=(), player="hero")
        pull = ("gm threat mob hero", "gm threat mob member") if pulled else ()
        return run.play(*pull, *lines)

    return start


@pytest.fixture
def ward(fight):
    """`F` is a healer, and nobody fights."""

    def start(x, *lines, picture="PFQ", **more):
        return fight(x, *lines, picture=picture, ai="healer", pulled=False, **more)

    return start


def begun(run, wait="500ms"):
    return [each.spell for each in run.play(f"wait {wait}").all("cast_started", caster="member")]


def patients(run):
    return [each.target for each in run.play("wait 500ms").all("cast_started")]


def test_it_casts_only_the_first_spell_that_will_do_on_each_turn(fight):
    run = fight("damage = 1\ngcd = false", y="damage = 1\ngcd = false")
    assert begun(run) == ["x", "x"]


@pytest.mark.parametrize(
    "first",
    [
        "damage = 1\nmana = 101",
        "damage = 1\nmin_range_yards = 5",
        "damage = 1\nusable_in_combat = false",
        'target = "friend"\nheal = 1',
        "interrupt = true",
        "taunt = true",
    ],
)
def test_it_passes_over_a_spell_that_would_fail_or_be_wasted(fight, first):
    run = fight(first, y="damage = 1")
    assert (begun(run), run.all("cast_failed")) == (["y"], [])


def test_it_goes_on_to_its_next_spell_while_the_first_cools_down(fight):
    assert begun(fight("damage = 1\ncooldown_ms = 9000", y="damage = 1"), "2s") == ["x", "y"]


@pytest.mark.parametrize("slow", ["cast_ms = 500", "channel_ms = 500", "repeat_ms = 500"])
def test_on_its_way_in_it_casts_only_instants(fight, slow):
    run = fight(f"damage = 1\n{slow}", y="damage = 1", picture=FAR, ai="tank")
    assert begun(run) == ["y"]


def test_it_casts_from_exactly_a_spells_range(fight):
    run = fight("damage = 1\nrange_yards = 19", picture=FAR)
    assert (begun(run), run.all("moved")) == (["x"], [])


def test_a_buff_does_not_wait_for_its_target_to_be_in_range(fight):
    run = fight('target = "self"\nrange_yards = 0\naura = "glow"', picture=FAR)
    assert begun(run) == ["x"]


def test_a_buff_waits_until_its_caster_is_in_the_fight(fight):
    run = fight('target = "self"\naura = "glow"', "gm threat mob hero", pulled=False)
    assert begun(run) == []
    assert begun(run.play("gm threat mob member")) == ["x"]


@pytest.mark.parametrize(
    ("x", "y", "yards"),
    [
        ("range_yards = 8", "range_yards = 12", 8),
        ("range_yards = 12", "range_yards = 8", 8),
        ("range_yards = 12", 'range_yards = 8\ntarget = "ground"', 8),
        ("range_yards = 12", 'range_yards = 8\ntarget = "friend"', 12),
        ("range_yards = 12", "range_yards = 8\nmana_pct = 101", 12),
    ],
)
def test_it_comes_within_its_shortest_attack(fight, x, y, yards):
    assert fight(x, "wait 2500ms", y=y, picture=FAR).actor("member").at == (20 - yards, 0)


@pytest.mark.parametrize("cost", ["mana = 100", "mana_pct = 100"])
def test_it_walks_into_melee_once_its_mana_is_spent(fight, cost):
    run = fight(f"damage = 1\n{cost}", "wait 4500ms", y='target = "friend"', picture=FAR)
    assert run.actor("member").at == (20 - 5, 0)


def test_it_does_not_cut_its_own_channel_short(fight):
    run = fight("damage = 1\nchannel_ms = 2000\ngcd = false")
    assert begun(run, "2s") == ["x"]


def test_it_starts_its_shots_once(fight):
    assert begun(fight("damage = 1\nrepeat_ms = 500\ngcd = false"), "1s") == ["x"]


def test_a_weapon_strike_is_worth_casting_though_its_aura_is_on(fight):
    assert begun(fight('weapon_factor = 1\naura = "glow"', "gm aura mob glow")) == ["x"]


@pytest.mark.parametrize(("victim", "casts"), [("hero", ["x"]), ("member", [])])
def test_even_a_damage_dealer_taunts_only_what_attacks_someone_else(fight, victim, casts):
    assert begun(fight("taunt = true", f"as mob attack {victim}")) == casts


@pytest.mark.parametrize("picture", ["PFH", "HFP"])
def test_a_cone_counts_as_opening_towards_its_target(fight, picture):
    cone = 'area = { shape = "cone", radius_yards = 3, around = "caster" }\ndamage = 1'
    assert begun(fight(cone, picture=picture)) == ["x"]


@pytest.mark.parametrize(
    ("ai", "cost", "mana", "casts"),
    [
        ("healer", 1, 80, ["x"]),
        ("healer", 1, 79, []),
        ("healer", 0, 0, ["x"]),
        ("damage", 1, 1, ["x"]),
    ],
)
def test_only_a_healer_keeps_80_percent_of_its_mana_in_reserve(fight, ai, cost, mana, casts):
    run = fight(f"damage = 1\nmana = {cost}", f"gm set member mana={mana}", ai=ai)
    assert begun(run) == casts


def test_only_a_healer_heals_others(fight):
    assert begun(fight(HEAL, "gm hit hero 50")) == []


def test_a_healer_does_not_attack_on_a_turn_on_which_it_heals(fight):
    run = fight(f"{HEAL}gcd = false", "gm hit hero 50", y="damage = 1\ngcd = false", ai="healer")
    assert begun(run) == ["x", "x"]


def test_a_healer_attacks_while_its_heal_cools_down(fight):
    run = fight(f"{HEAL}cooldown_ms = 9000", "gm hit hero 50", y="damage = 1", ai="healer")
    assert begun(run, "2s") == ["x", "y"]


@pytest.mark.parametrize("line", ["gm kill squire", "gm hit squire 90\ngm set squire object=true"])
def test_a_healer_passes_over_the_dead_and_objects(ward, line):
    assert patients(ward(HEAL, "gm hit hero 50", line)) == ["hero"]


def test_a_healer_tells_shares_apart_to_a_thousandth(ward):
    run = ward(HEAL, "gm set squire max_health=1000", "gm set squire health=499", "gm hit hero 50")
    assert patients(run) == ["squire"]


@pytest.mark.parametrize(
    "first",
    [
        f"{HEAL}mana = 101",
        f'{HEAL}aura = "glow"',
        f"{HEAL}area.radius_yards = 5",
        f"{HEAL}target_needs.npc = true",
        'target = "any"\ndamage = 1',
    ],
)
def test_a_healer_goes_on_to_the_next_heal_when_one_does_not_suit(ward, first):
    assert begun(ward(first, "gm hit hero 50", "gm aura hero glow", y=HEAL)) == ["y"]


def test_a_healer_does_not_walk_up_for_a_heal_that_it_cannot_pay_for(ward):
    run = ward(f"{HEAL}range_yards = 2\nmana = 101", "gm hit hero 50", "wait 1s", picture="P....F")
    assert run.all("moved") == []


def test_a_healer_that_cannot_get_to_its_patient_fights_on(fight):
    run = fight(
        f"{HEAL}range_yards = 2", "gm hit hero 50", y="damage = 1", picture="P~..FH", ai="healer"
    )
    assert begun(run) == ["y"]


@pytest.mark.parametrize("keys", ["cast_ms = 2000", "channel_ms = 2000"])
def test_a_healer_stands_still_for_a_slow_heal(ward, keys):
    run = ward(f"{HEAL}{keys}", "gm place hero 20 0", "wait 600ms", picture="PF" + "." * 19)
    run.play("gm hit hero 50", "wait for cast_started", "mark", "wait 1s", "expect no moved")
    assert run.actor("member").cast is not None


def test_it_casts_again_on_the_very_tick_that_the_global_cooldown_ends(fight):
    first, second = fight("damage = 1", "wait 2s").all("cast_started")
    assert second.ms - first.ms == 1500


def test_on_the_move_it_goes_on_deciding_during_the_global_cooldown(fight):
    run = fight(
        "damage = 1", y="damage = 1\ngcd = false\ncooldown_ms = 9000", picture=FAR, ai="tank"
    )
    assert begun(run) == ["x", "y"]


def test_a_healers_reserve_is_exact_for_a_large_pool(fight):
    run = fight("damage = 1\nmana = 1", "gm set member max_mana=1000 mana=799", ai="healer")
    assert begun(run) == []


def test_it_heals_itself_from_just_under_70_percent_of_a_large_pool(fight):
    run = fight('target = "self"\nheal = 1', "gm set member max_health=1000 health=699")
    assert begun(run) == ["x"]


@pytest.mark.parametrize("keys", ['target = "self"', 'area.around = "caster"'])
def test_an_area_that_is_centred_on_itself_waits_for_its_target(fight, keys):
    run = fight(f"damage = 1\narea.radius_yards = 2\n{keys}", picture="PF...H")
    assert begun(run) == []
