from pathlib import Path

import pytest

from drypull_core.support.errors import BadInput
from tests.arena import builtin
from tests.core.addons.test_addon_host import on

EXAMPLES = Path(__file__).parents[3] / "examples"
BAR = """
local bar = CreateFrame("StatusBar", "Bar", UIParent)
bar:SetWidth(120) bar:SetMinMaxValues(0, 2)
bar:CreateFontString("$parentText"):SetText("|cffff0000Ready|r ")
bar:SetScript("OnUpdate", function() this:SetValue(GetTime()) end)
"""


def test_a_hidden_parent_stops_its_children_and_showing_it_tells_them(load):
    run = load("""
    parent = CreateFrame("Frame")
    local child = CreateFrame("Frame", nil, parent)
    child:SetScript("OnHide", function() print("hide", this:IsShown(), this:IsVisible()) end)
    child:SetScript("OnShow", function() print("show", this == child) end)
    child:SetScript("OnUpdate", function() print("update") end)
    parent:Hide()
    SLASH_GO1 = "/go" SlashCmdList.GO = function() parent:Show() parent:Show() end""")
    assert run.play("wait 1s", "say /GO", "wait 50ms").chat == ["hide 1 nil", "show true", "update"]


def test_an_error_in_one_handler_does_not_stop_the_one_that_set_it_off(load):
    run = load("""local frame = CreateFrame("Frame")
    frame:SetScript("OnHide", function() missing() end)
    frame:Hide() print("on")""")
    assert [(each.kind, each.number) for each in run.log] == [("error", 2), ("chat", None)]


def test_anchors_give_a_size_and_a_place_in_the_widgets_own_scale(load):
    run = load("""
    local outer = CreateFrame("Frame", nil, UIParent)
    outer:SetWidth(200) outer:SetHeight(40) outer:SetPoint("BOTTOMLEFT", 10, 20)
    local inner = CreateFrame("Frame", nil, outer)
    inner:SetScale(2)
    inner:SetPoint("TOPLEFT", outer, "TOPLEFT", 5, 0) inner:SetPoint("BOTTOMRIGHT", outer, -5, 0)
    print(inner:GetWidth(), inner:GetHeight(), inner:GetLeft(), inner:GetTop())
    outer:SetWidth(100) print(inner:GetWidth())
    outer:SetAllPoints(inner) print(type(outer:GetWidth()))""")
    assert run.chat == ["90 20 10 30", "40", "number"]


def test_a_bar_keeps_its_value_within_its_range(load):
    load(BAR).play(
        "wait 500ms", "expect addon_frame value=0.5", "wait 2s", "expect addon_frame value=2"
    )


def test_a_nameplate_follows_its_unit_and_goes_when_it_dies(load):
    run = load("""SLASH_P1 = "/p" SlashCmdList.P = function()
      for _, plate in { WorldFrame:GetChildren() } do
        local border, _, name = plate:GetRegions()
        if plate:IsShown() and UnitIsUnit(plate:GetName(1), "target") then
          print(border:GetTexture(), name:GetText(), plate:GetChildren():GetValue())
        end
      end
    end""")
    run.play("target foe", "gm hit foe 10", "say /p", "gm kill foe", "say /p")
    assert run.chat == ["Interface\\Tooltips\\Nameplate-Border Foe 99990"]


def test_a_name_that_the_client_lacks_is_nil_and_an_unmodelled_one_is_listed_once(load):
    run = load("""print(UnitCastingInfo, hooksecurefunc, FocusFrame, UIParent.SetSize)
    print(GetContainerNumSlots(0), GetContainerNumSlots(1),
      getglobal("ActionButton" .. 12):GetID())""")
    assert run.chat == ["nil nil nil nil", "0 0 12"]
    (note,) = (each for each in run.log if each.kind == "note")
    assert (note.number, note.text.split(": ")[1]) == (2, "GetContainerNumSlots")


def test_a_lone_file_may_still_call_any_layout_method_but_a_tocs_may_not(load, addon_folder):
    code = 'CreateFrame("Frame"):SetValue(1)'
    assert load(code).runner.failures == []
    (failure,) = load(addon_folder("A", {"a.lua": code})).runner.failures
    assert "SetValue" in failure.cause


def test_a_widget_leaves_a_global_that_is_already_there(load, addon_folder):
    code = 'Mine = "kept" CreateFrame("Frame", "Mine") print(Mine)'
    assert load(addon_folder("A", {"a.lua": code})).chat == ["kept"]


def test_an_addon_cannot_hide_its_errors(load):
    run = load('seterrorhandler(function() end)\ngeterrorhandler()("caught")\nmissing()')
    assert [each.number for each in run.runner.failures] == [2, 3]


def test_the_stock_cast_bar_is_seen_once_an_addon_writes_on_it(load):
    hook = """local old = CastingBarFrame_OnUpdate
    function CastingBarFrame_OnUpdate()
      old()
      CastingBarText:SetText(CastingBarFrame.maxValue - GetTime())
    end"""
    run = load(hook).play("cast frostbolt foe", "expect no addon_frame", "wait 500ms")
    run.play('expect addon_frame name=CastingBarText text="1"', "wait 1s", "expect no addon_frame")


