"""The reach of a swing, what holds one back, and the clocks of both hands."""

import pytest

from tests.core.rules.yard import times, whys

OFF_HAND = "[actors.mob]\noffhand_damage = 5\n"


@pytest.mark.parametrize(
    ("picture", "toml", "reaches"),
    [
        ("... H.. ..a", "[rules]\nmelee_yards = 0", False),
        ("... H.. .a.", "[rules]\nmelee_yards = 0", True),
        (". . . . H . . . . a", "", True),
        (". . . . H . . . . . a", "", False),
    ],
)
def test_a_swing_reaches_5_yards_and_always_a_neighbouring_field(yard, picture, toml, reaches):
    assert bool(yard(picture, toml, "as mob attack a").all("swung")) is reaches


@pytest.mark.parametrize(
    ("keys", "x"), [("attack_range_fields = 3", 6), ("attack_range_fields = 0", 8)]
)
def test_a_creature_closes_to_its_own_range_or_to_a_neighbouring_field(yard, keys, x):
    run = yard("W........a", f"[actors.wolf]\n{keys}", "gm threat wolf a", "wait 2s")
    assert run.actor("wolf").at == (x, 0)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("as mob cast slow a", "in_progress"),
        ("gm terrain arena 1 0 1 0 wall", "no_sight"),
        ("gm set mob attack_damage=[0,0]", "no_attack"),
    ],
)
def test_a_swing_that_is_held_back_says_why(yard, line, reason):
    run = yard("H.a", "", line, "as mob attack a")
    assert (whys(run), run.all("swung")) == ([("a", reason)], [])


def test_a_weapon_that_may_roll_0_still_swings(yard):
    assert times(
        yard("Ha", "[actors.mob]\nattack_damage = [0, 1]", "as mob attack a"), "swung"
    ) == [0]


@pytest.mark.parametrize("line", ["gm place a 1 0 far", "gm set a team=enemy"])
def test_nobody_attacks_across_maps_or_a_friend(yard, line):
    assert yard("Ha", "", line, "as mob attack a").one("refused").reason == "bad_target"


def test_attacking_the_same_target_again_changes_nothing(yard):
    assert times(yard("Ha", "", *["as mob attack a"] * 2), "targeted") == [0]


@pytest.mark.parametrize("line", ["gm kill a", "gm despawn a", "gm place a 1 0 far"])
def test_one_who_goes_ends_only_the_swings_and_channels_that_are_aimed_at_it(yard, line):
    lines = "as mob attack a", "as mob cast x a", "as b attack mob", line
    run = yard("Hab", "[spells.x]\nchannel_ms = 5000", *lines)
    assert (run.actor("mob").target, run.actor("mob").cast, run.actor("b").target) == (
        None,
        None,
        "mob",
    )


def test_the_hands_keep_their_own_clocks_when_haste_sets_in(yard):
    lines = "as mob attack a", "wait 1500ms", "gm aura mob glow", "wait 2200ms"
    run = yard("Ha", f"{OFF_HAND}[auras.glow]\nswing_haste_pct = 300", *lines)
    assert times(run, "swung", hand="main") == [0, 2000, 2500, 3000, 3500]
    assert times(run, "swung", hand="off") == [1000, 3250]


def test_a_spell_that_resets_the_swing_resets_both_hands(yard):
    lines = "as mob attack a", "wait 500ms", "as mob cast x a", "wait 3s"
    run = yard("Ha", f"{OFF_HAND}[spells.x]\nresets_swing = true", *lines)
    assert times(run, "swung", hand="main") == [0, 2500]
    assert times(run, "swung", hand="off") == [3500]
