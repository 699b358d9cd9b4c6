import pytest

from tests.replays import making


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
    monkeypatch.setattr("drypull_replays.format.index._KEY_FRAME_EVENTS_AN_ACTOR", 1)
