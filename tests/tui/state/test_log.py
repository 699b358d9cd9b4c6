from drypull_core.feed.events.movement import Moved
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
