"""Rows for a kill, an evade and a summon's death, and what rows can do besides cast."""

import re
from pathlib import Path

from tests.command import drypull

OGRE = {"H": ("ogre", "max_health = 1000\nattack_damage = 50")}
EXAMPLE = Path(__file__).parents[3] / "examples" / "three_phases" / "phases.play"


def rows(**each):
    return "".join(f"[actors.ogre.ai_rows.{key}]\n{keys}\n" for key, keys in each.items())


def test_a_kill_and_then_an_evade_each_run_their_rows(arena):
    toml = rows(
        gloat='when = "kill"\nsay = "Next"\nmanner = "yell"', sulk='when = "evade"\nsay = "Oh"'
    )
    run = arena("Ha", toml, cast=OGRE, sets=["actors.a.health=50"])
    run.play("gm threat ogre a", "wait 1s")
    assert [(each.text, each.manner) for each in run.all("said")] == [
        ("Next", "yell"),
        ("Oh", "say"),
    ]


def test_a_row_hears_only_of_the_summon_that_it_names(arena):
    toml = """
    [templates.imp]
    [spells.call]
    target = "self"
    summon = { template = "imp" }
    effects.other.summon = { template = "dummy" }
    [auras.shield]
    """
    toml += rows(mourn='when = "summon_death"\nsummon = "imp"\nremove_aura = "shield"')
    run = arena("H....", toml, cast=OGRE).play("as ogre cast call", "gm aura ogre shield")
    assert run.play("gm kill dummy_1").actor("ogre").auras
    assert not run.play("gm kill imp_1").actor("ogre").auras


def test_the_dead_can_cast_a_triggered_spell(arena):
    toml = '[spells.burst]\ntarget = "self"\narea = { radius_yards = 3 }\ndamage = 9\n'
    toml += rows(last='when = "death"\ncast = "burst"\ntriggered = true')
    assert arena("Ha", toml, cast=OGRE).play("gm kill ogre").one("damage").target == "a"


def test_the_three_phase_example_passes():
    result = drypull("verify", EXAMPLE)
    assert result.status == 0, result


def test_the_page_on_spells_quotes_the_example_as_it_is():
    page = (EXAMPLE.parents[2] / "docs" / "spells.md").read_text(encoding="utf-8")
    quoted = re.findall(r"```toml\n(.*?)```", page.partition("## Effects")[0], re.DOTALL)
    scenario = EXAMPLE.with_name("scenario.toml").read_text(encoding="utf-8")
    assert len(quoted) > 3
    assert [block for block in quoted if block not in scenario] == []
