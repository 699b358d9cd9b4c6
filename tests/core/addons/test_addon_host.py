import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drypull_core.addons import host, table
from drypull_core.script.runner import Runner
from drypull_core.support.errors import BadInput
from tests.arena import builtin

EXAMPLE = Path(__file__).parents[3] / "examples" / "castwatch.lua"
FOE, P, Q = "0xF1300006B5000001", "0x0000000000000003", "0x0000000000000004"


def on(event, body):
    return f"""local frame = CreateFrame("Frame")
frame:RegisterEvent("{event}")
frame:SetScript("OnEvent", function() {body} end)"""


# Written out here, in the order of the documented tables, and not read from the declaration.
START = "itemId spellId casterGuid targetGuid castFlags castTimeMs channelDurationMs spellType"
GO = "itemId spellId casterGuid targetGuid castFlags numHit numMissed"
AURA = (
    "spellId casterGuid targetGuid effect effectAuraName effectAmplitude effectMiscValue "
    "durationMs auraCapStatus"
)
ODD_ONE = """
[spells.odd]
id = 777
item = 555
cast_ms = 1250
channel_ms = 4000
area = { radius_yards = 20 }
[spells.hex]
id = 888
aura = "hex"
[auras.hex]
duration_ms = 9000
harmful = true
tick_ms = 1500
damage = 1
[actors.other]
miss_pct = 100
[templates.rat]
ai = "none"
""" + "".join(f"[auras.a{n}]\nharmful = true\n" for n in range(15))


def cases():
    for side, who, guid in (("SELF", "p", P), ("OTHER", "q", Q)):
        odd = f"gm spawn rat 4 0\nas {who} cast odd foe\nwait 1s"
        full = "".join(f"gm aura {who} a{n}\n" for n in range(15))
        yield f"SPELL_START_{side}", START, odd, (555, 777, guid, FOE, 2, 1250, 4000, 1)
        yield f"SPELL_GO_{side}", GO, f"{odd}\nwait 1s", (555, 777, guid, FOE, 256, 2, 1)
        hit = f"{odd}\ngm hit {who} 1"
        yield f"SPELL_DELAYED_{side}", "casterGuid delayMs", hit, (guid, 1000)
        hexed = f"{full}as foe cast hex {who}"
        yield f"AURA_CAST_ON_{side}", AURA, hexed, (888, FOE, guid, 6, 3, 1500, 0, 9000, 2)
    flay = "cast mind_flay foe"
    yield "SPELL_FAILED_SELF", "spellId result failedByServer", "cast odd q", (777, 0x0A, 1)
    yield "SPELL_FAILED_OTHER", "casterGuid spellId", "as q cast odd foe\nas q stop", (Q, 777)
    yield "SPELL_CHANNEL_START", "spellId targetGuid durationMs", flay, (15407, FOE, 3000)
    cut = f"{flay}\nwait 500ms\ngm hit p 1"
    yield "SPELL_CHANNEL_UPDATE", "spellId targetGuid remainingMs", cut, (15407, FOE, 1500)
    names = "casterGuid targetGuid word spellId durationMs"
    yield "UNIT_CASTEVENT", names, "cast odd foe", (P, FOE, "START", 777, 1250)


CASES = {event: rest for event, *rest in cases()}


@pytest.mark.parametrize("event", CASES)
def test_each_argument_reaches_its_named_local(yard, with_addons, event):
    names, script, values = CASES[event]
    names = [*names.split(), "corpseOwnerGuid"]
    assert len(set(values)) == len(values)
    assert names[:-1] == list(table.EVENTS[event].arguments)
    binds = f"local {', '.join(names)} = {', '.join(f'arg{n}' for n in range(1, 11))}"
    says = ", ".join(f'"{name}=" .. type({name}) .. ":" .. tostring({name})' for name in names)
    run = with_addons(yard(ODD_ONE), on(event, f"{binds}; print(event, {says})")).play(script)
    typed = [f"{'string' if isinstance(v, str) else 'number'}:{v}" for v in values] + ["nil:nil"]
    assert run.chat[-1].split() == [event, *map("=".join, zip(names, typed, strict=True))]


