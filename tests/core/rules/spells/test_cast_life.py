"""From the press to the landing: the aim, the price, the reach of bodies, and what is said."""

import pytest

from tests.core.rules.yard import amounts, bearers, enlarge, failures, times

X = "[spells.x]\n"
NEXT = f"{X}next_swing = true\ndamage = 1\n"
SLACK = "[rules.range]\nlanding_slack_pct = 20\n"


def apart(yards):
    return "H" + "." * (yards - 1) + "a"


def reason(run):
    return next((reason for reason, _ in failures(run.play("as mob cast x a"))), None)


@pytest.mark.parametrize("line", ["as mob attack a", "gm threat mob a"])
def test_with_no_target_it_is_cast_on_whom_the_caster_attacks_or_fights(yard, line):
    assert yard(apart(9), "", line, "as mob cast zap").one("cast_went").target == "a"


@pytest.mark.parametrize(("aim", "target"), [("a", "a"), ("1 0", None)])
def test_a_refusal_names_its_target_if_that_is_an_actor(yard, aim, target):
    run = yard("Ha", "", "gm aura mob stun", f"as mob cast zap {aim}")
    assert run.one("cast_failed").target == target


@pytest.mark.parametrize(("target", "self_only"), [("self", True), ("friend", False)])
def test_a_start_says_whether_the_spell_is_only_for_its_caster(yard, target, self_only):
    run = yard("a", f'{X}target = "{target}"', "as a cast x")
    assert run.one("cast_started").self_only is self_only


@pytest.mark.parametrize(("keys", "channel_ms"), [("", 500), ("repeat_ms = 500", 0)])
def test_a_start_gives_the_length_of_the_channel_and_shots_have_none(yard, keys, channel_ms):
    run = yard("Ha", f"{X}channel_ms = 500\n{keys}", "as mob cast x a")
    assert run.one("cast_started").channel_ms == channel_ms


def test_a_cast_ends_an_aura_that_casting_ends_as_it_starts(yard):
    run = yard("Ha", '[auras.glow]\nends_on = ["cast"]', "gm aura mob glow", "as mob cast slow a")
    assert bearers(run) == []


def test_the_dead_begin_no_cast_that_takes_time(yard):
    toml = f'{X}usable_while = ["dead"]\ncast_ms = 500'
    assert yard("Ha", toml, "gm kill mob", "as mob cast x a").all("cast_started") == []


def test_a_share_of_mana_is_paid_with_no_flat_cost(yard):
    assert yard("Ha", f"{X}mana_pct = 10", "as mob cast x a").actor("mob").mana == 450


def test_a_group_with_no_cooldown_of_its_own_does_not_end_the_groups_wait(yard):
    toml = f'{X}cooldown_group = "g"\ngroup_cooldown_ms = 1000\n[spells.y]\ncooldown_group = "g"\n'
    toml += "[spells.z]\ngroup_cooldown_ms = 1000"
    run = yard(
        "Ha", toml, "as mob cast z a", "as mob cast zap a", "as mob cast x a", "as mob cast y a"
    )
    assert [each.spell for each in run.all("cast_failed")] == ["y"]


def test_a_spells_own_cooldown_counts_beside_another_spells_group(yard):
    toml = f'{X}cooldown_ms = 1000\n[spells.y]\ncooldown_group = "g"\ngroup_cooldown_ms = 1000'
    run = yard("Ha", toml, "as mob cast y a", "as mob cast x a", "as mob cast x a")
    assert run.one("cast_failed").reason == "not_ready"


@pytest.mark.parametrize(
    ("own_ms", "words"), [(1000, " of cooldown left"), (950, " of global cooldown left")]
)
def test_the_global_cooldown_is_blamed_only_when_it_is_the_longer(yard, own_ms, words):
    run = yard("Ha", f"{X}gcd_ms = 1000\ncooldown_ms = {own_ms}", *["as a cast x mob"] * 2)
    assert run.one("cast_failed").detail.endswith(words)


