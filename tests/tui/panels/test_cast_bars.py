from itertools import pairwise

import pytest

from drypull_core.rules.basics import display
from drypull_tui.panels.cast_bars import CastBars
from drypull_tui.render.cast_shapes import recent_breaks, shape_of
from drypull_tui.render.lines import width_of
from tests.arena import builtin
from tests.tui.stage import model_of, plain, shown

IDLE = ["Nobody is casting", ""]


class Yard:
    def __init__(self, *sets):
        self.run = builtin("casts", sets=['actors.apprentice.ai="none"', *sets])
        self.model = model_of(self.run)
        self.panel = CastBars(self.model)

    def play(self, *lines):
        self.run.play(*lines)
        return self

    def rows(self, width=30, height=8):
        return plain(self.panel.draw(width, height))

    def shape(self):
        return shape_of(self.model, self.model.actor, recent_breaks(self.model).get("caster"))

    def edges(self, *lines):
        """Return where the bar's edge is after each line."""
        return [self.play(line).shape().filled for line in lines]


@pytest.fixture
def yard():
    return Yard()


def test_a_cast_fills_and_shows_its_time_left(yard):
    assert yard.play("cast frostbolt dummy_1", "wait 500ms").rows() == [
        "Caster Frostbolt           1.0",
        "█" * 10 + "░" * 20,
    ]


def test_a_channel_drains_past_its_tick_marks(yard):
    assert yard.play("cast mind_flay dummy_1", "wait 1500ms").rows() == [
        "Caster Mind Flay           1.5",
        "█████████│█████░░░░│░░░░░░░░░░",
    ]


def test_pushback_does_not_make_a_cast_bar_jump(yard):
    yard.play("cast heal", "wait 1250ms")
    steps = ["wait 0ms", "gm hit caster 1", *["wait 50ms"] * 20, "gm hit caster 1"]
    edges = yard.edges(*steps, *["wait 50ms"] * 40)
    assert edges[0] == edges[1] == 0.5
    assert edges[21] == edges[22]
    # No tick moves it further than a tick of the unhindered cast would.
    assert all(0 <= after - before <= 50 / 2500 for before, after in pairwise(edges))
    assert edges[-1] > 0.99


def test_a_casts_pushback_is_a_marked_stretch_that_the_edge_then_crosses(yard):
    # A third is done, and the other two thirds now take 1500 ms, of which 500 are pushback.
    yard.play("cast frostbolt dummy_1", "wait 500ms", "gm hit caster 1")
    assert yard.rows(36) == [
        "Caster Frostbolt            +0.5 1.5",
        "█" * 12 + "╳" * 8 + "░" * 16,
    ]
    assert yard.play("wait 750ms").rows(36)[1] == "█" * 12 + "▓" * 8 + "█" * 4 + "░" * 12


def test_pushback_does_not_make_a_channel_bar_jump(yard):
    yard.play("cast mind_flay dummy_1", "wait 500ms")
    assert yard.edges("wait 0ms", "gm hit caster 1") == pytest.approx([5 / 6, 5 / 6])
    assert yard.rows() == ["Caster Mind Flay      −1.0 1.5", "╳╳╳╳╳╳╳╳╳╳█████████│█████░░░░░"]


def test_a_spell_with_both_shows_its_cast_before_its_channel(yard):
    edges = yard.edges("cast starshards dummy_1", "wait 500ms", "wait 500ms", "wait 3s")
    assert edges == [0, 0.5, 1, 0.5]


@pytest.mark.parametrize("spell", ["frostbolt", "mind_flay"])
def test_a_finished_bar_does_not_come_back(yard, spell):
    yard.play(f"cast {spell} dummy_1", "wait 3s")
    for line in ("wait 0ms", "gm hit caster 1", "cast frostbolt caster", "stop", "wait 1s"):
        assert yard.play(line).rows() == IDLE


def test_a_broken_bar_does_not_come_back_after_a_quick_cast():
    yard = Yard("rules.gcd_ms=0", "spells.heal.cast_ms=200")
    yard.play("cast frostbolt dummy_1", "wait 500ms", "stop", "cast heal", "wait 100ms")
    assert yard.shape().label == "Heal"
    assert yard.play("wait 100ms").rows() == IDLE


def test_a_second_channel_has_its_own_name_and_length(yard):
    yard.play("cast mind_flay dummy_1", "wait 2s", "cast blizzard dummy_1")
    assert yard.rows()[0] == "Caster Blizzard            8.0"
    assert len(yard.shape().ticks) == 7


def test_a_hastened_cast_shows_its_hastened_time(yard):
    yard.play("cast berserking", "cast frostbolt dummy_1")
    assert yard.rows()[0].endswith(" 1.2")
    assert yard.edges("wait 600ms") == [0.5]


def test_an_interrupt_leaves_a_broken_bar_with_its_reason_for_a_while(yard):
    yard.play("cast frostbolt dummy_1", "wait 500ms", "gm aura caster stun", "wait 1s")
    assert yard.rows() == ["Caster Frostbolt       stunned", "█" * 10 + "╱╱" + "░" * 18]
    assert yard.play("wait 550ms").rows() == IDLE


def test_a_broken_channel_stops_where_it_was(yard):
    yard.play("cast mind_flay dummy_1", "wait 1500ms", "move 6 4", "wait 1s")
    assert yard.rows() == ["Caster Mind Flay         moved", "█" * 15 + "╱╱" + "░" * 13]


def test_the_player_and_the_target_come_first_when_rows_are_short(yard):
    yard.model.target = "heckler"
    yard.play(*(f"as {who} cast heal" for who in ("apprentice", "brawler", "heckler", "caster")))
    assert [row[:7] for row in yard.rows(26, 3)] == ["Ca Heal", "He Heal", "Br Heal"]
    assert yard.panel.note == "+1 more"
    assert len(yard.rows(26, 8)) == 8


def test_a_wait_that_is_not_a_cast_has_a_bar_too(yard):
    world = yard.run.world
    display.show_progress(world, world.actors["caster"], "Attuning", 2000)
    assert yard.play("wait 1s").rows() == ["Caster Attuning            1.0", "█" * 15 + "░" * 15]


def test_a_client_that_joins_mid_cast_still_draws_it(yard):
    yard.play("cast frostbolt dummy_1", "wait 500ms", "gm hit caster 1", "wait 500ms")
    yard.model.reset(yard.run.view.copy())
    assert yard.shape().filled == 0.5
    assert yard.play("stop").shape().broken_by == "stopped"


@pytest.mark.parametrize(("width", "height"), [(14, 2), (26, 3), (26, 6), (40, 9)])
def test_odd_names_keep_every_line_at_its_width(width, height):
    name = '"[bold]雷霆雷霆雷霆雷霆雷霆雷霆\\u001b🔥"'
    yard = Yard(f"actors.caster.name={name}", f"spells.heal.name={name}")
    yard.play("cast heal", "as brawler cast heal", "as apprentice cast blizzard far_dummy")
    yard.play("wait 1s", "gm hit caster 1", "gm hit apprentice 1", "gm kill brawler")
    assert {width_of(line) for line in yard.panel.draw(width, height)} == {width}


async def test_the_real_screen_shows_the_bars(yard):
    async with shown(yard.play("cast mind_flay dummy_1", "wait 1s").model) as ui:
        assert "Ca Mind Flay" in await ui.text()