def test_numbers_beyond_all_measure_can_still_be_tested(load):
    huge = "Bar:SetMinMaxValues(-1e308, 1e308) Bar:SetScale(1e308) Bar:SetAllPoints(BarText)"
    load(BAR + huge).play("wait 50ms", "expect addon_frame name=Bar width<1e9 max>0")


def test_only_the_players_registered_slash_commands_run(load):
    run = load('SLASH_A1, SLASH_A2 = "/a", "/aa" function SlashCmdList.A(words) print(words) end')
    run.play("say /aa one  two", "as q say /a no", "say /b", "say a")
    assert [each.text for each in run.log] == ["one two", "no addon has registered /b"]


class TestExpectFrame:
    def test_it_tests_what_is_visible_now(self, load):
        load(BAR).play(
            "expect 2 addon_frame",
            "expect 1 addon_frame kind=statusbar name=Bar width=120 max=2 addon=addon1",
            "expect addon_frame name=BarText parent=Bar text=Ready value=null",
            "expect no addon_frame value>0",
            "wait for addon_frame value>=0.3",
            "expect addon_frame value=0.3",
        )

    @pytest.mark.parametrize("code", ["Bar:Hide()", "Bar:SetAlpha(0)", "UIParent:Hide()"])
    def test_what_cannot_be_seen_does_not_count(self, load, code):
        load(BAR + code).play("expect no addon_frame name=BarText")

    def test_a_failure_names_the_closest_widget(self, load):
        run = load(BAR + 'bar:CreateFontString():SetText("Steady")')
        (failure,) = run.attempt('wait for addon_frame text="Steady!" within 1s')
        assert failure.cause == (
            "time ran out after 1s; of those visible, the closest is a FontString in Bar, "
            "with text=Steady"
        )

    def test_ruling_out_a_name_that_no_widget_has_is_a_warning(self, load):
        run = load(BAR + "Bar:Hide()")
        run.play("expect no addon_frame name=Bar", "expect no addon_frame name=Bra")
        (warning,) = run.runner.warnings()
        assert "named Bra" in warning.cause

    @pytest.mark.parametrize(
        ("line", "message"),
        [
            ("expect no addon_frame kind=StatsBar", "did you mean 'StatusBar'"),
            ("expect no addon_frame witdh=1", "did you mean 'width'"),
            ("expect next addon_frame", "takes no `next`"),
            ("expect addon PLAYER_LOGIN", "only Lua hears"),
        ],
    )
    def test_a_typo_is_bad_input(self, load, line, message):
        with pytest.raises(BadInput, match=message):
            load(BAR).runner.parser.parse(line)


class TestExample:
    LINES = (EXAMPLES / "spellbars.play").read_text(encoding="utf-8").split("\n")[4:]

    def test_it_passes_its_script_with_nothing_to_note(self, with_addons):
        run = with_addons(builtin("casts"), EXAMPLES / "SpellBars").play(*self.LINES)
        assert [each.text for each in run.log] == ["Times have 2 decimals"]

    def test_it_fails_with_two_arguments_the_wrong_way_round(self, with_addons, addon_folder):
        files = {p.name: p.read_text(encoding="utf-8") for p in (EXAMPLES / "SpellBars").iterdir()}
        files["SpellBars.lua"] = files["SpellBars.lua"].replace(
            "word, spellId, durationMs =", "word, durationMs, spellId ="
        )
        run = with_addons(builtin("casts"), addon_folder("SpellBars", files))
        assert run.attempt(*self.LINES[:4])[0].text.startswith("expect addon_frame")


def test_a_loop_inside_a_nested_handler_stops_the_addon_that_has_it(load):
    stuck = 'CreateFrame("Frame", "F"):SetScript("OnHide", function() while true do end end)'
    run = load(stuck, on("PLAYER_TARGET_CHANGED", 'print("alive") F:Hide()'))
    (failure,) = run.attempt("target foe", "target q")
    assert (Path(failure.file).name, run.chat) == ("addon1.lua", ["alive", "alive"])


def test_a_hidden_tooltip_tells_of_a_spell_and_an_aura(yard, with_addons):
    scan = """CreateFrame("GameTooltip", "Scan", nil, "GameTooltipTemplate"):SetSpell(1, "spell")
    print(ScanTextLeft1:GetText(), ScanTextRight2:GetText(), ScanTextLeft3:GetText())
    """ + on("UNIT_AURA", "Scan:SetUnitDebuff(arg1, 1) print(ScanTextLeft1:GetText())")
    run = with_addons(yard('actors.p.spells = ["frostbolt"]'), scan).play("gm aura foe corruption")
    assert run.chat == ["Frostbolt 30 yd range 1.5 sec cast", "Corruption"]
