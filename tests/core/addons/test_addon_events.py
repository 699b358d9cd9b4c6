"""Each event through named Lua locals. The names are in the order of the mods' own documents."""

import re

import pytest

from drypull_core.addons import stock, table
from drypull_core.addons.feed import Watcher
from drypull_core.addons.stock import strings
from tests.core.addons.test_addon_host import CASES as CAST_CASES
from tests.core.addons.test_addon_host import FOE, P, Q, on

OTHER = "0xF1300006B5000002"
CONTENT = """
[actors.foe]
attack_damage = 7
level = 31
[actors.other]
miss_pct = 100
[actors.p]
attack_damage = 9
level = 21
max_mana = 5000
[actors.q]
attack_damage = 11
level = 22
[spells.burn]
id = 701
school = "shadow"
damage = 40
[spells.mend]
id = 702
target = "friend"
heal = 30
cast_ms = 500
[spells.ward]
id = 703
target = "friend"
aura = "ward"
[spells.rot]
id = 704
aura = "rot"
[spells.rain]
id = 705
item = 66
target = "ground"
[auras.ward]
duration_ms = 4000
tick_ms = 2000
heal = 3
[auras.rot]
duration_ms = 3000
harmful = true
school = "nature"
damage = 5
[auras.old]
[auras.bad]
harmful = true
[templates.mate]
team = "party"
npc = false
ai = "none"
"""
DAMAGE = "targetGuid casterGuid spellId amount mitigationStr hitInfo spellSchool effectAuraStr"
SWING = (
    "attackerGuid targetGuid totalDamage hitInfo victimState subDamageCount blockedAmount "
    "totalAbsorb totalResist"
)
HEAL = "targetGuid casterGuid spellId amount critical periodic"
SLOT = "guid luaSlot spellId stackCount auraLevel auraSlot state"
DURATION = "auraSlot durationMs expirationTimeMs spellId"
UNIT = "guid isPlayer isTarget isMouseover isPet partyIndex raidIndex"


def mod_cases():
    for side, who, guid in (("SELF", "p", P), ("OTHER", "q", Q)):
        burn = FOE, guid, 701, 40, "0,0,0", 0, 5, "2,0,0,0"
        yield f"SPELL_DAMAGE_EVENT_{side}", DAMAGE, f"as {who} cast burn foe", burn
        miss = "casterGuid targetGuid spellId missInfo"
        yield f"SPELL_MISS_{side}", miss, f"as {who} cast burn other", (guid, OTHER, 701, 1)
        swing = guid, FOE, 9 if who == "p" else 11, 2, 1, 1, 0, 0, 0
        attack = f"gm place {who} 4 0\nas {who} attack foe\nwait 100ms"
        yield f"AUTO_ATTACK_{side}", SWING, attack, swing
        mate, mates_guid = ("q", Q) if who == "p" else ("p", P)
        mend = f"as {who} cast mend {mate}\nwait 1s"
        yield f"SPELL_HEAL_BY_{side}", HEAL, mend, (mates_guid, guid, 702, 30, 0, 0)
        ward = f"gm aura {who} old\nas q cast ward {who}"
        yield f"BUFF_ADDED_{side}", SLOT, ward, (guid, 2, 703, 1, 22, 1, 0)
        yield f"BUFF_REMOVED_{side}", SLOT, f"{ward}\nwait 5s", (guid, 2, 703, 1, 22, 1, 1)
        rot = f"gm aura {who} bad\nas foe cast rot {who}"
        yield f"DEBUFF_ADDED_{side}", SLOT, rot, (guid, 2, 704, 1, 31, 33, 0)
        yield f"DEBUFF_REMOVED_{side}", SLOT, f"{rot}\nwait 4s", (guid, 2, 704, 1, 31, 33, 1)
    yield "SPELL_HEAL_ON_SELF", HEAL, "as q cast ward p\nwait 2s", (P, Q, 703, 3, 0, 1)
    again = "as q cast ward p\nwait 2s\nas q cast ward p"
    yield "BUFF_UPDATE_DURATION_SELF", DURATION, again, (0, 4000, 6000, 703)
    yield "DEBUFF_UPDATE_DURATION_SELF", DURATION, "wait 1s\ngm aura p rot", (32, 3000, 4000, 0)
    tried = "success spellId castType targetGuid itemId"
    yield "SPELL_CAST_EVENT", tried, "cast rain 4 0", (1, 705, 4, f"0x{0:016X}", 66)
    died = "CHAT_MSG_COMBAT_HOSTILE_DEATH", f"{FOE} dies."
    yield "RAW_COMBATLOG", "eventName text", "gm kill foe", died
    yield "UNIT_DIED", "guid", "gm kill foe", (FOE,)
    yield "UNIT_HEALTH_GUID", UNIT, "gm hit q 1", (Q, 0, 0, 0, 0, 1, 0)
    yield "UNIT_MANA_GUID", UNIT, "cast fire_blast foe", (P, 1, 0, 0, 0, 0, 0)
    yield "UNIT_AURA_GUID", UNIT, "target foe\ngm aura foe old", (FOE, 0, 1, 0, 0, 0, 0)


