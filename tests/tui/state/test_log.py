from drypull_core.feed.events.movement import Moved
from drypull_core.feed.events.world import Why
from drypull_tui.state.log import ROWS_KEPT
from drypull_tui.state.log_words import row_words
from tests.tui.stage import model_of

ZAP = "[spells.zap]\ndamage = 1000\nchain = { targets = 3, jump_yards = 10, factor = 0.6 }\n"
CELL = "H.a.b#c ..d..#."
NOISE = ["gm hit a 1"] * 20


def words(model):
    rows = model.log.newest_first(lambda row: row_words(model, row))
    return [row_words(model, row) for row in rows][::-1]


def test_the_why_filter_keeps_the_chain_with_each_hop_and_its_damage_in_one_row(arena):
    model = model_of(arena(CELL, ZAP).play("as hamhock cast zap a", *NOISE))
    model.log.show("why")
    assert words(model)[-4:] == [
        "Hamhock's Zap strikes A for 1000",
        "Hamhock's Zap jumps A → D for 600 (×0.6)",
        "Hamhock's Zap jumps D → B for 360 (×0.36)",
        "  why not C: no line of sight, 4.1 yd from D",
    ]


def test_the_log_is_bounded_and_a_flood_of_steps_pushes_out_no_why(arena):
    model = model_of(arena(CELL, ZAP).play("as hamhock cast zap a"))
    model.feed([Moved("a", (step % 2, 1)) for step in range(3 * ROWS_KEPT)])
    assert len(model.log.events()) == ROWS_KEPT
    assert len(model.recent(Moved)) < ROWS_KEPT
    assert any("why not C" in line for line in words(model))


def test_whys_that_share_a_reason_are_one_row_until_opened(arena):
    model = model_of(arena(CELL))
    model.log.show("why")
    reasons = {"a": "dead", "b": "dead", "c": "no_sight", "d": "dead", "hamhock": "dead"}
    model.feed([Why("chain", key, reason, "", None) for key, reason in reasons.items()])
    fold, single = words(model)
    assert fold == f"  why not A, B and 2 more: {model.catalog.reasons['dead']}"
    assert single.startswith("  why not C:")
    model.log.move(-2, lambda row: "")
    model.log.toggle_folding()
    assert len(words(model)) == 5
    assert [event.subject for event in model.log.selected.events] == ["a"]


def test_a_search_looks_inside_folds(arena):
    model = model_of(arena(CELL))
    model.feed([Why("chain", f"town {n}", "dead", "", None) for n in range(9)])
    model.log.search = "town 7"
    assert len(words(model)) == 1
