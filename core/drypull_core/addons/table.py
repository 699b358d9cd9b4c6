"""The one declaration of every event that an addon can be sent."""

from __future__ import annotations

from typing import Any, NamedTuple

START_SWITCH = "NP_EnableSpellStartEvents"
GO_SWITCH = "NP_EnableSpellGoEvents"
AURA_SWITCH = "NP_EnableAuraCastEvents"
SWITCHES = (START_SWITCH, GO_SWITCH, AURA_SWITCH)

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


class Declared(NamedTuple):
    """One event."""

    arguments: tuple[str, ...]
    when: str
    switch: str | None = None
    """The cvar that must be on for it to fire."""
    needs_player: bool = False


_CAST = ("itemId", "spellId", "casterGuid", "targetGuid", "castFlags")
_START = (*_CAST, "castTimeMs", "channelDurationMs", "spellType")
_GO = (*_CAST, "numHit", "numMissed")
_DELAYED = ("casterGuid", "delayMs")
_AURA = (
    "spellId", "casterGuid", "targetGuid", "effect", "effectAuraName", "effectAmplitude",
    "effectMiscValue", "durationMs", "auraCapStatus",
)  # fmt: skip

EVENTS = {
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
}


def in_order(event: str, arguments: dict[str, Any]) -> tuple[Any, ...]:
    """Return named arguments by position. Anything but exactly the declared ones is an error."""
    if event not in EVENTS:
        raise ValueError(f"{event} is not a declared addon event")
    names = EVENTS[event].arguments
    if arguments.keys() != set(names):
        raise ValueError(f"{event} takes {', '.join(names)}, not {', '.join(arguments)}")
    return tuple([arguments[name] for name in names])
