"""The one declaration of every event that an addon can be sent."""

from __future__ import annotations

from typing import Any, NamedTuple

START_SWITCH = "NP_EnableSpellStartEvents"
GO_SWITCH = "NP_EnableSpellGoEvents"
AURA_SWITCH = "NP_EnableAuraCastEvents"
SWING_SWITCH = "NP_EnableAutoAttackEvents"
HEAL_SWITCH = "NP_EnableSpellHealEvents"
SWITCHES = (START_SWITCH, GO_SWITCH, AURA_SWITCH, SWING_SWITCH, HEAL_SWITCH)

RESULT_BYTES = {
    "in_combat": 0x00,
    "bad_target": 0x0A,
    "caster_dead": 0x13,
    "interrupted": 0x23,
    "no_sight": 0x2A,
    "moving": 0x2E,
    "not_ready": 0x3C,
    "no_power": 0x4D,
    "out_of_range": 0x59,
    "in_progress": 0x61,
    "stunned": 0x64,
    "target_dead": 0x65,
}
WORDS = ("START", "CAST", "FAIL", "CHANNEL", "MAINHAND", "OFFHAND")
"""What `UNIT_CASTEVENT` can say."""
TEXT_ARGUMENTS = frozenset(
    (
        "action",
        "addonName",
        "descriptor",
        "eventName",
        "effectAuraStr",
        "mitigationStr",
        "spellName",
        "text",
        "unit",
    )
)
"""Arguments that are text. The rest are numbers, but for guids and `word`."""


class Declared(NamedTuple):
    """One event."""

    arguments: tuple[str, ...]
    when: str
    switch: str | None = None
    """The cvar that must be on for it to fire."""
    needs_player: bool = False
    detail: bool = False
    """It repeats what other events say, so lists leave it out unless asked for everything."""


_CAST = ("itemId", "spellId", "casterGuid", "targetGuid", "castFlags")
_START = (*_CAST, "castTimeMs", "channelDurationMs", "spellType")
_GO = (*_CAST, "numHit", "numMissed")
_DELAYED = ("casterGuid", "delayMs")
_AURA = (
    "spellId", "casterGuid", "targetGuid", "effect", "effectAuraName", "effectAmplitude",
    "effectMiscValue", "durationMs", "auraCapStatus",
)  # fmt: skip
_SPELL_DAMAGE = (
    "targetGuid", "casterGuid", "spellId", "amount", "mitigationStr", "hitInfo", "spellSchool",
    "effectAuraStr",
)  # fmt: skip
_SWING = (
    "attackerGuid", "targetGuid", "totalDamage", "hitInfo", "victimState", "subDamageCount",
    "blockedAmount", "totalAbsorb", "totalResist",
)  # fmt: skip
_HEAL = ("targetGuid", "casterGuid", "spellId", "amount", "critical", "periodic")
_MISS = ("casterGuid", "targetGuid", "spellId", "missInfo")
_SLOT = ("guid", "luaSlot", "spellId", "stackCount", "auraLevel", "auraSlot", "state")
_DURATION = ("auraSlot", "durationMs", "expirationTimeMs", "spellId")
_UNIT_GUID = ("guid", "isPlayer", "isTarget", "isMouseover", "isPet", "partyIndex", "raidIndex")


def _players(arguments: tuple[str, ...], when: str, switch: str | None = None) -> Declared:
    return Declared(arguments, when, switch, needs_player=True)


def _detail(arguments: tuple[str, ...], when: str, needs_player: bool = False) -> Declared:
    return Declared(arguments, when, needs_player=needs_player, detail=True)


