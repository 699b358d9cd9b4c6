"""Swings, damage, misses and heals, as nampower tells of them."""

from __future__ import annotations

from drypull_core.addons.client import Client
from drypull_core.addons.firings.casts import cast_word
from drypull_core.addons.firings.registry import Firings, fires
from drypull_core.addons.spell_facts import SWING_SPELL_ID, school_number
from drypull_core.feed.events import combat

_AFFECTS_VICTIM, _OFF_HAND, _MISS, _ABSORB, _CRITICAL = 0x2, 0x4, 0x10, 0x20, 0x80
_VICTIM_UNAFFECTED, _VICTIM_HIT = 0, 1
_SPELL_CRITICAL = 2
_SPELL_MISSED = 1
_DIRECT_EFFECTS, _PERIODIC_EFFECTS = "2,0,0,0", "6,0,0,3"
"""School damage; and an aura, of periodic damage."""


@fires(combat.Swung)
def _swung(client: Client, event: combat.Swung) -> Firings:
    if client.sees(event.actor):
        word = "MAINHAND" if event.hand == "main" else "OFFHAND"
        yield from cast_word(client, word, event.actor, event.target, SWING_SPELL_ID)


@fires(combat.Damage, combat.Missed)
def _swing_ended(client: Client, event: combat.Damage | combat.Missed) -> Firings:
    swing = client.open_swing
    if event.spell or not swing or (swing.actor, swing.ms) != (event.source, event.ms):
        return
    client.open_swing = None
    if not client.sees(swing.actor):
        return
    amount, absorbed, hit_info, state = 0, 0, _MISS, _VICTIM_UNAFFECTED
    if isinstance(event, combat.Damage):
        amount, absorbed, state = event.amount, event.absorbed, _VICTIM_HIT
        hit_info = _AFFECTS_VICTIM | _CRITICAL * event.critical | _ABSORB * bool(absorbed)
    arguments = {
        "attackerGuid": client.guids.of(swing.actor),
        "targetGuid": client.guids.of(event.target),
        "totalDamage": amount,
        "hitInfo": hit_info | _OFF_HAND * (swing.hand == "off"),
        "victimState": state,
        "subDamageCount": 1,
        "blockedAmount": 0,
        "totalAbsorb": absorbed,
        "totalResist": 0,
    }
    yield f"AUTO_ATTACK_{client.side(swing.actor)}", arguments


def _who(client: Client, event: combat.Damage | combat.Missed | combat.Heal) -> dict[str, object]:
    return {
        "casterGuid": client.guids.of(event.source),
        "targetGuid": client.guids.of(event.target),
        "spellId": client.spell_id(event.spell),
    }


@fires(combat.Damage)
def _spell_damage(client: Client, event: combat.Damage) -> Firings:
    if event.spell and client.sees(event.target):
        arguments = _who(client, event) | {
            "amount": event.amount,
            "mitigationStr": f"{event.absorbed},0,0",
            "hitInfo": _SPELL_CRITICAL * event.critical,
            "spellSchool": school_number(event.school),
            "effectAuraStr": _PERIODIC_EFFECTS if event.periodic else _DIRECT_EFFECTS,
        }
        yield f"SPELL_DAMAGE_EVENT_{client.side(event.source)}", arguments


@fires(combat.Missed)
def _spell_missed(client: Client, event: combat.Missed) -> Firings:
    if event.spell and client.sees(event.target):
        arguments = _who(client, event) | {"missInfo": _SPELL_MISSED}
        yield f"SPELL_MISS_{client.side(event.source)}", arguments


@fires(combat.Heal)
def _healed(client: Client, event: combat.Heal) -> Firings:
    if event.spell and client.sees(event.target):
        how = {"amount": event.amount, "critical": 0, "periodic": int(event.periodic)}
        arguments = _who(client, event) | how
        yield f"SPELL_HEAL_BY_{client.side(event.source)}", arguments
        if event.target == client.player:
            yield "SPELL_HEAL_ON_SELF", arguments
