"""Four real update files, each played alone, with a script for what it meant to change."""

import os
from pathlib import Path

import pytest

import drypull

UPDATES = Path(os.environ.get("DRYPULL_SAMPLES", "")) / "azerothcore" / "updates"
pytestmark = pytest.mark.skipif(not UPDATES.is_dir(), reason="DRYPULL_SAMPLES is not set")


def play(name, script, **keys):
    sets = [f"azerothcore.{key}={value}" for key, value in keys.items()]
    return drypull.start(UPDATES / name, sets=sets).play(script)


@pytest.mark.parametrize(("mode", "shield", "other"), [(0, 51776, 59025), (1, 59025, 51776)])
def test_an_elementalist_keeps_up_the_shield_of_its_difficulty(mode, shield, other):
    script = f"""
        wait 2s
        expect 1 cast_went caster=creature_27962 spell=spell_{shield}
        gm threat creature_27962 hero
        wait 4900ms
        expect no cast_went spell=spell_51475
        wait for cast_went spell=spell_51475 within 4500ms
        expect no cast_went spell=spell_{other}
    """
    play("2025_10_26_01.sql", script, creature=27962, difficulty=mode)


@pytest.mark.parametrize(("mode", "escape"), [(0, "row=7 action=122"), (1, "row=6 action=11")])
def test_a_skycaller_shoots_from_range_and_gets_away_from_melee(mode, escape):
    script = f"""
        gm threat creature_28580 hero
        wait 10s
        expect row_fired row={mode}
        expect actor creature_28580 at=[50,50]
        expect no row_fired {escape}
        gm place hero 49 50
        wait for row_fired {escape} within 9s
    """
    play("2025_10_29_02.sql", script, difficulty=mode)


def test_a_summoned_guardian_runs_in_and_a_darter_jumps_from_over_50_yards():
    run = play("2025_11_03_00.sql", "gm event creature_29216 just_summoned", creature=29216)
    run.play("gm despawn hero", "wait 5s")
    # The stage puts it at 50,50, which is 3 yd south and 8 yd west of (551, 274).
    assert run.view.actors["creature_29216"].at == (54, 48)
    script = """
        gm spawn creature_29213 88 80
        wait 1s
        expect row_fired actor=creature_29213_1 action=97
    """
    play("2025_11_03_00.sql", "gm place hero 48 80", creature=29213).play(script)


def test_a_watchers_group_comes_when_one_is_pulled_and_the_next_group_does_not():
    script = """
        gm threat creature_28732 hero
        wait 5s
        expect actor creature_28730 in_combat=true
        expect actor creature_28734_guid_12764 in_combat=true
        expect actor creature_28729 in_combat=false
        expect actor creature_28732_guid_12766 in_combat=false
    """
    play("2025_11_18_00.sql", script)