AGREES = """
local frame, checked = CreateFrame("Frame"), 0
local _, me = UnitExists("player")
local CHANNEL, castIds = 3, {}
local function idle(guid)
  local now = GetCastInfo(guid)
  assert(not now, event)
end
local function doing(guid, spellId, targetGuid, leftMs, castType)
  local now = assert(GetCastInfo(guid), event)
  assert(now.spellId == spellId and now.castRemainingMs == leftMs, event)
  assert(now.castType == castType and (not targetGuid or now.guid == targetGuid), event)
  assert(math.abs(now.castEndS - GetTime() - leftMs / 1000) < 1e-6, event)
end
local endsAt = {}
local on = {}
function on.SPELL_START()
  if arg8 == 2 then return idle(arg3) end
  local offGcd = GetSpellRecField(arg2, "startRecoveryTime") == 0
  doing(arg3, arg2, arg4, arg6, arg6 == 0 and arg7 > 0 and CHANNEL or offGcd and 1 or 0)
  assert(not castIds[GetCastInfo(arg3).castId], "a cast's id is its own")
  castIds[GetCastInfo(arg3).castId] = true
  assert(UnitName(arg3) and SpellInfo(arg2))
  endsAt[arg3] = GetTime() + arg6 / 1000
end
function on.SPELL_GO() idle(arg3) end
function on.SPELL_FAILED()
  if event == "SPELL_FAILED_OTHER" then idle(arg1) elseif arg2 == 0x23 then idle(me) end
  if arg2 == 0x61 then assert(GetCastInfo().castType == 0) end
end
function on.SPELL_DELAYED()
  endsAt[arg1] = endsAt[arg1] + arg2 / 1000
  assert(math.abs(GetCastInfo(arg1).castEndS - endsAt[arg1]) < 1e-6)
end
function on.SPELL_CHANNEL()
  if arg3 == 0 then idle(me) else doing(me, arg1, arg2, arg3, CHANNEL) end
end
function on.AURA_CAST_ON() assert(UnitExists(arg3)) end
function on.UNIT()
  if arg3 == "START" or arg3 == "CHANNEL" then
    doing(arg1, arg4, arg2 ~= "" and arg2, arg5, arg3 == "START" and 0 or CHANNEL)
  else
    idle(arg1)
  end
end
for name in string.gfind("NAMES", "%S+") do frame:RegisterEvent(name) end
frame:SetScript("OnEvent", function() on[gsub(event, "_%u+$", "")](); print(event) end)
""".replace("NAMES", " ".join(CASES))
SPELLS = "frostbolt mind_flay blizzard starshards auto_shot fire_blast corruption berserking"
LINES = [
    *(f"as {who} cast {spell} foe" for who in "pq" for spell in SPELLS.split()),
    *(f"as foe cast {spell} p" for spell in ("counterspell", "hammer_of_justice", "mind_flay")),
    *("gm hit p 1", "gm hit q 1", "stop", "as q stop", "move 1 0", "gm kill foe") * 2,
    *("wait 50ms", "wait 500ms", "wait 1500ms") * 6,
]


@settings(max_examples=30)
@given(lines=st.lists(st.sampled_from(LINES), min_size=15, max_size=40))
def test_a_getter_agrees_with_the_event_and_the_world_is_untouched(yard, with_addons, lines):
    plain = yard()
    watched = with_addons(plain, AGREES, EXAMPLE).play("cast frostbolt foe", *lines)
    assert "SPELL_START_SELF" in watched.chat
    assert watched.events == plain.play("cast frostbolt foe", *lines).events


def test_switches_start_off_and_registering_turns_on_only_its_own(yard, with_addons):
    show = 'print(GetCVar("NP_EnableSpellStartEvents"), GetCVar("NP_EnableSpellGoEvents"))\n'
    run = with_addons(yard(), show + on("SPELL_GO_OTHER", "") + show + 'print(GetCVar("x"))')
    assert run.chat == ["0 0", "0 1", "nil"]


def test_switching_off_afterwards_silences_the_handler(yard, with_addons):
    once = on("SPELL_GO_SELF", 'print(arg2); SetCVar("NP_EnableSpellGoEvents", 0)')
    run = with_addons(yard(), once).play("cast berserking", "cast food")
    run.play("cvar NP_EnableSpellGoEvents 1", "cast counterspell foe", "cast auto_shot foe")
    assert run.chat == ["20554", "2139"]


def test_on_update_runs_each_tick_while_shown_with_this_set(yard, with_addons):
    addon = """local frame = CreateFrame("Frame", "Clock")
    frame:SetWidth(10); frame:CreateTexture():SetAllPoints()
    frame:SetScript("OnUpdate", function()
      print(GetTime(), arg1, arg2, this == Clock)
      if GetTime() >= 0.1 then this:Hide() end
    end)"""
    run = with_addons(yard(), addon).play("wait 1s")
    assert run.chat == ["0.05 0.05 nil true", "0.1 0.05 nil true"]


def test_batching_does_not_change_what_an_addon_sees(yard, with_addons):
    ticks = 'CreateFrame("Frame"):SetScript("OnUpdate", function() print(GetCastInfo() and 1) end)'
    run = with_addons(yard(), ticks, EXAMPLE)
    view, opening = run.view.copy(), len(run.events)
    run.play("cast starshards foe", "wait 500ms", "gm hit p 1", "wait 2s", "stop", "wait 100ms")
    client = host.AddonHost(run.scenario.content, run.scenario.source.addons, "p", view)
    assert client.start() + client.feed(run.events[opening:], run.world.ms) == run.log