def client_cases():
    bolt, flay = "cast frostbolt foe", "cast mind_flay foe"
    yield "SPELLCAST_START", "spellName castTimeMs", bolt, ("Frostbolt", 1500)
    yield "SPELLCAST_DELAYED", "delayMs", f"{bolt}\nwait 1s\ngm hit p 1", (1000,)
    yield "SPELLCAST_CHANNEL_START", "durationMs spellName", flay, (3000, "Mind Flay")
    yield "SPELLCAST_CHANNEL_UPDATE", "remainingMs", f"{flay}\ngm hit p 1", (2000,)
    combat = "unit action descriptor amount spellSchool"
    yield "UNIT_COMBAT", combat, "cast burn foe", (FOE, "WOUND", "", 40, 5)
    for event, line in {
        "UNIT_HEALTH": "gm hit q 1",
        "UNIT_MAXHEALTH": "gm set q max_health=5",
        "UNIT_MANA": "gm set q mana=0",
        "UNIT_MAXMANA": "gm set q max_mana=5",
        "UNIT_AURA": "gm aura q old",
    }.items():
        yield event, "unit", line, (Q,)
    for event, lines in {
        "SPELLCAST_STOP": f"{bolt}\nwait 2s",
        "SPELLCAST_FAILED": "cast frostbolt q",
        "SPELLCAST_INTERRUPTED": f"{bolt}\nstop",
        "SPELLCAST_CHANNEL_STOP": f"{flay}\nwait 3s",
        "START_AUTOREPEAT_SPELL": "cast auto_shot foe",
        "STOP_AUTOREPEAT_SPELL": "cast auto_shot foe\nstop",
        "PLAYER_REGEN_DISABLED": "cast burn foe",
        "PLAYER_REGEN_ENABLED": "cast burn foe\ngm kill foe\nwait 10s",
        "PLAYER_ENTER_COMBAT": "attack foe",
        "PLAYER_LEAVE_COMBAT": "attack foe\nstop",
        "PLAYER_DEAD": "gm kill p",
        "PLAYER_TARGET_CHANGED": "target q",
        "PLAYER_AURAS_CHANGED": "gm aura p old",
        "PARTY_MEMBERS_CHANGED": "gm despawn q",
        "SPELL_UPDATE_COOLDOWN": bolt,
    }.items():
        yield event, "", lines, ()


CASES = {event: rest for event, *rest in (*mod_cases(), *client_cases())}


def test_every_declared_event_is_real_and_has_a_case():
    assert {*table.EVENTS, *table.LOGIN_EVENTS} <= stock.events()
    assert {*table.MOD_EVENTS, *table.CLIENT_EVENTS} == {*CASES, *CAST_CASES}


