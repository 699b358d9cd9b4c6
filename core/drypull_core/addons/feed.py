"""From the core's events to the addon events that the player's client would fire."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from drypull_core.addons import table
from drypull_core.addons.aura_arguments import aura_arguments
from drypull_core.addons.guids import Guids
from drypull_core.feed.events import actors, casts, combat, movement
from drypull_core.feed.events.base import Event
from drypull_core.feed.fold import fold
from drypull_core.feed.view import View
from drypull_core.schema import Content

_START_FLAGS, _GO_FLAGS, _SHOT_FLAG = 0x2, 0x100, 0x20
_MOST_COUNTED = 255
_SWING_SPELL_ID = 6603


class Fired(NamedTuple):
    """One addon event, with its arguments by position."""

    ms: int
    event: str
    args: tuple[Any, ...]

    def named(self) -> dict[str, Any]:
        """Return the arguments by name."""
        return dict(zip(table.EVENTS[self.event].arguments, self.args, strict=True))

    def as_json(self) -> str:
        """Return the line that `--addon-events` prints."""
        return json.dumps(self._asdict())


class Watcher:
    """The player's client: it folds each event, and says what that fires.

    `view` is the world just after the latest event, so a getter that reads it agrees with the
    event being handled. It sees those on the player's map, or everyone when there is no player.
    """

    def __init__(
        self,
        content: Content,
        player: str | None = None,
        view: View | None = None,
        switches_on: bool = True,
    ) -> None:
        self.content = content
        self.player = player or content.player
        self.view = View() if view is None else view.copy()
        self.guids = Guids(content)
        self.cvars = {name.lower(): str(int(switches_on)) for name in table.SWITCHES}
        """By name in lower case: the game ignores it."""
        for actor in self.view.actors.values():
            self.guids.give(actor)
            if actor.key == self.player:
                self.cvars |= {name.lower(): str(value) for name, value in actor.cvars.items()}

    def feed(self, events: Iterable[Event]) -> Iterator[Fired]:
        """Yield what each event fires. An event is folded only once the last one's are taken."""
        for event in events:
            self.follow(event)
            yield from self._fire(event)

    def recall(self, history: Sequence[Event]) -> Iterator[Fired]:
        """Yield what was fired by the latest events that the view already holds.

        It goes by who is in sight now, which is all that a client that has just come can do.
        """
        for event in reversed(history):
            if isinstance(event, actors.CvarSet) and event.actor == self.player:
                self.cvars[event.name.lower()] = "1"
        for event in history:
            if isinstance(event, actors.CvarSet):
                self._set_cvar(event)
            yield from self._fire(event)

    def follow(self, event: Event) -> None:
        """Take an event in, and fire nothing."""
        fold(self.view, event)
        if isinstance(event, actors.Spawned):
            self.guids.give(self.view.actors[event.actor])
        elif isinstance(event, actors.CvarSet):
            self._set_cvar(event)

    def is_on(self, switch: str | None) -> bool:
        """Tell whether events behind this switch fire."""
        return switch is None or self.cvars[switch.lower()] not in ("0", "")

    def sees(self, key: str) -> bool:
        """Tell whether the client knows of an actor."""
        actor, player = self.view.actors.get(key), self.view.actors.get(self.player or "")
        return actor is not None and (player is None or player.map == actor.map)

    def spell_id(self, key: str | None) -> int:
        """Return the number by which addons know a spell."""
        spell = self.content.spells.get(key or "")
        return spell.id if spell else 0

    def _set_cvar(self, event: actors.CvarSet) -> None:
        if event.actor == self.player:
            self.cvars[event.name.lower()] = str(event.value)

    def _fire(self, event: Event) -> Iterator[Fired]:
        translate = _TRANSLATORS.get(type(event))
        for name, arguments in translate(self, event) if translate else ():
            args = table.in_order(name, arguments)
            if self.is_on(table.EVENTS[name].switch):
                yield Fired(event.ms, name, args)


_Firings = Iterator[tuple[str, dict[str, Any]]]


def _side(client: Watcher, key: str) -> str:
    return "SELF" if key == client.player else "OTHER"


def _cast_arguments(
    client: Watcher, event: casts.CastStarted | casts.CastWent, flags: int
) -> dict[str, Any]:
    return {
        "itemId": event.item,
        "spellId": client.spell_id(event.spell),
        "casterGuid": client.guids.of(event.caster),
        "targetGuid": client.guids.of(event.target),
        "castFlags": flags | (_SHOT_FLAG if event.repeat else 0),
    }


def _word(
    client: Watcher, word: str, caster: str, target: str | None, spell_id: int, duration_ms: int = 0
) -> _Firings:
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


