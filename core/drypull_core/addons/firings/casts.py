"""Casts, as nampower and SuperWoW tell of them, and then as the unmodified client does."""

from __future__ import annotations

from typing import Any

from drypull_core.addons import spell_facts, table
from drypull_core.addons.client import Client
from drypull_core.addons.firings.registry import Firings, fires
from drypull_core.feed.events import casts

_START_FLAGS, _GO_FLAGS, _SHOT_FLAG = 0x2, 0x100, 0x20
_MAX_COUNTED = 255
_AUTO_SHOT_ID = 75
"""nampower drops this spell's failures."""


@fires(casts.CastStarted, casts.CastFailed, detail=True)
def _tried(client: Client, event: casts.CastStarted | casts.CastFailed) -> Firings:
    succeeded = isinstance(event, casts.CastStarted)
    if event.caster != client.player or (isinstance(event, casts.CastFailed) and event.started):
        return
    spell = client.content.spells.get(event.spell)
    arguments = {
        "success": int(succeeded),
        "spellId": client.spell_id(event.spell),
        "castType": spell_facts.cast_type(spell),
        "targetGuid": client.guids.of(event.target),
        "itemId": spell.item if spell else 0,
    }
    yield "SPELL_CAST_EVENT", arguments


def _cast_arguments(
    client: Client, event: casts.CastStarted | casts.CastWent, flags: int
) -> dict[str, Any]:
    return {
        "itemId": event.item,
        "spellId": client.spell_id(event.spell),
        "casterGuid": client.guids.of(event.caster),
        "targetGuid": client.guids.of(event.target),
        "castFlags": flags | (_SHOT_FLAG if event.repeat else 0),
    }


def cast_word(
    client: Client, word: str, caster: str, target: str | None, spell_id: int, duration_ms: int = 0
) -> Firings:
    """Fire SuperWoW's `UNIT_CASTEVENT`."""
    if word == "START" and not duration_ms:
        return
    arguments = {
        "casterGuid": client.guids.of(caster),
        "targetGuid": client.guids.of(target) if target else "",
        "word": word,
        "spellId": spell_id,
        "durationMs": duration_ms,
    }
    yield "UNIT_CASTEVENT", arguments


@fires(casts.CastStarted)
def _started(client: Client, event: casts.CastStarted) -> Firings:
    if client.sees(event.caster):
        arguments = _cast_arguments(client, event, _START_FLAGS) | {
            "castTimeMs": event.cast_ms,
            "channelDurationMs": event.channel_ms,
            "spellType": 2 if event.repeat else 1 if event.channel_ms else 0,
        }
        yield f"SPELL_START_{client.side(event.caster)}", arguments
        spell_id = client.spell_id(event.spell)
        yield from cast_word(client, "START", event.caster, event.target, spell_id, event.cast_ms)


@fires(casts.CastWent)
def _went(client: Client, event: casts.CastWent) -> Firings:
    if client.sees(event.caster):
        arguments = _cast_arguments(client, event, _GO_FLAGS) | {
            "numHit": min(len(event.hits), _MAX_COUNTED),
            "numMissed": min(len(event.misses), _MAX_COUNTED),
        }
        yield f"SPELL_GO_{client.side(event.caster)}", arguments
        yield from cast_word(
            client, "CAST", event.caster, event.target, client.spell_id(event.spell)
        )


@fires(casts.CastFailed)
def _failed(client: Client, event: casts.CastFailed) -> Firings:
    if event.caster == client.player and client.spell_id(event.spell) != _AUTO_SHOT_ID:
        # A plugin may fail a cast for a reason of its own, which has no byte.
        result = table.RESULT_BYTES.get(event.reason, table.RESULT_BYTES["interrupted"])
        spell_id = client.spell_id(event.spell)
        yield "SPELL_FAILED_SELF", {"spellId": spell_id, "result": result, "failedByServer": 1}
    if event.started:
        yield from _broken_off(client, event)