@pytest.mark.parametrize("event", CASES)
def test_each_argument_reaches_its_named_local(yard, with_addons, event):
    names, script, values = CASES[event]
    assert names.split() == list(table.EVENTS[event].arguments)
    names = [*names.split(), "beyond"]
    binds = f"local {', '.join(names)} = {', '.join(f'arg{n}' for n in range(1, 11))}"
    says = ' .. "|" .. '.join(f'type({name}) .. ":" .. tostring({name})' for name in names)
    run = with_addons(yard(CONTENT), on(event, f"{binds}; print({says})")).play(script)
    typed = [f"{'string' if isinstance(v, str) else 'number'}:{v}" for v in values]
    assert run.chat[-1].split("|") == [*typed, "nil:nil"]


def test_a_miss_and_an_off_hand_swing_have_their_flags(yard):
    run = yard(CONTENT.replace("level = 21", "offhand_damage = 2"))
    run.play("gm place p 6 0", "attack other", "wait 1s", "attack foe", "wait 3s")
    run.play(
        "expect addon AUTO_ATTACK_SELF targetGuid=other hitInfo=0x10 victimState=0 totalDamage=0",
        "expect addon AUTO_ATTACK_SELF targetGuid=foe hitInfo=0x6 totalDamage=2",
    )


def test_nampower_drops_the_failures_of_auto_shot(yard):
    yard().play("cast auto_shot q", "expect cast_failed", "expect no addon SPELL_FAILED_SELF")


def test_stacks_and_each_casters_copy_have_their_own_events(yard):
    content = CONTENT.replace('school = "nature"', 'max_stacks = 3\ncasters = "separate"')
    yard(content).play(
        *("cast rot foe", "as q cast rot foe", "wait 1500ms", "cast rot foe"),
        "expect next addon DEBUFF_ADDED_OTHER auraSlot=32 stackCount=1 auraLevel=21 state=0",
        "expect next addon DEBUFF_ADDED_OTHER auraSlot=33 stackCount=1 auraLevel=22 state=0",
        "expect next addon DEBUFF_ADDED_OTHER auraSlot=32 stackCount=2 state=2",
        *("wait 2s", "expect 1 addon DEBUFF_REMOVED_OTHER auraSlot=33 luaSlot=2"),
    )


def test_what_a_shield_soaks_up_is_told_apart(yard):
    content = CONTENT.replace("[auras.old]", "[auras.old]\nabsorb = 15")
    run = yard(content).play("gm aura foe old", "cast burn foe")
    run.play('expect addon SPELL_DAMAGE_EVENT_SELF amount=25 mitigationStr="15,0,0"')


LOG = {
    "as q cast mend p\nwait 1s": [
        ("SPELL_PARTY_BUFF", "Q begins to cast Mend."),
        ("SPELL_PARTY_BUFF", "Q's Mend heals you for 30."),
    ],
    "cast burn foe": [("SPELL_SELF_DAMAGE", "Your Burn hits Foe for 40 Shadow damage.")],
    "cast burn other": [("SPELL_SELF_DAMAGE", "Your Burn missed Other.")],
    "gm place p 4 0\nas foe attack p\nwait 100ms": [
        ("COMBAT_CREATURE_VS_SELF_HITS", "Foe hits you for 7.")
    ],
    "cast rot foe\nwait 1s\ngm kill foe": [
        ("SPELL_PERIODIC_CREATURE_DAMAGE", "Foe is afflicted by Rot."),
        ("SPELL_PERIODIC_CREATURE_DAMAGE", "Foe suffers 5 Nature damage from your Rot."),
        ("SPELL_AURA_GONE_OTHER", "Rot fades from Foe."),
        ("COMBAT_HOSTILE_DEATH", "Foe dies."),
    ],
}


