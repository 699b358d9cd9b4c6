"""Whom a creature chooses, and when. Worked out from the server's ThreatManager."""

import pytest

from tests.core.azerothcore.scenes import AURAS, Scene, victims
from tests.smart_arena import OGRE

SPELLS = "".join(
    f"[spells.t{n}]\nthreat = {n}\ngcd = false\n" for n in (100, 105, 110, 111, 115, 130, 131, 200)
)
JEER = (
    '[spells.jeer]\naura = "jeer"\ngcd = false\n[auras.jeer]\nduration_ms = 1300\ntaunts = true\n'
)
THIRD = '[actors.third]\ntemplate = "dummy"\nlevel = 20\nat = [39, 43]\n'
scene = Scene(toml=SPELLS + JEER + THIRD + AURAS)
EVADE = scene.order("evade")
NEAR, FAR = "gm place ally 41 43", "gm place ally 50 43"


def threat(actor, amount):
    return f"as {actor} cast t{amount} {OGRE}"


def fight(*lines):
    """An ogre on which the hero has had 100 threat since 300 ms."""
    return scene.play("gm spawn creature_1 40 43", "wait 300ms", threat("hero", 100), *lines)


@pytest.mark.parametrize(
    ("place", "amount", "victim"),
    [(NEAR, 110, "hero"), (NEAR, 111, "ally"), (FAR, 130, "hero"), (FAR, 131, "ally")],
)
def test_a_rival_needs_over_110_percent_in_melee_and_over_130_at_range(place, amount, victim):
    assert fight(place, threat("ally", amount), "wait 1s").actor(OGRE).target == victim


@pytest.mark.parametrize(("wait_ms", "ms"), [(200, 1300), (950, 1300), (1000, 2300), (2200, 3300)])
def test_the_list_is_weighed_on_each_second_since_its_first_foe(wait_ms, ms):
    run = fight(NEAR, f"wait {wait_ms}ms", threat("ally", 200), "wait 1100ms")
    assert victims(run) == [(350, "hero"), (ms, "ally")]


def test_the_second_stands_still_between_two_fights():
    run = fight(NEAR, "wait 1400ms", EVADE, "wait 1300ms", threat("hero", 100), threat("ally", 200))
    assert victims(run.play("wait 1s"))[-2:] == [(3050, "hero"), (3600, "ally")]


def test_a_rival_at_range_who_comes_into_melee_takes_over_with_no_more_threat():
    run = fight(FAR, threat("ally", 115), "wait 1500ms", NEAR, "wait 1s")
    assert victims(run) == [(350, "hero"), (2300, "ally")]


def test_one_in_melee_who_is_far_enough_ahead_wins_over_a_higher_one_at_range_who_is_not():
    run = fight(FAR, threat("ally", 130), threat("third", 115), "wait 1s")
    assert run.actor(OGRE).target == "third"


def test_it_turns_to_the_next_in_the_tick_after_its_victim_leaves():
    run = fight(NEAR, threat("ally", 105), "wait 200ms", "gm despawn hero", "wait 100ms")
    assert victims(run)[-1] == (550, "ally")


def test_another_foes_leaving_changes_neither_its_choice_nor_its_second():
    run = fight(NEAR, threat("ally", 105), threat("third", 100), "wait 1200ms", "gm despawn third")
    run.play("wait 300ms", threat("ally", 100), "wait 1s")
    assert victims(run) == [(350, "hero"), (2300, "ally")]


def test_a_second_foes_leaving_does_not_move_its_second():
    run = fight(NEAR, threat("third", 100), "wait 200ms", "gm despawn third", threat("ally", 200))
    assert victims(run.play("wait 2s")) == [(350, "hero"), (1300, "ally")]


def test_a_taunt_wins_whatever_the_threat_and_starts_the_second_again():
    # It ends before the creature's turn, so that tick is the first of the new second.
    run = fight(
        NEAR, "wait 200ms", f"as ally cast jeer {OGRE}", "wait 1400ms", threat("third", 200)
    )
    assert victims(run.play("wait 2s"))[1:] == [(550, "ally"), (1800, "hero"), (2750, "third")]


def test_a_taunter_is_attacked_even_when_a_swing_would_be_wasted():
    run = fight(NEAR, f"as ally cast jeer {OGRE}", "gm aura ally shield", "wait 1100ms")
    assert run.actor(OGRE).target == "ally"


def test_one_who_joins_the_fight_immune_comes_last_from_the_start():
    run = fight(NEAR, "gm aura ally shield", threat("ally", 200), "wait 2s")
    assert victims(run) == [(350, "hero")]


def test_a_victim_who_turns_immune_is_left_at_the_next_weighing():
    run = fight(NEAR, threat("ally", 100), "wait 1500ms", "gm aura hero shield", "wait 1s")
    assert victims(run) == [(350, "hero"), (2300, "ally")]


@pytest.mark.parametrize("aura", ["mark", "stun"])
def test_a_harmless_aura_or_a_stun_that_damage_does_not_break_shuns_nobody(aura):
    run = fight(NEAR, threat("ally", 100), f"gm aura hero {aura}", "wait 2s")
    assert victims(run) == [(350, "hero")]


def test_one_who_was_shunned_in_the_last_fight_is_not_in_the_next():
    run = fight(NEAR, "gm aura hero shield 100ms", "wait 200ms", EVADE, "wait 500ms")
    run.play(threat("ally", 100), threat("hero", 200), "wait 1100ms")
    assert run.actor(OGRE).target == "hero"


def test_a_fight_that_it_has_evaded_leaves_no_choice_behind():
    run = fight(NEAR, "wait 200ms", EVADE, "wait 500ms", threat("ally", 100), "wait 100ms")
    assert victims(run)[-1] == (1050, "ally")
