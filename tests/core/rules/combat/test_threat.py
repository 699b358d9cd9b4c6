"""Threat lists, taunts, and the end of a fight."""

import pytest

from tests.core.rules.yard import EVADING, fighters, threat, times

TAUNT = '[spells.x]\naura = "glow"\n[auras.glow]\ntaunts = true\ncasters = "separate"\n'


def test_the_top_of_the_list_is_one_more_than_the_highest(yard):
    run = yard("Hab", "", "as a cast zap mob", "gm threat mob b")
    assert threat(run, "mob") == {"a": 10, "b": 11}
    assert threat(yard("Ha", "", "gm threat mob a"), "mob") == {"a": 1}


def test_a_creature_begins_with_whoever_has_the_most_threat(yard):
    run = yard("Wab", "", "as a cast zap wolf", *["as b cast zap wolf"] * 2, "wait 250ms")
    assert run.one("targeted").target == "b"


def test_one_at_exactly_110_percent_does_not_take_over_when_a_higher_one_shelters(yard):
    toml = "[spells.x]\ndamage = 11"
    run = yard("Wabcs", toml, "as a cast zap wolf", "wait 250ms", "as b cast x wolf")
    run.play(*["as c cast zap wolf"] * 2, "as c move 4 0", "wait 500ms")
    assert run.one("targeted").target == "a"


def test_a_safezone_elsewhere_does_not_shorten_a_creatures_memory(yard):
    toml = "[spells.x]\ndamage = 11"
    run = yard("Wabs", toml, "as a cast zap wolf", "wait 250ms", "as b cast x wolf", "wait 500ms")
    assert run.one("targeted").target == "a"


def test_a_creature_that_stands_at_its_victim_turns_when_another_passes_it(yard):
    run = yard("Wab", "", "gm threat wolf a", "wait 1s", "as b cast zap wolf", "wait 250ms")
    assert run.actor("wolf").target == "b"


def test_a_taunt_that_is_cast_again_is_the_latest(yard):
    run = yard("Wab", TAUNT, *(f"as {each} cast x wolf\nwait 500ms" for each in "aba"))
    assert [each.target for each in run.all("targeted")] == ["a", "b", "a"]


def test_a_taunt_that_does_not_restart_is_the_latest_all_the_same(yard):
    run = yard(
        "Wab", f"{TAUNT}restarts = false", *(f"as {each} cast x wolf\nwait 500ms" for each in "aba")
    )
    assert run.actor("wolf").target == "a"


def test_a_later_aura_that_is_no_taunt_does_not_turn_it(yard):
    toml = f'{TAUNT}[spells.y]\naura = "freeze"'
    run = yard("Wab", toml, "as a cast x wolf", "wait 500ms", "as b cast y wolf", "wait 500ms")
    assert run.one("targeted").target == "a"


def test_a_taunt_from_one_who_has_died_gives_way_to_the_one_before(yard):
    lines = "as a cast x wolf", "wait 100ms", "as b cast x wolf", "as c cast zap wolf", "gm kill b"
    assert yard("Wabc", TAUNT, *lines, "wait 500ms").actor("wolf").target == "a"


def test_a_creature_goes_back_to_the_highest_threat_when_a_taunt_ends(yard):
    lines = "as a cast zap wolf", "as b cast x wolf", "wait 1500ms"
    assert yard("Wab", f"{TAUNT}duration_ms = 1000", *lines).actor("wolf").target == "a"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("gm kill b", "dead"),
        ("gm kill wolf", "dead"),
        (EVADING, "evading"),
        ("gm place b 0 0 far", "bad_target"),
        ("gm set b team=enemy", "bad_target"),
    ],
)
def test_a_fight_takes_two_living_enemies_on_one_map(yard, line, reason):
    run = yard("Wab", "", line, "gm threat wolf b")
    assert (run.one("refused").reason, fighters(run)) == (reason, [])


def test_a_second_fight_has_its_own_six_quiet_seconds(yard):
    run = yard("Hab", "", "as a cast zap mob", "wait 1s", "gm kill a", "wait 2s")
    run.play("as b cast zap mob", "wait 7s")
    assert times(run, "combat_changed", actor="mob", in_combat=False) == [1000, 9000]


def test_one_hunter_among_its_foes_keeps_a_player_in_combat(yard):
    toml = "[actors.wolf]\nattack_damage = 0\n[rules.threat]\nassist_yards = 0"
    run = yard("HWab", toml, "as a cast zap mob", "gm threat wolf a", "wait 3s")
    assert fighters(run.play("as b cast zap mob", "wait 4s")) == ["mob", "wolf", "a", "b"]


def test_a_quiet_fight_ends_at_the_next_look_after_its_hunter_has_stopped(yard):
    run = yard("Wa", "[actors.wolf]\nattack_damage = 0", "gm threat wolf a", "wait 7s")
    run.play("control wolf", "wait 6s")
    assert times(run, "combat_changed", in_combat=False) == [12_000] * 2


def test_a_friends_taunt_does_not_turn_a_creature(yard):
    run = yard("WF", TAUNT, "as friend cast x wolf", sets=["spells.x.target=any"])
    assert (run.one("aura_applied").actor, run.all("targeted")) == ("wolf", [])


@pytest.mark.parametrize("line", ["gm kill b", "gm set b team=enemy"])
def test_ticks_from_one_who_can_no_longer_fight_do_not_keep_a_fight_going(yard, line):
    toml = '[spells.x]\naura = "glow"\n[auras.glow]\ndamage = 1'
    run = yard("Hab", toml, "as a cast zap mob", "as b cast x mob", line, "wait 6s")
    assert fighters(run) == []