def _started(client: Watcher, event: casts.CastStarted) -> _Firings:
    if client.sees(event.caster):
        arguments = _cast_arguments(client, event, _START_FLAGS) | {
            "castTimeMs": event.cast_ms,
            "channelDurationMs": event.channel_ms,
            "spellType": 2 if event.repeat else 1 if event.channel_ms else 0,
        }
        yield f"SPELL_START_{_side(client, event.caster)}", arguments
        spell_id = client.spell_id(event.spell)
        yield from _word(client, "START", event.caster, event.target, spell_id, event.cast_ms)


def _went(client: Watcher, event: casts.CastWent) -> _Firings:
    if client.sees(event.caster):
        arguments = _cast_arguments(client, event, _GO_FLAGS) | {
            "numHit": min(len(event.hits), _MOST_COUNTED),
            "numMissed": min(len(event.misses), _MOST_COUNTED),
        }
        yield f"SPELL_GO_{_side(client, event.caster)}", arguments
        yield from _word(client, "CAST", event.caster, event.target, client.spell_id(event.spell))


def _failed(client: Watcher, event: casts.CastFailed) -> _Firings:
    if event.caster == client.player:
        # A plugin may fail a cast for a reason of its own, which has no byte.
        result = table.RESULT_BYTES.get(event.reason, table.RESULT_BYTES["interrupted"])
        spell_id = client.spell_id(event.spell)
        yield "SPELL_FAILED_SELF", {"spellId": spell_id, "result": result, "failedByServer": 1}
    if event.started:
        yield from _broken_off(client, event)


def _broken_off(client: Watcher, event: casts.CastFailed | casts.ChannelUpdated) -> _Firings:
    if client.sees(event.caster):
        spell_id, caster_guid = client.spell_id(event.spell), client.guids.of(event.caster)
        if event.caster != client.player:
            yield "SPELL_FAILED_OTHER", {"casterGuid": caster_guid, "spellId": spell_id}
        yield from _word(client, "FAIL", event.caster, event.target, spell_id)


def _delayed(client: Watcher, event: casts.CastDelayed) -> _Firings:
    if client.sees(event.caster):
        arguments = {"casterGuid": client.guids.of(event.caster), "delayMs": event.delay_ms}
        yield f"SPELL_DELAYED_{_side(client, event.caster)}", arguments


def _channel_arguments(
    client: Watcher, event: casts.ChannelStarted | casts.ChannelUpdated
) -> dict[str, Any]:
    return {"spellId": client.spell_id(event.spell), "targetGuid": client.guids.of(event.target)}


def _channel_started(client: Watcher, event: casts.ChannelStarted) -> _Firings:
    length_ms, spell_id = event.duration_ms, client.spell_id(event.spell)
    if event.caster == client.player:
        yield "SPELL_CHANNEL_START", _channel_arguments(client, event) | {"durationMs": length_ms}
    if client.sees(event.caster):
        yield from _word(client, "CHANNEL", event.caster, event.target, spell_id, length_ms)


def _channel_updated(client: Watcher, event: casts.ChannelUpdated) -> _Firings:
    if event.caster == client.player:
        left = {"remainingMs": event.remaining_ms}
        yield "SPELL_CHANNEL_UPDATE", _channel_arguments(client, event) | left
    if event.cancelled:
        yield from _broken_off(client, event)


def _aura_applied(client: Watcher, event: combat.AuraApplied) -> _Firings:
    content = client.content
    if client.sees(event.actor) and (aura := content.auras.get(event.aura)):
        # No spell is behind `gm aura`, so it passes for the first that applies the same aura.
        same = (key for key, spell in content.spells.items() if spell.aura == event.aura)
        arguments = aura_arguments(content, aura, client.view.actors[event.actor]) | {
            "spellId": client.spell_id(event.spell or next(same, None)),
            "casterGuid": client.guids.of(event.source),
            "targetGuid": client.guids.of(event.actor),
            "durationMs": event.duration_ms,
        }
        yield f"AURA_CAST_ON_{_side(client, event.actor)}", arguments


def _swung(client: Watcher, event: combat.Swung) -> _Firings:
    if client.sees(event.actor):
        word = "MAINHAND" if event.hand == "main" else "OFFHAND"
        yield from _word(client, word, event.actor, event.target, _SWING_SPELL_ID)


_TRANSLATORS: dict[type[Event], Callable[[Watcher, Any], _Firings]] = {
    casts.CastStarted: _started,
    casts.CastWent: _went,
    casts.CastFailed: _failed,
    casts.CastDelayed: _delayed,
    casts.ChannelStarted: _channel_started,
    casts.ChannelUpdated: _channel_updated,
    combat.AuraApplied: _aura_applied,
    combat.Swung: _swung,
}
FIRING_EVENTS = tuple(_TRANSLATORS)
"""The events that can fire an addon event."""
SHAPING_EVENTS = (
    actors.Spawned,
    actors.Despawned,
    actors.CvarSet,
    movement.Teleported,
    combat.AuraApplied,
    combat.AuraRemoved,
)
"""The events that change what later ones fire. A watcher with no getters needs no others."""
