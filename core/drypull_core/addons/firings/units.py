"""Changes to a unit: its health, mana, auras, fight and life."""

from __future__ import annotations

from drypull_core.addons import table
from drypull_core.addons.client import Client
from drypull_core.addons.firings.registry import Firings, fires
from drypull_core.addons.spell_facts import school_number
from drypull_core.feed.events import actors, casts, combat, spells

_EVENT_OF_KEY = {
    "health": "UNIT_HEALTH",
    "max_health": "UNIT_MAXHEALTH",
    "mana": "UNIT_MANA",
    "max_mana": "UNIT_MAXMANA",
}


def _unit_event(client: Client, name: str, key: str) -> Firings:
    if not client.sees(key):
        return
    tokens = client.tokens(key)
    for unit in tokens:
        yield name, {"unit": unit}
    if f"{name}_GUID" in table.EVENTS:
        arguments = {
            "guid": client.guids.of(key),
            "isPlayer": int("player" in tokens),
            "isTarget": int("target" in tokens),
            "isMouseover": 0,
            "isPet": 0,
            "partyIndex": client.party_index(key),
            "raidIndex": 0,
        }
        yield f"{name}_GUID", arguments


@fires(combat.Damage, combat.Heal, combat.Missed, detail=True)
def _struck(client: Client, event: combat.Damage | combat.Heal | combat.Missed) -> Firings:
    feedback: dict[str, object] = {
        "action": "MISS",
        "descriptor": "",
        "amount": 0,
        "spellSchool": 0,
    }
    if isinstance(event, combat.Damage):
        feedback["descriptor"] = "CRITICAL" if event.critical else ""
        feedback |= {"action": "WOUND", "spellSchool": school_number(event.school)}
    elif isinstance(event, combat.Heal):
        feedback["action"] = "HEAL"
    if not isinstance(event, combat.Missed):
        feedback["amount"] = event.amount
        yield from _unit_event(client, "UNIT_HEALTH", event.target)
    for unit in client.tokens(event.target) if client.sees(event.target) else ():
        yield "UNIT_COMBAT", {"unit": unit} | feedback


@fires(actors.Changed, detail=True)
def _changed(client: Client, event: actors.Changed) -> Firings:
    if name := _EVENT_OF_KEY.get(event.key):
        yield from _unit_event(client, name, event.actor)


@fires(casts.CastWent, detail=True)
def _paid(client: Client, event: casts.CastWent) -> Firings:
    spell = client.content.spells.get(event.spell)
    if spell and spell.mana:
        yield from _unit_event(client, "UNIT_MANA", event.caster)


@fires(combat.AuraApplied, combat.AuraRemoved, spells.AuraChanged, detail=True)
def _auras_changed(
    client: Client, event: combat.AuraApplied | combat.AuraRemoved | spells.AuraChanged
) -> Firings:
    yield from _unit_event(client, "UNIT_AURA", event.actor)
    if event.actor == client.player:
        yield "PLAYER_AURAS_CHANGED", {}


@fires(actors.Died)
def _died(client: Client, event: actors.Died) -> Firings:
    if client.sees(event.actor):
        yield "UNIT_DIED", {"guid": client.guids.of(event.actor)}
    if event.actor == client.player:
        yield "PLAYER_DEAD", {}


@fires(actors.Died, detail=True)
def _health_gone(client: Client, event: actors.Died) -> Firings:
    yield from _unit_event(client, "UNIT_HEALTH", event.actor)


@fires(combat.CombatChanged)
def _combat_changed(client: Client, event: combat.CombatChanged) -> Firings:
    if event.actor == client.player:
        yield "PLAYER_REGEN_DISABLED" if event.in_combat else "PLAYER_REGEN_ENABLED", {}


@fires(combat.Targeted)
def _attack_changed(client: Client, event: combat.Targeted) -> Firings:
    if event.actor == client.player:
        yield "PLAYER_ENTER_COMBAT" if event.target else "PLAYER_LEAVE_COMBAT", {}


@fires(actors.Spawned, actors.Despawned, detail=True)
def _party_changed(client: Client, event: actors.Spawned | actors.Despawned) -> Firings:
    if client.party != client.party_told:
        client.party_told = client.party
        yield "PARTY_MEMBERS_CHANGED", {}
