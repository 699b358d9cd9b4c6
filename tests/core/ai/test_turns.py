"""Who thinks when. A plugin's brain tells of each of its turns."""

import pytest

PLUGIN = """
from drypull.plugin import Plugin, brain, cast, message, on


class Minds(Plugin):
    name = "minds"

    @brain("loud")
    def loud(self, actor):
        message(self.world, None, actor.key)

    @brain("openmu")
    def usurper(self, actor):
        message(self.world, None, f"went: {cast(self.world, actor, 'zap', self.world.actors['a'])}")

    @on("message")
    def echo(self, event):
        if event.actor is None:
            message(self.world, self.world.actors["a"], "echo")
"""
LOUD = 'ai = "loud"'
CAST = {"X": ("x", LOUD), "Y": ("y", LOUD), "Z": ("z", LOUD)}


@pytest.fixture(scope="module")
def plugin(tmp_path_factory):
    path = tmp_path_factory.mktemp("minds") / "minds.py"
    path.write_text(PLUGIN, encoding="utf-8")
    return path


@pytest.fixture
def minds(arena, plugin):
    def start(picture, toml=""):
        toml = f'plugins = ["minds"]\n[spells.zap]\nrange_yards = 1\n{toml}'
        return arena(picture, toml, cast=CAST, include=(), plugins=[plugin])

    return start


def turns(run, wait="500ms"):
    return [(each.ms, each.text) for each in run.play(f"wait {wait}").all("message", actor=None)]


def test_turns_are_spread_over_a_round_by_order_of_entry(minds):
    assert turns(minds("XYZa"), "300ms") == [(50, "y"), (100, "z"), (250, "x"), (300, "y")]


@pytest.mark.parametrize("line", ["gm set x level=2", "gm config rules.gcd_ms=0"])
def test_new_keys_or_content_give_nobody_a_second_turn(minds, line):
    assert turns(minds("Xa").play(line)) == [(250, "x"), (500, "x")]


@pytest.mark.parametrize("line", ["gm set x object=true", 'gm set x ai="none"', "gm kill x"])
def test_objects_the_dead_and_those_with_no_ai_have_no_turn(minds, line):
    assert turns(minds("Xa").play(line)) == []


def test_a_neutral_with_a_brain_of_its_own_thinks(minds):
    assert turns(minds("Xa", '[actors.x]\nteam = "neutral"'), "250ms") == [(250, "x")]


def test_the_reactions_to_one_turn_come_before_the_next_on_the_same_tick(minds):
    run = minds("XYa", "[rules]\nthink_ms = 50").play("wait 50ms")
    assert [each.text for each in run.all("message")] == ["x", "echo", "y", "echo"]


@pytest.mark.parametrize(("picture", "went"), [("Xa", True), ("X.a", False)])
def test_a_plugins_brain_replaces_a_later_built_in_and_learns_whether_it_cast(minds, picture, went):
    assert turns(minds(picture, '[actors.x]\nai = "openmu"'), "250ms") == [(250, f"went: {went}")]
