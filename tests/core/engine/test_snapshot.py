"""A restored world goes on exactly as the original does."""

from functools import partial

import pytest

from drypull_core.engine import snapshot
from drypull_core.feed import codec
from drypull_core.loading.loader import load
from drypull_core.schema.source import Source, builtin_scenarios
from drypull_core.script.file import read_script
from drypull_core.script.runner import Runner
from drypull_replays.sweep.explorer import Explorer
from drypull_replays.verify import scripts
from tests.replays.making import CORPUS

SCRIPTS = sorted(CORPUS.rglob("*.play"))
PLUGIN = """
from drypull.plugin import Plugin, gm_command, on

class Counter(Plugin):
    name = "counter"
    said = 0

    @on("said")
    def count(self, event):
        self.said += 1

    @gm_command("fuse")
    def fuse(self):
        "Set a timer that holds a closure."
        self.world.after(100, lambda: self.count(None))
"""


class Feed(list):
    def on_line(self, ms, text):
        pass

    def on_events(self, world, events):
        self.extend(map(codec.as_json, events))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", builtin_scenarios())
def test_random_play_goes_on_the_same_from_every_snapshot(name, seed):
    feed, lines, taken = Feed(), [], []
    runner = Runner(load(Source(name)), seed, [feed], run_addons=False)
    for line in Explorer(runner.world, runner.parser, staging=seed > 0).lines(12_000):
        if runner.world.ms >= 3000 * len(taken):
            taken.append((runner.snapshot(), len(lines), len(feed)))
        lines.append(line)
        runner.run(line)
    assert len(taken) > 1
    for copy, lines_before, events_before in taken:
        assert copy is not None, "the world holds something that cannot be pickled"
        restored = copy.restore()
        restored.sinks = [rest := Feed()]
        restored.run_all(lines[lines_before:])
        assert rest == feed[events_before:]
        assert restored.world.view() == runner.world.view()


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_script_goes_on_the_same_from_its_middle(path):
    scenario, seed, lines = scripts.prepare(read_script(path), Source(""))
    lines = [line for line in lines if "addon_chat" not in line.text]
    runner = Runner(scenario, seed, run_addons=False)
    runner.run_all(lines[: len(lines) // 2])
    copy = runner.snapshot()
    assert copy is not None, "the world holds something that cannot be pickled"
    feeds = []
    for each in (runner, copy.restore()):
        each.sinks = [feed := Feed()]
        each.run_all(lines[len(lines) // 2 :])
        feeds.append((feed, each.failures))
    assert feeds[0] == feeds[1]


def test_a_plugin_from_a_file_is_copied_unless_it_holds_a_closure(arena, tmp_path):
    (path := tmp_path / "counter.py").write_text(PLUGIN, encoding="utf-8")
    run = arena("Ha", 'plugins = ["counter"]', plugins=[path]).play("as a say one")
    copy = snapshot.take(run.world)
    run.play("as a say two")
    restored = copy.restore()
    assert (restored.plugins["counter"].said, run.world.plugins["counter"].said) == (1, 2)
    assert restored.content is run.world.content
    assert snapshot.take(run.play("gm fuse").world) is None
    assert snapshot.take(run.play("wait 100ms").world) is not None


def test_no_way_of_capturing_state_in_a_function_is_shared():
    state = []

    def by_default(held=state):
        return held

    for function in (by_default, lambda: state, partial(lambda: None)):
        assert snapshot.take([function]) is None
