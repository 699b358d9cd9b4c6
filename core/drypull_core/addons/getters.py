"""What an addon can ask about the world. Every answer is read from the watcher's one fold."""

from __future__ import annotations

from collections.abc import Callable

from drypull_core.addons.feed import Watcher
from drypull_core.feed.view import ActorView

Answer = tuple[str | float | None, ...]

_NORMAL, _CHANNEL, _AUTO_REPEAT = 0, 3, 4
_ICON = "Interface\\Icons\\Temp"


def find_unit(client: Watcher, unit: str) -> ActorView | None:
    """Return `player`, `target`, `partyN` or a guid's owner, with any number of `target` after."""
    unit, hops = unit.lower(), 0
    while unit.endswith("target"):
        unit, hops = unit.removesuffix("target"), hops + 1
    key = _start_key(client, unit or ("player" if hops else ""))
    for _ in range(hops):
        if (actor := client.view.actors.get(key or "")) is None:
            return None
        key = actor.target or (actor.cast.target if actor.cast else None)
    return client.view.actors[key] if key and client.sees(key) else None


def _start_key(client: Watcher, unit: str) -> str | None:
    if unit == "player":
        return client.player
    actors = client.view.actors
    if not unit.startswith("party") or client.player not in actors:
        return client.guids.owner(unit)
    team = actors[client.player].team
    mates = (
        key
        for key, each in actors.items()
        if each.team == team and not each.npc and key != client.player
    )
    return next((key for number, key in enumerate(mates, 1) if unit == f"party{number}"), None)


def _unit_exists(client: Watcher, unit: str) -> Answer:
    actor = find_unit(client, unit)
    return (1, client.guids.of(actor.key)) if actor else (None,)


def _unit_name(client: Watcher, unit: str) -> Answer:
    actor = find_unit(client, unit)
    return (actor.name if actor else None,)


def _spell_info(client: Watcher, spell_id: str) -> Answer:
    for spell in client.content.spells.values():
        if spell.id and str(spell.id) == spell_id:
            reach = 0 if spell.target == "self" else float(spell.range_yards)
            return spell.name, "", _ICON, 0, reach
    return ("Attack", "", _ICON, 0, 0) if spell_id == "6603" else (None,)


def _cast_info(client: Watcher, unit: str) -> Answer:
    actor, now_ms = find_unit(client, unit), client.view.ms
    if actor is None or not (actor.cast or actor.repeating):
        return (None,)
    gcd = actor.gcd_ends_ms / 1000, max(actor.gcd_ends_ms - now_ms, 0)
    if (cast := actor.cast) is None:
        spell_id, now_s = client.spell_id(actor.repeating), now_ms / 1000
        return spell_id, client.guids.of(None), _AUTO_REPEAT, now_s, now_s, 0, 0, *gcd
    # An instant channel's START finds it with a cast of no length, which is no cast to speak of.
    spell = client.content.spells.get(cast.spell)
    channel = cast.phase == "channel" or bool(spell and spell.channel_ms and not cast.total_ms)
    return (
        client.spell_id(cast.spell),
        client.guids.of(cast.target),
        _CHANNEL if channel else _NORMAL,
        cast.started_ms / 1000,
        cast.ends_ms / 1000,
        cast.ends_ms - now_ms,
        cast.total_ms,
        *gcd,
    )


def _get_cvar(client: Watcher, name: str) -> Answer:
    return (client.cvars.get(name.lower()),)


GETTERS: dict[str, Callable[[Watcher, str], Answer]] = {
    "UnitExists": _unit_exists,
    "UnitName": _unit_name,
    "SpellInfo": _spell_info,
    "GetCastInfo": _cast_info,
    "GetCVar": _get_cvar,
}
