"""Auras, as nampower tells of them."""

from __future__ import annotations

from drypull_core.addons.aura_arguments import aura_arguments
from drypull_core.addons.client import Client
from drypull_core.addons.firings.registry import Firings, fires
from drypull_core.feed.events import combat, spells

_ADDED, _REMOVED, _STACKS_CHANGED = 0, 1, 2


@fires(combat.AuraApplied)
def _aura_cast(client: Client, event: combat.AuraApplied) -> Firings:
    content = client.content
    if client.sees(event.actor) and (aura := content.auras.get(event.aura)):
        arguments = aura_arguments(content, aura, client.view.actors[event.actor]) | {
            "spellId": client.aura_spell_id(event.aura, event.spell),
            "casterGuid": client.guids.of(event.source),
            "targetGuid": client.guids.of(event.actor),
            "durationMs": event.duration_ms,
        }
        yield f"AURA_CAST_ON_{client.side(event.actor)}", arguments


@fires(combat.AuraApplied, detail=True)
def _duration_set(client: Client, event: combat.AuraApplied) -> Firings:
    for before, after, _ in client.aura_changes if event.actor == client.player else ():
        if after is not None:
            arguments = {
                "auraSlot": after.number,
                "durationMs": event.duration_ms,
                "expirationTimeMs": event.ends_ms or 0,
                # The real client learns a new aura's time before it learns which aura it is.
                "spellId": after.spell_id if before else 0,
            }
            yield f"{'DEBUFF' if after.harmful else 'BUFF'}_UPDATE_DURATION_SELF", arguments


@fires(combat.AuraApplied, combat.AuraRemoved, spells.AuraChanged)
def _slots_changed(
    client: Client, event: combat.AuraApplied | combat.AuraRemoved | spells.AuraChanged
) -> Firings:
    for before, after, position in client.aura_changes if client.sees(event.actor) else ():
        slot = after or before
        gained = (after.stacks if after else 0) - (before.stacks if before else 0)
        if slot is None or not gained:
            continue
        state = _STACKS_CHANGED
        if before is None or after is None:
            state = _ADDED if after else _REMOVED
        arguments = {
            "guid": client.guids.of(event.actor),
            "luaSlot": position,
            "spellId": slot.spell_id,
            "stackCount": slot.stacks,
            "auraLevel": slot.caster_level,
            "auraSlot": slot.number,
            "state": state,
        }
        kind, change = "DEBUFF" if slot.harmful else "BUFF", "ADDED" if gained > 0 else "REMOVED"
        yield f"{kind}_{change}_{client.side(event.actor)}", arguments
