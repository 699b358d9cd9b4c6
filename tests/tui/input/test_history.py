from drypull_replays.library import home
from drypull_tui.input import history


def test_history_lasts_between_sessions_without_repeats():
    lines = history.load()
    for line in ("stop", "say 界", "stop"):
        history.add(lines, line)
    assert history.load() == ["say 界", "stop"]


def test_a_damaged_history_is_no_error():
    (home() / "history.txt").write_bytes(b"\x00\x01\x02binary" * 50)
    assert history.load() == []
