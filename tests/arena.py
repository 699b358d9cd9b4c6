"""Small scenarios for tests, played through the real loader, parser and world."""

from drypull_core.feed.fold import fold_all
from drypull_core.feed.view import View
from drypull_core.loading.loader import load
from drypull_core.schema.source import Source
from drypull_core.script.runner import Runner


class Run:
    """A running world. Every `play` also checks the fold, and that no expectation failed."""

    def __init__(self, scenario, seed=0):
        self.scenario = scenario
        self.events = []
        self.lines = []
        self.view = View()
        self.runner = Runner(scenario, seed, [self])
        self.world = self.runner.world

    def on_line(self, ms, text):
        self.lines.append((ms, text))

    def on_events(self, world, events):
        self.events += events
        fold_all(self.view, events).ms = world.ms

    def attempt(self, *lines):
        """Play lines, and return the failures so far."""
        texts = "\n".join(lines).split("\n")
        self.runner.run_all(self.runner.parser.parse_all(enumerate(texts, 1)))
        assert self.view == self.world.view()
        return self.runner.failures

    def play(self, *lines):
        assert [str(each) for each in self.attempt(*lines)] == []
        return self

    def all(self, kind, **fields):
        return [
            event
            for event in self.events
            if event.type == kind and all(getattr(event, k) == v for k, v in fields.items())
        ]

    def one(self, kind, **fields):
        (event,) = self.all(kind, **fields)
        return event

    def actor(self, key):
        return self.view.actors[key]


def builtin(name, *, layers=(), sets=(), seed=0):
    """Start a built-in scenario."""
    return Run(load(Source(name, tuple(layers), tuple(sets))), seed)


def scenario_text(picture, cast, *, include, yards, player=None):
    """Return TOML for a map drawn with a letter for each actor.

    `cast` gives each letter's key and its TOML keys, and is the order of entry. Any other letter
    but `s` is a dummy whose key is that letter.
    """
    rows = picture.split()
    found = {
        letter: (x, y)
        for y, row in enumerate(rows)
        for x, letter in enumerate(row)
        if letter not in ".#~s"
    }
    dummies = {each: (each, 'template = "dummy"') for each in sorted(found) if each not in cast}
    floor = "\n".join("".join("." if c in found else c for c in row) for row in rows)
    parts = [f"include = {list(include)!r}", f'player = "{player}"' if player else ""]
    parts.append(f'[maps.arena]\nyards_per_field = {yards}\nrows = """\n{floor}\n"""')
    for letter, (key, keys) in (cast | dummies).items():
        if letter in found:
            parts.append(f"[actors.{key}]\n{keys}\nat = {list(found[letter])}")
    return "\n".join(parts) + "\n"
