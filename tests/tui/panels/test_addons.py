from pathlib import Path

import pytest

from drypull_tui.panels.addon_events import AddonEvents
from drypull_tui.panels.addons import RunningAddons
from tests.arena import builtin
from tests.tui.stage import model_of, plain, shown

START = (
    " 00:00.00  SPELL_START_SELF itemId=0 spellId=116 casterGuid=caster targetGuid=dummy_1"
    " castFlags=0x2 castTimeMs=1500 channelDurationMs=0 spellType=0"
)


@pytest.fixture
def run():
    return builtin("casts", sets=['actors.apprentice.ai="none"'])


def opened(model):
    panel = AddonEvents(model)
    panel.open = True
    model.followers.append(panel)
    return panel


def test_opening_later_shows_the_same_as_watching_all_along(run):
    model = model_of(run)
    early = opened(model)
    early.draw(200, 9)
    run.play("cast frostbolt dummy_1", "cvar NP_EnableSpellGoEvents 0", "wait 2s")
    rows = plain(early.draw(200, 9))
    assert rows == plain(opened(model).draw(200, 9))
    assert "off: NP_EnableSpellGoEvents" in rows[0]
    assert rows[1] == START
    assert [row.split()[1] for row in rows[2:6]] == [
        *("UNIT_CASTEVENT", "SPELLCAST_START", "UNIT_CASTEVENT", "SPELLCAST_STOP"),
    ]


def test_each_row_can_be_pasted_into_a_script(run):
    run.play("cast blizzard dummy_1", "gm aura caster stun", "cast heal")
    rows = [row for row in plain(opened(model_of(run)).draw(200, 20))[1:] if row]
    assert len(rows) == 16
    run.play(*(f"expect next addon {row.split(maxsplit=1)[1]}" for row in rows))


def test_a_scrolled_list_holds_still(run):
    panel = opened(model_of(run.play("cast frostbolt dummy_1")))
    panel.draw(200, 2)
    panel.key("{")
    panel.key("{")
    run.play("wait 2s")
    assert plain(panel.draw(200, 2))[1] == START


async def test_its_keys_open_it_and_show_whole_guids(run):
    async with shown(model_of(run.play("cast frostbolt dummy_1"))) as ui:
        assert "UNIT_CASTEVENT" not in await ui.text()
        await ui.press("U")
        assert "castTimeMs=1500" in await ui.text()
        await ui.press("v")
        assert "casterGuid=0x0000000000000001" in await ui.text()


async def test_an_addons_chat_and_errors_reach_the_log_and_play_goes_on(run, tmp_path):
    pytest.importorskip("lupa")
    addon = tmp_path / "mine.lua"
    addon.write_text(
        'local f = CreateFrame("Frame") f:RegisterEvent("SPELL_GO_SELF")\n'
        'f:SetScript("OnEvent", function() print("[b]went", arg2, UnitName("player"))\n'
        "os.exit() end)",
        encoding="utf-8",
    )
    model = model_of(run)
    model.addons = [str(addon)]
    async with shown(model, size=(240, 40)) as ui:
        run.play("cast frostbolt dummy_1", "wait 2s", "cast fire_blast dummy_1")
        text = await ui.text()
    assert "00:01.50  [mine] [b]went 116 Caster" in text
    assert "mine.lua:3: attempt to index global 'os'" in text
    assert "00:02.00  [mine] [b]went 2136 Caster" in text


def addon_panel(model):
    pytest.importorskip("lupa")
    model.addons = [str(Path(__file__).parents[3] / "examples" / "SpellBars")]
    panel = RunningAddons(model)
    model.followers.append(panel)
    panel.on_reset()
    return panel


def test_the_panel_draws_a_bar_with_its_texts(run):
    panel = addon_panel(model_of(run))
    assert plain(panel.draw(20, 6))[0] == "Nothing is drawn"
    run.play("cast corruption dummy_1", "wait 1s")
    assert plain(panel.draw(20, 6)) == ["Corruption       1.0", "█" * 10 + "░" * 10]


def test_moving_bars_share_a_short_panel(run):
    panel = addon_panel(model_of(run))
    run.play("cast corruption dummy_1", "wait 2500ms", "cast frostbolt dummy_1", "wait 500ms")
    rows = plain(panel.draw(24, 2))
    assert [row.split()[:2] for row in rows] == [["Frostbolt", "1.0"], ["Corruption", "11.0"]]


@pytest.mark.parametrize("before", ["wait 50ms", "wait 1m"])
def test_loading_in_mid_cast_shows_what_watching_all_along_did(run, before):
    model = model_of(run)
    early = addon_panel(model)
    run.play(before, "gm kill heckler", "cast corruption dummy_1", "wait 3s", "gm despawn brawler")
    run.play("cast frostbolt dummy_1", "wait 1s", "gm hit caster 1", "wait 200ms")
    rows = plain(early.draw(30, 9))
    assert rows[0].split() == ["Frostbolt", "+1.0", "1.3"]
    assert plain(addon_panel(model).draw(30, 9)) == rows
