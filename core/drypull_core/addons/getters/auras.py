"""Questions about auras."""

from __future__ import annotations

from drypull_core.addons.aura_slots import Slot
from drypull_core.addons.client import Client
from drypull_core.addons.getters.registry import NIL, Answer, getter, nth
from drypull_core.addons.spell_facts import ICON


def unit_aura(client: Client, unit: str, index: str, harmful: bool) -> Slot | None:
    """Return a unit's Nth buff or debuff."""
    actor = client.find_unit(unit)
    return nth(client.auras[actor.key].listed(harmful), index) if actor else None


def _players(client: Client) -> list[Slot]:
    slots = client.auras[client.player or ""]
    return slots.listed(False) + slots.listed(True)


def player_aura(client: Client, index: str) -> Slot | None:
    """Return the aura at an index that `GetPlayerBuff` gave."""
    return nth(_players(client), index, first=0)


def _left_ms(client: Client, slot: Slot | None) -> int:
    return max((slot.shown.ends_ms or 0) - client.view.ms, 0) if slot else 0


@getter("UnitBuff")
def _buff(client: Client, unit: str, index: str) -> Answer:
    """Icon, stacks and spell id."""
    slot = unit_aura(client, unit, index, harmful=False)
    return (ICON, slot.stacks, slot.spell_id) if slot else NIL


@getter("UnitDebuff")
def _debuff(client: Client, unit: str, index: str) -> Answer:
    """Icon, stacks, nil for the dispel type, and spell id."""
    slot = unit_aura(client, unit, index, harmful=True)
    return (ICON, slot.stacks, None, slot.spell_id) if slot else NIL


@getter("GetPlayerBuff")
def _player_buff(client: Client, place: str, kinds: str) -> Answer:
    """An index for the next four, or -1; and 1 if it has no end."""
    slots, helpful, harmful = _players(client), "HELPFUL" in kinds, "HARMFUL" in kinds
    wanted = [each for each in slots if helpful == harmful or each.harmful == harmful]
    slot = nth(wanted, place, first=0)
    return (slots.index(slot), int(slot.shown.ends_ms is None)) if slot else (-1, 0)


@getter("GetPlayerBuffID")
def _player_buff_id(client: Client, index: str, _: str) -> Answer:
    """Its spell id."""
    slot = player_aura(client, index)
    return (slot.spell_id,) if slot else NIL


@getter("GetPlayerBuffTexture")
def _player_buff_icon(client: Client, index: str, _: str) -> Answer:
    """Its icon."""
    return (ICON,) if player_aura(client, index) else NIL


@getter("GetPlayerBuffApplications")
def _player_buff_stacks(client: Client, index: str, _: str) -> Answer:
    """Its stacks."""
    slot = player_aura(client, index)
    return (slot.stacks if slot else 0,)


@getter("GetPlayerBuffTimeLeft", timed=True)
def _player_buff_left(client: Client, index: str, _: str) -> Answer:
    """Its seconds left."""
    return (_left_ms(client, player_aura(client, index)) / 1000,)


@getter("GetPlayerAuraDuration", timed=True)
def _aura_duration(client: Client, number: str, _: str) -> Answer:
    """By raw slot: spell id, milliseconds left, and when it ends."""
    slot = next((each for each in _players(client) if str(each.number) == number), None)
    return (slot.spell_id, _left_ms(client, slot), slot.shown.ends_ms or 0) if slot else (0, 0, 0)
