"""A plugin keeps a name that a later release has built in."""

import pytest

from drypull_core.feed.events import REASONS
from drypull_core.loading.verbs import VERBS
from drypull_core.schema.actors import BUILTIN_AI
from drypull_core.support import reserved

PLUGIN = """
from drypull.plugin import *

class Mine(Plugin):
    name = "mine"
    reasons = {"condition": "its armor is worn out", "out_of_range": "far from the totem"}

    @brain("NAME")
    def think(self, actor):
        message(self.world, None, "thought")

    @gm_command("NAME", "TEXT")
    def stage(self, text):
        message(self.world, None, text)
"""
LATER_AI = sorted(set(BUILTIN_AI) - reserved.AI)
LATER_COMMANDS = sorted({name[3:] for name in VERBS if name[:3] == "gm "} - reserved.GM_COMMANDS)


@pytest.fixture
def with_name(arena, tmp_path):
    def start(name):
        path = tmp_path / f"{name}.py"
        path.write_text(PLUGIN.replace("NAME", name), encoding="utf-8")
        content = f"""
            plugins = ["mine"]
            actors.b = {{ team = "enemy", npc = true, ai = "{name}" }}
            actors.c = {{ team = "enemy", npc = true, aggro_yards = 0 }}
        """
        return arena("a.bc", content, player="a", plugins=[path])

    return start


@pytest.mark.parametrize("name", LATER_COMMANDS)
def test_its_gm_command_is_the_one_that_runs(with_name, name):
    with_name(name).play(f"gm {name} mine", "expect message text=mine")


@pytest.mark.parametrize("name", LATER_AI)
@pytest.mark.parametrize("staging", [(), ("gm set b ai=none", "gm set b ai=NAME")])
def test_its_brain_plays_as_it_would_under_any_other_name(with_name, name, staging):
    def events(name):
        lines = [line.replace("NAME", name) for line in staging]
        lines += ["attack b", "move 1 0", "wait 5s", "expect message text=thought", "gm kill b"]
        return with_name(name).play(*lines).events

    assert events(name) == events("other")


def test_its_words_replace_only_those_of_a_later_reason(with_name):
    reasons = with_name("other").world.scenario.catalog.reasons
    assert reasons["condition"] == "its armor is worn out"
    assert reasons["out_of_range"] == REASONS["out_of_range"]
