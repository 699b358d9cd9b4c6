import itertools

import pytest
from hypothesis import HealthCheck, settings

from drypull_core.loading.loader import load
from drypull_core.schema.source import Source
from tests.arena import Run, scenario_text
from tests.replays import making

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")

HAMHOCK = {"H": ("hamhock", 'template = "hamhock"\nai = "none"\nattack_damage = [1000, 1000]')}


@pytest.fixture(autouse=True)
def _own_home(tmp_path_factory, monkeypatch):
    """Keep recordings out of the real data folder."""
    monkeypatch.setenv("DRYPULL_HOME", str(tmp_path_factory.mktemp("home")))


@pytest.fixture
def arena(tmp_path):
    """Start a world from a picture: `H` is an idle Hamhock, and other letters are dummies."""
    numbers = itertools.count()

    def start(
        picture,
        toml="",
        *,
        cast=HAMHOCK,
        include=("pack:stockade",),
        yards=1,
        player=None,
        layers=(),
        sets=(),
        plugins=(),
        seed=0,
    ):
        base, over = (tmp_path / f"arena_{next(numbers)}.toml" for _ in range(2))
        text = scenario_text(picture, cast, include=include, yards=yards, player=player)
        base.write_text(text, encoding="utf-8")
        over.write_text(toml, encoding="utf-8")
        return Run(load(Source(str(base), (*layers, str(over)), tuple(sets)), plugins), seed)

    return start


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A user's folder with `cell.toml` in it, as the current folder."""
    folder = tmp_path / "project"
    folder.mkdir()
    monkeypatch.chdir(folder)
    making.cell(folder)
    return folder


@pytest.fixture
def dense_key_frames(monkeypatch):
    """Give a short fight the many key frames of a long one."""
    monkeypatch.setattr("drypull_replays.format.index._KEY_FRAME_EVENTS", 20)
    monkeypatch.setattr("drypull_replays.format.index._KEY_FRAME_EVENTS_PER_ACTOR", 1)
