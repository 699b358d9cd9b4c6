import dataclasses
import itertools

import msgspec
import pytest

from drypull_core.script.runner import Runner
from tests.arena import Run

FOE = 'team = "enemy"\nentry = 1717\nmax_health = 100000\nai = "none"'


class AddonRun(Run):
    """A run with addons, whose log lines it keeps."""

    def __init__(self, scenario):
        super().__init__(scenario)
        self.events.clear()
        self.log = []
        self.runner = Runner(scenario, 0, [self], self.log.append)
        self.world = self.runner.world

    @property
    def chat(self):
        return [line.text for line in self.log if line.kind == "chat"]


@pytest.fixture
def yard(arena):
    """The player `p`, another player `q`, and two creatures. Their guids end in 3, 4, 1 and 2."""

    def start(toml="", picture="p.q..E.F", player="p"):
        cast = {"E": ("foe", FOE), "F": ("other", FOE)}
        return arena(picture, toml, cast=cast, include=["pack:wow"], player=player)

    return start


@pytest.fixture
def with_addons(tmp_path):
    """Start a run's scenario again, with addons given as Lua text or as paths."""
    pytest.importorskip("lupa")
    numbers = itertools.count(1)

    def saved(addon):
        if not isinstance(addon, str):
            return str(addon)
        path = tmp_path / f"addon{next(numbers)}.lua"
        path.write_text(addon, encoding="utf-8")
        return str(path)

    def start(run, *addons):
        source = msgspec.structs.replace(run.scenario.source, addons=tuple(map(saved, addons)))
        return AddonRun(dataclasses.replace(run.scenario, source=source))

    return start


@pytest.fixture
def addon_folder(tmp_path):
    """Write an addon's files under AddOns/. Without a .toc of its own, it lists them in order."""

    def write(name, files, toc=None):
        folder = tmp_path / "AddOns" / name
        listed = "\n".join(files) if toc is None else toc
        for path, content in {f"{name}.toc": listed, **files}.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content.encode() if isinstance(content, str) else content)
        return folder

    return write


@pytest.fixture
def load(yard, with_addons):
    """Start a run in the yard with some addons."""
    return lambda *addons: with_addons(yard(), *addons)
