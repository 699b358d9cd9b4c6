"""Questions about the client itself, and those that the Lua half asks for its stock frames."""

from __future__ import annotations

from drypull_core.addons import stock
from drypull_core.addons.aura_slots import Slot
from drypull_core.addons.client import Client
from drypull_core.addons.getters import auras, spells, units
from drypull_core.addons.getters.registry import Answer, getter
from drypull_core.feed.view import ActorView
from drypull_core.schema.spells import Spell
from drypull_core.support.limits import TICK_MS

MAX_NAMEPLATES = 40
_PLATE_COLOURS = {units.HOSTILE: (1, 0, 0), units.NEUTRAL: (1, 1, 0), units.FRIENDLY: (0, 1, 0)}
_FRIENDLY_PLAYER_COLOUR = (0, 0, 1)


def _constant(name: str, *answer: object) -> None:
    def constant(client: Client, *_: str) -> Answer:
        return answer

    constant.__doc__ = ", ".join(map(str, answer)) + "."
    getter(name)(constant)


_constant("GetBuildInfo", "1.12.1", "5875", "Sep 19 2006")
_constant("GetLocale", "enUS")
_constant("GetNampowerVersion", 4, 6, 1)
_constant("GetFramerate", 1000 // TICK_MS)


@getter("GetCVar")
def _cvar(client: Client, name: str, _: str) -> Answer:
    """A variable's value, as a string."""
    return (client.cvars.get(name.lower()),)


@getter("GetCVarDefault")
def _cvar_default(client: Client, name: str, _: str) -> Answer:
    """The value that it starts with."""
    return (next((v for k, v in stock.cvars().items() if k.lower() == name.lower()), None),)


@getter("GetMoney")
def _money(client: Client, *_: str) -> Answer:
    """The player's copper."""
    player = client.find_unit("player")
    return (player.copper if player else 0,)


@getter("GetZoneText", "GetRealZoneText", "GetMinimapZoneText")
def _zone(client: Client, *_: str) -> Answer:
    """The name of the player's map."""
    player = client.find_unit("player")
    spec = client.content.maps.get(player.map) if player else None
    return (spec.name if spec else "",)


def tooltip_lines(client: Client, method: str, first: str, second: str) -> list[list[str]]:
    """Return what one of a tooltip's methods writes: each line's left side, and any right."""
    named: ActorView | Slot | None
    if method == "SetSpell":
        spell = spells.book_spell(client, first, second)
        return _spell_lines(spell) if spell else []
    if method == "SetUnit":
        named = client.find_unit(first)
    elif method == "SetPlayerBuff":
        named = auras.player_aura(client, first)
    else:
        named = auras.unit_aura(client, first, second, harmful=method == "SetUnitDebuff")
    return [[named.name]] if named else []


def _spell_lines(spell: Spell) -> list[list[str]]:
    cost = [f"{spell.mana} Mana"] if spell.mana else []
    if spell.target != "self":
        cost.append(f"{float(spell.range_yards):g} yd range")
    time = ["Instant cast" if spell.mana else "Instant"]
    if spell.cast_ms:
        time = [f"{spell.cast_ms / 1000:g} sec cast"]
    if spell.cooldown_ms:
        time.append(f"{spell.cooldown_ms / 1000:g} sec cooldown")
    return [line for line in ([spell.name], cost, time) if line]


def nameplates(client: Client) -> list[dict[str, object]]:
    """Return what each nameplate shows: they are over the living units nearest to the player."""
    player, target = client.find_unit("player"), client.target_of(client.player)
    others = [
        each
        for key, each in client.view.actors.items()
        if each.alive and not each.object and each is not player and client.sees(key)
    ]
    if len(others) > MAX_NAMEPLATES:
        others.sort(key=lambda each: (each.key != target, units.yards_from_player(client, each)))
    plates = []
    for actor in others[:MAX_NAMEPLATES]:
        regard = units.reaction(actor, player) if player else units.NEUTRAL
        is_mate = regard == units.FRIENDLY and not actor.npc
        red, green, blue = _FRIENDLY_PLAYER_COLOUR if is_mate else _PLATE_COLOURS[regard]
        plates.append(
            {
                "guid": client.guids.of(actor.key),
                "name": actor.name,
                "level": actor.level,
                "health": actor.health,
                "max_health": actor.max_health,
                "is_target": actor.key == target,
                "red": red,
                "green": green,
                "blue": blue,
            }
        )
    return plates
