from hypothesis import given
from hypothesis import strategies as st

from drypull_tui.render.lines import (
    bar,
    boxed,
    cut,
    fit,
    game_text,
    key_hints,
    seconds,
    spans,
    width_of,
    wrap,
)
from tests.tui.stage import plain

AWKWARD = st.text("ab [/]界🔥\u200d\ufe0f\x1b\n\t", max_size=12)
LINES = st.lists(st.tuples(AWKWARD, st.just("")), max_size=4)


@given(LINES, st.integers(0, 30))
def test_a_cut_line_is_exactly_that_wide(line, width):
    assert width_of(cut(line, width)) == width


@given(LINES, st.integers(2, 30))
def test_wrapping_loses_no_letter_and_overflows_no_row(line, width):
    rows = wrap(line, width)
    assert all(width_of(row) <= width for row in rows)
    assert "".join(plain(rows)).replace(" ", "") == plain([line])[0].replace(" ", "")


@given(st.lists(LINES, max_size=3), AWKWARD, AWKWARD, st.integers(5, 30))
def test_a_box_is_square_whatever_it_holds(lines, title, note, width):
    assert [width_of(row) for row in boxed(lines, width, 4, title, note)] == [width] * 4


@given(st.integers(18, 60))
def test_hints_give_way_whole_and_the_last_two_stay(width):
    hints = [("wasd", "walk"), ("f", "fight"), ("tab", "target"), ("?", "help"), ("^q", "quit")]
    assert plain([cut(key_hints(hints, width), width)])[0].endswith("? help  ^q quit")


def test_fit_never_splits_a_wide_character():
    assert fit("界界界", 4) == "界 …"


def test_a_bar_is_empty_only_at_nothing():
    assert plain([bar(share, 4, "") for share in (0, 0.001, 0.5, 1)]) == [
        "░░░░", "▏░░░", "██░░", "████",
    ]  # fmt: skip


def test_time_left_rounds_up():
    assert [seconds(ms) for ms in (1, 1250, 9950, 100_000)] == ["0.1", "1.3", "10s", "2m"]


def test_game_colours_and_coins_are_translated_and_nothing_else_is():
    raw = "[bold]|cFF00ff00Go|r 5|TInterface/MoneyFrame/UI-GoldIcon:0|t|TOther|t\x1b[2J"
    assert spans(game_text(raw)) == [
        ("[bold]", ""), ("Go", "#00ff00"), (" 5", ""), ("g", "bold gold"), ("\ufffd[2J", ""),
    ]  # fmt: skip