@pytest.mark.parametrize("script", LOG)
def test_the_combat_log_reads_as_the_clients_and_fits_its_global_strings(yard, script):
    run = yard(CONTENT).play(script)
    rows = Watcher(run.scenario.content).feed(run.events)
    lines = [(row.event[9:], row.args[0]) for row in rows if row.event in table.LOG_EVENTS]
    assert sorted(lines) == sorted(LOG[script])
    patterns = [re.sub("%[sd]", ".+", re.escape(each)) for each in strings.written().values()]
    assert all(any(re.fullmatch(each, words) for each in patterns) for _, words in lines)


AGREES = """
local frame, on = CreateFrame("Frame"), {}
function on.DEBUFF_ADDED_OTHER()
  local _, stacks, _, spellId = UnitDebuff(arg1, arg2)
  assert(spellId == arg3 and stacks == arg4 and GetUnitField(arg1, "aura")[arg6 + 1] == arg3)
end
function on.DEBUFF_REMOVED_OTHER() assert(GetUnitField(arg1, "aura")[arg6 + 1] == 0) end
function on.BUFF_ADDED_SELF()
  assert(GetPlayerBuffID(GetPlayerBuff(arg2 - 1, "HELPFUL")) == arg3)
end
function on.SPELL_DAMAGE_EVENT_SELF()
  lost = (lost or 0) + arg4
  assert(UnitHealth(arg1) == UnitHealthMax(arg1) - lost)
end
function on.UNIT_DIED() assert(UnitIsDead(arg1) and UnitHealth(arg1) == 0) end
function on.PLAYER_REGEN_DISABLED() assert(UnitAffectingCombat("player")) end
function on.PLAYER_TARGET_CHANGED()
  assert(UnitName("target") == "Foe" and TargetFrame:IsShown())
end
function on.AUTO_ATTACK_OTHER() assert(UnitAttackSpeed(arg1) == 2) end
for name in on do frame:RegisterEvent(name) end
frame:SetScript("OnEvent", function() on[event]() print(event) end)
"""


def test_getters_agree_with_the_event_being_handled(yard, with_addons):
    run = with_addons(yard(CONTENT), AGREES).play("target foe", "cast rot foe", "as q cast ward p")
    run.play("gm place q 4 0", "as foe attack q", "wait 4s", "gm kill foe")
    assert set(run.chat) == set(re.findall(r"function on\.(\w+)", AGREES))


def test_a_selection_outlasts_the_cast_but_until_then_the_cast_is_the_target(load):
    run = load(on("PLAYER_TARGET_CHANGED", 'print(GetTime(), UnitName("target"))'))
    run.play("cast frostbolt foe", "wait 2s", "target other", "cast frostbolt foe", "wait 2s")
    assert run.play("target none").chat == ["0 Foe", "1.5 nil", "2 Other", "4 nil"]


def test_logging_in_fires_its_events_in_order_and_real_names_are_no_typos(load):
    events = [*table.LOGIN_EVENTS, "BAG_UPDATE"]
    run = load("\n".join(on(each, "print(event, arg1)") for each in reversed(events)))
    assert run.chat == [
        *("ADDON_LOADED addon1", "VARIABLES_LOADED nil", "SPELLS_CHANGED nil"),
        *("PLAYER_LOGIN nil", "PLAYER_ENTERING_WORLD nil"),
    ]
    assert run.log[-1].text == "real, but never fired in drypull: BAG_UPDATE"
    assert run.runner.warnings() == []


@pytest.mark.parametrize(
    ("code", "meant"),
    [
        (on("PALYER_LOGIN", ""), "PLAYER_LOGIN"),
        (on("spell_go_self", ""), "SPELL_GO_SELF"),
        ('SetCVar("NP_EnableSpellGoEvent", 1)', "NP_EnableSpellGoEvents"),
    ],
)
def test_a_misspelt_name_is_a_warning(load, code, meant):
    (warning,) = load(code).runner.warnings()
    assert f"did you mean '{meant}'" in warning.cause
