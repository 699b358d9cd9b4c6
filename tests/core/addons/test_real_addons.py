"""Real addons, unchanged. DRYPULL_ADDONS names a folder that holds their folders."""

import os
from pathlib import Path

import pytest

from tests.arena import builtin

PUSHBACK = """
target dummy_1
cast corruption dummy_1
wait 1s
expect addon_frame parent=pfPlayerCastbar text=Corruption
gm hit caster 10
wait 100ms
expect addon_frame parent=pfPlayerCastbar text~"+1.00"
"""
TARGETS_BOLT = "target apprentice\nwait for cast_started caster=apprentice\nwait 500ms\n"
OWN_CAST = "cast corruption dummy_1\nwait 1s\nexpect addon_frame text~Corruption"
SWINGS = "gm place caster 9 4\ntarget dummy_1\nattack dummy_1\nwait for swung\n"
SHOWS = {
    "pfUI": f"""{PUSHBACK}
        wait for aura_applied
        wait 2500ms
        expect addon_frame name=pfCooldownFrameText text="10"
        {SWINGS}
        wait 1s
        expect addon_frame name=pfSwingTimerMainhand kind=StatusBar""",
    "ShaguTweaks": f"""{TARGETS_BOLT}
        expect addon_frame name=ShaguTargetCastbar value=0.5 max=1.5
        expect addon_frame parent=ShaguTargetCastbar text=Frostbolt
        wait 2s
        expect no addon_frame name=ShaguTargetCastbar""",
    "SP_SwingTimer": f"""{SWINGS}
        wait 1500ms
        expect addon_frame name=SP_ST_FrameTime width=150
        wait for swung
        wait 500ms
        expect addon_frame name=SP_ST_FrameTime width=50""",
    "SuperAPI_Castlib": f"{TARGETS_BOLT}expect 1 addon_frame parent=castbar text=Frostbolt",
    "ShaguPlates": f"{TARGETS_BOLT}expect addon_frame kind=StatusBar value=0.5 max=1.5",
    "Cursive": "target dummy_1\ncast corruption dummy_1\nwait 3s\nexpect addon_frame text~Dummy",
    "oCB-SuperWoW": OWN_CAST,
    "eCastingBar": OWN_CAST,
    "CastProgress": OWN_CAST,
    "CEnemyCastBar": f"{TARGETS_BOLT}expect addon_frame text~Frostbolt",
}


def folder_of(name):
    folder = Path(os.environ.get("DRYPULL_ADDONS", "")) / name
    if "DRYPULL_ADDONS" not in os.environ or not folder.is_dir():
        pytest.skip(f"DRYPULL_ADDONS does not hold {name}")
    return folder


@pytest.mark.parametrize("name", SHOWS)
def test_it_loads_with_no_error_and_shows_the_fight(with_addons, name):
    run = with_addons(builtin("casts"), folder_of(name)).play(SHOWS[name])
    assert run.runner.failures == []


def test_pfuis_pushback_is_not_azerothcores(with_addons):
    run = with_addons(builtin("casts", layers=["pack:azerothcore"]), folder_of("pfUI"))
    (failure,) = run.attempt(PUSHBACK)
    assert "+0.50" in failure.cause


def test_pfuis_libdebuff_tracks_corruption(with_addons):
    ask = """SLASH_D1 = "/d"
    function SlashCmdList.D()
      local name, _, _, _, _, seconds, left = pfUI.api.libdebuff:UnitDebuff("target", 1)
      print(name, seconds, left)
    end"""
    run = with_addons(builtin("casts"), folder_of("pfUI"), ask)
    run.play("target dummy_1", "cast corruption dummy_1", "wait 5s", "say /d")
    assert run.chat[-1] == "Corruption 12 9"