def test_units_are_known_by_token_and_guid(yard, with_addons):
    units = ["player", "TARGET", "targettarget", "party1", "party2", FOE, "0x0", "pet"]
    body = "".join(f'print(UnitName("{unit}"), UnitExists("{unit}"));' for unit in units)
    body += "print(SpellInfo(arg4)); print(SpellInfo(999))"
    run = with_addons(yard(), on("UNIT_CASTEVENT", body))
    run.play("as foe attack q", "cast frostbolt foe")
    assert run.chat == [
        *(f"P 1 {P}", f"Foe 1 {FOE}", f"Q 1 {Q}", f"Q 1 {Q}", "nil nil", f"Foe 1 {FOE}"),
        *("nil nil", "nil nil", "Frostbolt  Interface\\Icons\\Temp 0 30", "nil"),
    ]


def test_chat_can_be_expected_in_order_with_events(yard, with_addons):
    addon = on("SPELL_GO_SELF", 'DEFAULT_CHAT_FRAME:AddMessage("|cffff0000Gö|r \\27[2J", 1, 0, 0)')
    run = with_addons(yard(), addon).play("cast frostbolt foe", "expect no addon_chat", "wait 2s")
    run.play("expect next cast_went", 'expect next addon_chat text~"Gö " addon=addon1 ms=1500')
    run.play("expect next damage")
    assert str(run.log[0]) == "00:01.50  [addon1] Gö \ufffd[2J"
    assert len(run.attempt('expect addon_chat text~"Stop"')) == 1


def test_an_error_is_one_failure_and_neither_the_run_nor_the_addon_stops(yard, with_addons):
    addon = (
        'local f = CreateFrame("Frame")\nf:SetScript("OnUpdate", function()\nprint(1)\nx.y = 1 end)'
    )
    run = with_addons(yard(), addon)
    (failure,) = run.attempt("cast frostbolt foe", "wait for cast_went", "wait 500ms")
    assert str(failure).endswith(
        "addon1.lua:4: 00:00.05 `addon addon1.lua` failed: "
        "attempt to index global 'x' (a nil value)"
    )
    assert len(run.chat) == 2000 // 50


def test_an_event_that_never_fires_gets_a_note_and_no_failure(yard, with_addons):
    (note,) = with_addons(yard(), on("SPELL_STRAT_SELF", "")).play("wait 1s").log
    assert (note.kind, note.number) == ("note", 2)
    assert note.text == "SPELL_STRAT_SELF never fires in drypull; did you mean 'SPELL_START_SELF'?"


def test_chat_cannot_be_checked_where_addons_do_not_run(yard, with_addons):
    runner = Runner(with_addons(yard(), "error()").scenario, 0, run_addons=False)
    assert runner.failures == []
    assert "do not run" in runner.run(runner.parser.parse("expect no addon_chat")).cause


def test_a_missing_lupa_gets_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "lupa.lua51", None)
    with pytest.raises(BadInput, match=r'pip install ".*\[lua\]"'):
        host.check([EXAMPLE])


def test_a_missing_file_is_bad_input(yard, with_addons, tmp_path):
    with pytest.raises(BadInput, match=r"gone\.lua: no such file"):
        with_addons(yard(), tmp_path / "gone.lua")


class TestExample:
    @pytest.fixture
    def play(self, with_addons):
        def lines_of(*script):
            run = with_addons(builtin("casts"), EXAMPLE).play(*script)
            return [line.words.removeprefix("[castwatch] ") for line in run.log]

        return lines_of

    def test_its_bar_follows_a_cast_a_pushback_and_a_channel(self, play):
        assert play("cast starshards dummy_1", "wait 500ms", "gm hit caster 1", "wait 8s") == [
            "Starshards [..........] 1.0s casting",
            "Starshards [..........] 1.0s pushed back 500ms",
            "Starshards [==========] 0.0s done",
            "Starshards [==========] 6.0s channelling",
            "Starshards [..........] 0.0s over",
        ]

    def test_it_takes_the_channel_time_when_the_cast_time_is_zero(self, play):
        assert play("cast mind_flay dummy_1") == ["Mind Flay [==========] 3.0s channelling"]

    def test_it_tracks_a_debuff_only_when_it_hit(self, play):
        lines = play(
            "cast corruption nimble_dummy", "wait 2s", "cast corruption dummy_1", "wait 14s"
        )
        assert [line for line in lines if " on " in line] == [
            "Corruption on Dummy 1 from Caster, 12s",
            "Corruption on Dummy 1 has run out",
        ]

    def test_its_swing_timer_resets_on_start(self, play):
        lines = play("gm place caster 9 4", "attack dummy_1", "wait 1s", "cast hearthstone")
        assert (lines[0], lines[-1]) == ("Caster uses item 6948", "swing timer reset to 2.0s")
