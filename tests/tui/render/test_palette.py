import pytest
from textual.color import Color
from textual.theme import BUILTIN_THEMES

from drypull_tui.app import THEMES
from drypull_tui.render.palette import Palette


@pytest.mark.parametrize("theme", [*THEMES, *BUILTIN_THEMES.values()], ids=lambda each: each.name)
def test_colours_stand_out_in_every_theme(theme):
    for ink in ("text", "accent", "warn", "enemy", "nature", "#ffffff", "#000080"):
        style = Palette(theme).style(ink)
        if theme.ansi:
            assert style.bgcolor is None
        else:
            front, back = map(Color.from_rich_color, (style.color, style.bgcolor))
            assert abs(front.brightness - back.brightness) >= 0.3


def test_without_colour_a_weak_ink_is_dim():
    palette = Palette(THEMES[0], colour=False)
    assert str(palette.style("bold bad on good/20")) == "bold"
    assert palette.style("muted").dim
