import pytest

from drypull_tui.panels.gossip import Gossip
from drypull_tui.panels.quest_log import QuestLog
from drypull_tui.render.chart import chart
from drypull_tui.render.lines import spans, width_of
from tests.tui.stage import model_of, plain, shown
from tests.waygates import menu, start

DEBUG = ("waygate.debug=true", "actors.hero.gm=true")
CAST = {"P": ("hero", 'template = "dummy"'), "N": ("npc", 'team = "neutral"\nmenu = "hello"')}


def playing(kind, run):
    """Return a panel whose lines the run plays."""
    return kind(model_of(run), run.play)


def rows(panel, width=76, height=18):
    return plain(panel.draw(width, height))


def press(panel, *keys):
    for key in keys:
        panel.draw(76, 18)
        assert panel.key(key)


def long_list():
    run = start(*DEBUG).play("say .waygate", "choose Eastern")
    return run, playing(Gossip, run)


def test_a_number_or_the_arrows_and_enter_choose():
    run = start().play("say .waygate")
    press(playing(Gossip, run), "1", "down", "enter")
    assert run.one("travel_started").name == "Ironforge"


def test_a_digit_that_starts_a_longer_number_waits_for_the_next():
    run, panel = long_list()
    wanted = menu(run).codes[11]
    press(panel, "1")
    assert run.all("travel_started") == []
    press(panel, "2")
    assert run.one("travel_started").destination == wanted


def test_the_list_scrolls_to_keep_the_highlight_in_view():
    _, panel = long_list()
    assert "▼" in rows(panel)[-1]
    press(panel, "up")
    assert "›22 « Back" in rows(panel)[-1]
    assert "▲" in rows(panel)[2]


def test_a_click_after_scrolling_chooses_the_row_under_it():
    run, panel = long_list()
    rows(panel)
    panel.scroll(5)
    panel.click(8, next(y for y, row in enumerate(rows(panel)) if "Booty Bay" in row))
    assert run.one("travel_started").name == "Booty Bay"


def test_prices_are_coins_and_the_debug_tag_is_red():
    run = start().play("gm goto hero 1", "say .waygate", "choose Eastern")
    ironforge = spans(playing(Gossip, run).draw(76, 18)[3])
    assert plain([ironforge])[0].split()[:3] == ["2", "Ironforge", "84c"]
    assert ("c", "bold copper") in ironforge
    assert ("[debug]", "#ff0000") in spans(long_list()[1].draw(76, 18)[3])


def test_the_pin_follows_the_highlight_and_north_is_up():
    _, panel = long_list()

    def pin_row():
        return next(y for y, row in enumerate(rows(panel)) if "◉" in row)

    stormwind = pin_row()
    press(panel, "down")
    ironforge = pin_row()
    press(panel, "down")
    assert pin_row() < ironforge < stormwind


@pytest.mark.parametrize("places", [(), ((5, 5),), ((0, 0), (0, 900)), ((-(10**9), 0), (10**9, 1))])
@pytest.mark.parametrize("size", [(20, 1), (21, 3), (56, 24)])
def test_a_chart_of_any_shape_fills_its_box(places, size):
    drawn = chart(places, places, places[-1] if places else None, *size)
    assert ({width_of(row) for row in drawn}, len(drawn)) == ({size[0]}, size[1])


def test_a_long_text_scrolls_and_the_options_stay(arena):
    text = "$B".join(f"[bold]Line {n}" for n in range(40))
    toml = f'[menus.hello]\ntext = "{text}"\noptions.bye.text = "Goodbye"'
    panel = playing(Gossip, arena("PN", toml, cast=CAST, player="hero").play("use npc"))
    assert rows(panel)[0] == "[bold]Line 0"
    press(panel, "pagedown", "pagedown")
    assert rows(panel)[-3:] == ["[bold]Line 39", "", "›1 Goodbye"]


@pytest.mark.parametrize("size", [(4, 1), (12, 2), (30, 5)])
def test_a_menu_keeps_to_a_tiny_box(size):
    assert len(long_list()[1].draw(*size)) <= size[1]


def test_escape_closes_the_menu_and_walking_keys_pass_through():
    run = start().play("say .waygate")
    panel = playing(Gossip, run)
    assert not panel.key("w")
    press(panel, "escape")
    assert (menu(run), rows(panel)) == (None, [])


def test_the_quest_log_counts_kills_and_a_click_sets_off():
    run = start(name="wardens").play("gm reward hero 912000", "gm quest hero 912001 taken")
    log = playing(QuestLog, run)
    assert rows(log, 34, 3) == [
        "Roots Older Than the Circle     20",
        "· Ironbound Sentinel           0/1",
        "  in Uldaman",
    ]
    log.click(0, 0)
    run.play("wait for arrived target=sentinel", "gm kill sentinel")
    assert rows(log, 34, 9)[-2:] == [
        "✓ Ironbound Sentinel           1/1",
        "? Go to Borin Ironquill",
    ]


async def test_on_the_screen_a_click_sends_the_action_code():
    run = start(name="wardens").play("use aemos")
    async with shown(model_of(run)) as ui:
        await ui.click("! A Silence in the Stones")
        assert ui.sent == [f"choose {menu(run).codes[0]}"]