MOD_EVENTS = {
    "SPELL_START_SELF": Declared(_START, "The player begins any spell", START_SWITCH, True),
    "SPELL_START_OTHER": Declared(_START, "Someone else does", START_SWITCH),
    "SPELL_GO_SELF": Declared(_GO, "The player's spell or shot goes off", GO_SWITCH, True),
    "SPELL_GO_OTHER": Declared(_GO, "Someone else's does", GO_SWITCH),
    "SPELL_FAILED_SELF": Declared(
        ("spellId", "result", "failedByServer"),
        "The player's cast is refused, or ends before it goes",
        needs_player=True,
    ),
    "SPELL_FAILED_OTHER": Declared(
        ("casterGuid", "spellId"), "Someone else's cast or channel is broken off"
    ),
    "SPELL_DELAYED_SELF": Declared(_DELAYED, "The player's cast is pushed back", needs_player=True),
    "SPELL_DELAYED_OTHER": Declared(_DELAYED, "Another player's is"),
    "SPELL_CHANNEL_START": Declared(
        ("spellId", "targetGuid", "durationMs"), "The player begins to channel", needs_player=True
    ),
    "SPELL_CHANNEL_UPDATE": Declared(
        ("spellId", "targetGuid", "remainingMs"),
        "The player's channel is shortened, or ends with 0",
        needs_player=True,
    ),
    "AURA_CAST_ON_SELF": Declared(_AURA, "An aura lands on the player", AURA_SWITCH, True),
    "AURA_CAST_ON_OTHER": Declared(_AURA, "An aura lands on someone else", AURA_SWITCH),
    "UNIT_CASTEVENT": Declared(
        ("casterGuid", "targetGuid", "word", "spellId", "durationMs"),
        "Anyone starts, finishes, fails, channels or swings",
    ),
    "SPELL_CAST_EVENT": _detail(
        ("success", "spellId", "castType", "targetGuid", "itemId"), "The player tries a spell", True
    ),
    "SPELL_DAMAGE_EVENT_SELF": _players(_SPELL_DAMAGE, "The player's spell or aura does damage"),
    "SPELL_DAMAGE_EVENT_OTHER": Declared(_SPELL_DAMAGE, "Someone else's does"),
    "SPELL_MISS_SELF": _players(_MISS, "The player's spell misses"),
    "SPELL_MISS_OTHER": Declared(_MISS, "Someone else's does"),
    "AUTO_ATTACK_SELF": _players(_SWING, "The player's swing hits or misses", SWING_SWITCH),
    "AUTO_ATTACK_OTHER": Declared(_SWING, "Someone else's does", SWING_SWITCH),
    "SPELL_HEAL_BY_SELF": _players(_HEAL, "The player heals", HEAL_SWITCH),
    "SPELL_HEAL_BY_OTHER": Declared(_HEAL, "Someone else does", HEAL_SWITCH),
    "SPELL_HEAL_ON_SELF": _players(_HEAL, "The player is healed", HEAL_SWITCH),
    **{
        f"{kind.upper()}_{change}_{side}": Declared(
            _SLOT, f"{who} {verb} a {kind}, or a stack of it", needs_player=side == "SELF"
        )
        for kind in ("buff", "debuff")
        for change, verb in (("ADDED", "gains"), ("REMOVED", "loses"))
        for side, who in (("SELF", "The player"), ("OTHER", "Someone else"))
    },
    "BUFF_UPDATE_DURATION_SELF": _detail(_DURATION, "A buff on the player starts its time", True),
    "DEBUFF_UPDATE_DURATION_SELF": _detail(_DURATION, "A debuff does", True),
    "UNIT_DIED": Declared(("guid",), "Anyone dies"),
    "UNIT_HEALTH_GUID": _detail(_UNIT_GUID, "Anyone's health changes"),
    "UNIT_MANA_GUID": _detail(_UNIT_GUID, "Anyone's mana changes"),
    "UNIT_AURA_GUID": _detail(_UNIT_GUID, "Anyone's auras change"),
    "RAW_COMBATLOG": _detail(("eventName", "text"), "A line of the log, with guids for names"),
}
"""nampower's events, and SuperWoW's `UNIT_CASTEVENT` and `RAW_COMBATLOG`."""

