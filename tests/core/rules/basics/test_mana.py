"""When mana comes back. A gain is due every 2 seconds."""

import pytest

from tests.core.rules.yard import times

REGEN = "[templates]\nmob.mana_regen = 10\ndummy.mana_regen = 10\n[spells.x]\nmana = 100\n"
SERVER = "[rules.creatures]\nmana_rest_ms = 5000\nidle_mana_gains = 5\n"


def gains(run):
    return [(each.ms, each.value) for each in run.all("changed", key="mana")]


def test_one_who_starts_short_of_mana_regains_it(yard):
    assert gains(yard("a", f"{REGEN}[actors.a]\nmana = 0", "wait 2s")) == [(2000, 10)]


def test_the_rules_for_creatures_neither_rest_nor_hurry_a_player(yard):
    run = yard("Ha", SERVER + REGEN, "wait 500ms", "as a cast x mob", "gm kill mob", "wait 2s")
    assert gains(run) == [(2500, 910)]


def test_without_them_a_creatures_first_gain_is_a_whole_period_after_it_pays(yard):
    assert gains(yard("Ha", REGEN, "wait 500ms", "as mob cast x a", "wait 2s")) == [(2500, 410)]


def test_a_cast_that_costs_nothing_does_not_start_a_creatures_rest(yard):
    toml = f"{SERVER}{REGEN}[actors.mob]\nmana = 0\n[auras.glow]\ncost_pct = -100"
    assert gains(yard("Ha", toml, "gm aura mob glow", "as mob cast x a", "wait 2s")) == [(2000, 10)]


@pytest.mark.parametrize("line", ["as a cast x", "gm set a level=2"])
def test_nothing_is_announced_for_mana_that_stays_as_it_was(yard, line):
    run = yard("a", '[spells.x]\ntarget = "self"\nmana_gain = 5', line)
    assert times(run, "changed", key="mana") == []