def test_a_caster_who_has_become_unfit_fails_at_the_landing_and_says_how(yard):
    toml = f'{X}cast_ms = 500\ncaster_needs.no_aura = "glow"'
    run = yard("Ha", toml, "as mob cast x a", "gm aura mob glow", "wait 500ms")
    assert failures(run) == [("caster_unfit", "Mob has glow")]


@pytest.mark.parametrize(
    ("lines", "failure"),
    [
        ("gm terrain arena 1 0 1 0 safezone", ("bad_target", "A is in a safezone")),
        ("gm terrain arena 0 0 0 0 safezone", ("bad_target", "Mob is in a safezone")),
        ("gm terrain arena 0 0 0 0 safezone\ngm set a team=enemy", ("bad_target", "A")),
        ("gm kill a", ("target_dead", "A")),
        ("as mob cast slow a", ("in_progress", "Slow")),
        ("as mob cast beam a\ngm aura mob hush", ("silenced", "")),
    ],
)
def test_the_words_of_a_refusal(yard, lines, failure):
    toml = "[auras.hush]\nsilences = true\nparts.more.speed_pct = 1\n"
    toml += '[spells.beam]\nchannel_ms = 1000\nprevented_by = "nothing"'
    assert failures(yard("Ha", toml, lines, "as mob cast zap a")) == [failure]


@pytest.mark.parametrize("strict", ["true", "false"])
def test_only_a_trap_under_strict_aim_may_harm_anyone(yard, strict):
    run = yard("HFO", f"[rules.spells]\nstrict_aim = {strict}", "as mob cast zap friend")
    run.play("as thing cast zap friend")
    assert [each.caster for each in run.all("cast_went")] == ["thing"] * (strict == "true")


def test_a_dispel_beside_another_effect_goes_with_nothing_to_take(yard):
    toml = f'{X}effects.y.dispel.tags = ["magic"]\neffects.z.damage = 1'
    assert amounts(yard("Ha", toml, "as mob cast x a")) == [("a", 1)]


def test_the_slack_of_a_landing_does_not_count_at_the_press(yard):
    assert reason(yard(apart(11), f"{SLACK}{X}range_yards = 10")) == "out_of_range"


def test_a_diagonal_neighbour_is_always_in_range(yard):
    assert reason(yard("H. .a", f"{X}range_yards = 0")) is None


@pytest.mark.parametrize(
    ("keys", "within", "beyond", "refusal"),
    [
        # The bodies add 3 yards, of which a swing gains all but two thirds of a yard.
        ("range_yards = 10", 13, 14, "out_of_range"),
        ('range_yards = 10\nrange_kind = "melee"', 13, 14, "out_of_range"),
        ("min_range_yards = 5", 8, 7, "too_close"),
        ('range_kind = "ranged"', 8, 7, "too_close"),
    ],
)
def test_both_bodies_move_a_spells_limits_out(yard, keys, within, beyond, refusal):
    runs = (enlarge(yard(apart(each), X + keys), mob=1, a=2) for each in (within, beyond))
    assert [reason(run) for run in runs] == [None, refusal]


def test_a_spell_in_place_of_a_swing_goes_in_passing_and_outwaits_an_instant(yard):
    run = yard("Ha", NEXT, "as mob cast x a", "as mob cast zap a", "as mob attack a")
    assert run.one("cast_went", spell="x").in_passing


def test_a_spell_that_fails_on_its_swing_had_not_started(yard):
    run = yard("Ha", f"{NEXT}mana = 1", "as mob cast x a", "gm set mob mana=0", "as mob attack a")
    assert run.one("cast_failed").started is False


@pytest.mark.parametrize(
    ("late", "cast_ms", "swing_ms"),
    [("false", 500, 2600), ("true", 500, 2550), ("true", 0, 2100)],
)
def test_a_swing_waits_afresh_from_the_go_and_on_a_server_from_the_tick_before_a_landing(
    yard, late, cast_ms, swing_ms
):
    toml = f"[rules.spells]\nlate_start = {late}\n{X}resets_swing = true\ncast_ms = {cast_ms}"
    run = yard("Ha", toml, "as mob attack a", "wait 100ms", "as mob cast x a", "wait 3s")
    assert times(run, "swung") == [0, swing_ms]