CLIENT_EVENTS = {
    "SPELLCAST_START": _players(("spellName", "castTimeMs"), "The player begins a timed cast"),
    "SPELLCAST_STOP": _players((), "The player's spell goes off"),
    "SPELLCAST_FAILED": _players((), "The player's spell is refused, or fails"),
    "SPELLCAST_INTERRUPTED": _players((), "The player's cast is broken off"),
    "SPELLCAST_DELAYED": _players(("delayMs",), "The player's cast is pushed back"),
    "SPELLCAST_CHANNEL_START": _players(("durationMs", "spellName"), "The player channels"),
    "SPELLCAST_CHANNEL_UPDATE": _players(("remainingMs",), "The player's channel is shortened"),
    "SPELLCAST_CHANNEL_STOP": _players((), "The player's channel ends"),
    "START_AUTOREPEAT_SPELL": _players((), "The player begins to shoot"),
    "STOP_AUTOREPEAT_SPELL": _players((), "The player stops shooting"),
    "PLAYER_REGEN_DISABLED": _players((), "The player enters combat"),
    "PLAYER_REGEN_ENABLED": _players((), "The player leaves combat"),
    "PLAYER_ENTER_COMBAT": _players((), "The player begins to attack"),
    "PLAYER_LEAVE_COMBAT": _players((), "The player stops attacking"),
    "PLAYER_DEAD": _players((), "The player dies"),
    "PLAYER_TARGET_CHANGED": _players((), "`target` is someone else, or nobody"),
    "PLAYER_AURAS_CHANGED": _detail((), "The player's auras change", True),
    "PARTY_MEMBERS_CHANGED": _detail((), "Another player of the team comes or goes", True),
    "SPELL_UPDATE_COOLDOWN": _detail((), "A cooldown of the player's starts", True),
    "UNIT_HEALTH": _detail(("unit",), "Health changes: once for each token, and the guid"),
    "UNIT_MAXHEALTH": _detail(("unit",), "The same for greatest health"),
    "UNIT_MANA": _detail(("unit",), "The same for mana"),
    "UNIT_MAXMANA": _detail(("unit",), "The same for greatest mana"),
    "UNIT_AURA": _detail(("unit",), "The same for auras"),
    "UNIT_COMBAT": _detail(
        ("unit", "action", "descriptor", "amount", "spellSchool"),
        "The same for a hit, miss or heal",
    ),
}
"""The unmodified client's events."""

_SOURCES = (
    "SELF", "PARTY", "HOSTILEPLAYER", "CREATURE_VS_SELF", "CREATURE_VS_PARTY",
    "CREATURE_VS_CREATURE",
)  # fmt: skip
_BEARERS = ("SELF", "PARTY", "HOSTILEPLAYER", "CREATURE")
LOG_EVENTS = {
    f"CHAT_MSG_{pattern.format(who)}": _detail(("text",), when)
    for pattern, whose, when in (
        ("COMBAT_{}_HITS", _SOURCES, "A swing hits"),
        ("COMBAT_{}_MISSES", _SOURCES, "A swing misses"),
        ("SPELL_{}_DAMAGE", _SOURCES, "A harmful spell begins, hits or misses"),
        ("SPELL_{}_BUFF", _SOURCES, "A helpful spell begins or heals"),
        ("SPELL_PERIODIC_{}_DAMAGE", _BEARERS, "A debuff lands or ticks"),
        ("SPELL_PERIODIC_{}_BUFFS", _BEARERS, "A buff lands or ticks"),
        ("SPELL_AURA_GONE_{}", ("SELF", "PARTY", "OTHER"), "An aura fades"),
        ("COMBAT_{}_DEATH", ("FRIENDLY", "HOSTILE"), "Someone dies"),
    )
    for who in whose
}
"""The combat log, in English."""

EVENTS = MOD_EVENTS | CLIENT_EVENTS | LOG_EVENTS
"""All that comes from the feed."""

LOGIN_EVENTS = {
    "ADDON_LOADED": Declared(("addonName",), "An addon's files have run"),
    "VARIABLES_LOADED": Declared((), "Then, once all have loaded"),
    "SPELLS_CHANGED": Declared((), "Then"),
    "PLAYER_LOGIN": Declared((), "Then"),
    "PLAYER_ENTERING_WORLD": Declared((), "Last"),
}
"""What only Lua hears, as the addons load."""


def in_order(event: str, arguments: dict[str, Any]) -> tuple[Any, ...]:
    """Return named arguments by position. Anything but exactly the declared ones is an error."""
    if event not in EVENTS:
        raise ValueError(f"{event} is not a declared addon event")
    names = EVENTS[event].arguments
    if arguments.keys() != set(names):
        raise ValueError(f"{event} takes {', '.join(names)}, not {', '.join(arguments)}")
    return tuple([arguments[name] for name in names])