def _broken_off(client: Client, event: casts.CastFailed | casts.ChannelUpdated) -> Firings:
    if client.sees(event.caster):
        spell_id, caster_guid = client.spell_id(event.spell), client.guids.of(event.caster)
        if event.caster != client.player:
            yield "SPELL_FAILED_OTHER", {"casterGuid": caster_guid, "spellId": spell_id}
        yield from cast_word(client, "FAIL", event.caster, event.target, spell_id)


@fires(casts.CastDelayed)
def _delayed(client: Client, event: casts.CastDelayed) -> Firings:
    if client.sees(event.caster):
        arguments = {"casterGuid": client.guids.of(event.caster), "delayMs": event.delay_ms}
        yield f"SPELL_DELAYED_{client.side(event.caster)}", arguments


def _channel_arguments(
    client: Client, event: casts.ChannelStarted | casts.ChannelUpdated
) -> dict[str, Any]:
    return {"spellId": client.spell_id(event.spell), "targetGuid": client.guids.of(event.target)}


@fires(casts.ChannelStarted)
def _channel_started(client: Client, event: casts.ChannelStarted) -> Firings:
    length_ms, spell_id = event.duration_ms, client.spell_id(event.spell)
    if event.caster == client.player:
        yield "SPELL_CHANNEL_START", _channel_arguments(client, event) | {"durationMs": length_ms}
    if client.sees(event.caster):
        yield from cast_word(client, "CHANNEL", event.caster, event.target, spell_id, length_ms)


@fires(casts.ChannelUpdated)
def _channel_updated(client: Client, event: casts.ChannelUpdated) -> Firings:
    if event.caster == client.player:
        left = {"remainingMs": event.remaining_ms}
        yield "SPELL_CHANNEL_UPDATE", _channel_arguments(client, event) | left
    if event.cancelled:
        yield from _broken_off(client, event)


@fires(
    casts.CastStarted,
    casts.CastWent,
    casts.CastFailed,
    casts.CastDelayed,
    casts.ChannelStarted,
    casts.ChannelUpdated,
    casts.RepeatStopped,
)
def _own_cast(client: Client, event: Any) -> Firings:
    if event.caster != client.player:
        return
    name = client.spell_name(event.spell)
    match event:
        case casts.CastStarted(repeat=True):
            yield "START_AUTOREPEAT_SPELL", {}
        case casts.RepeatStopped():
            yield "STOP_AUTOREPEAT_SPELL", {}
        case casts.CastStarted(cast_ms=cast_ms) if cast_ms:
            yield "SPELLCAST_START", {"spellName": name, "castTimeMs": cast_ms}
        case casts.CastWent(repeat=False, in_passing=False):
            yield "SPELLCAST_STOP", {}
        case casts.CastFailed(reason="interrupted"):
            yield "SPELLCAST_INTERRUPTED", {}
        case casts.CastFailed():
            yield "SPELLCAST_FAILED", {}
        case casts.CastDelayed(delay_ms=delay_ms):
            yield "SPELLCAST_DELAYED", {"delayMs": delay_ms}
        case casts.ChannelStarted(duration_ms=duration_ms):
            yield "SPELLCAST_CHANNEL_START", {"durationMs": duration_ms, "spellName": name}
        case casts.ChannelUpdated(remaining_ms=0):
            yield "SPELLCAST_CHANNEL_STOP", {}
        case casts.ChannelUpdated(remaining_ms=remaining_ms):
            yield "SPELLCAST_CHANNEL_UPDATE", {"remainingMs": remaining_ms}


@fires(casts.CastStarted, casts.CastWent, detail=True)
def _cooldown_began(client: Client, event: casts.CastStarted | casts.CastWent) -> Firings:
    ready_ms = event.gcd_ends_ms if isinstance(event, casts.CastStarted) else event.ready_ms
    if event.caster == client.player and (ready_ms or 0) > event.ms:
        yield "SPELL_UPDATE_COOLDOWN", {}
