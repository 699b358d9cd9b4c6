"""The combat log, from which addons for the unmodified client learn of others' casts."""

from __future__ import annotations

from drypull_core.addons.client import Client
from drypull_core.addons.firings.registry import Firings, fires
from drypull_core.addons.stock.strings import COMBAT_LOG
from drypull_core.feed.events import actors, casts, combat


def _group(client: Client, key: str | None) -> str:
    """Return the word by which the log's events sort an actor."""
    actor = client.view.actors.get(key or "")
    if actor is None or actor.npc:
        return "CREATURE"
    if key == client.player:
        return "SELF"
    return "PARTY" if key in client.party else "HOSTILEPLAYER"


def _source_group(client: Client, source: str | None, target: str | None) -> str:
    group, victim = _group(client, source), _group(client, target)
    if group != "CREATURE":
        return group
    return f"CREATURE_VS_{'CREATURE' if victim == 'HOSTILEPLAYER' else victim}"


def _line(
    client: Client, event: str, stem: str, source: str | None, target: str | None, **more: object
) -> Firings:
    """Fire one line. In `stem`, each `{}` is SELF or OTHER, for the source and then the target."""
    known = client.view.actors
    if not (source in known and target in known and client.sees(target or "")):
        return
    entry = COMBAT_LOG.get(stem.format(client.side(source), client.side(target)))
    if entry is not None:
        words = entry.format(source=known[source].name, target=known[target].name, **more)
        yield f"CHAT_MSG_{event}", {"text": words}
        raw = entry.format(source=client.guids.of(source), target=client.guids.of(target), **more)
        yield "RAW_COMBATLOG", {"eventName": f"CHAT_MSG_{event}", "text": raw}


@fires(casts.CastStarted, detail=True)
def _began(client: Client, event: casts.CastStarted) -> Firings:
    spell = client.content.spells.get(event.spell)
    if spell and event.cast_ms and event.caster != client.player:
        kind = "BUFF" if spell.target == "friend" or spell.heal else "DAMAGE"
        name = f"SPELL_{_source_group(client, event.caster, None)}_{kind}"
        caster = event.caster
        yield from _line(client, name, "SPELLCASTOTHERSTART", caster, caster, spell=spell.name)


@fires(combat.Damage, detail=True)
def _hit(client: Client, event: combat.Damage) -> Firings:
    group = _source_group(client, event.source, event.target)
    critical, school = "CRIT" * event.critical, "SCHOOL" * (event.school != "physical")
    if event.periodic:
        name = f"SPELL_PERIODIC_{_group(client, event.target)}_DAMAGE"
        stem = "PERIODICAURADAMAGE{}{}"
    elif event.spell:
        name, stem = f"SPELL_{group}_DAMAGE", f"SPELLLOG{critical}{school}{{}}{{}}"
    else:
        name, stem = f"COMBAT_{group}_HITS", f"COMBATHIT{critical}{school}{{}}{{}}"
    spell = client.spell_name(event.spell)
    more = {"spell": spell, "amount": event.amount, "school": event.school.title()}
    yield from _line(client, name, stem, event.source, event.target, **more)


@fires(combat.Missed, detail=True)
def _missed(client: Client, event: combat.Missed) -> Firings:
    group = _source_group(client, event.source, event.target)
    name, stem = f"COMBAT_{group}_MISSES", "MISSED{}{}"
    if event.spell:
        name, stem = f"SPELL_{group}_DAMAGE", "SPELLMISS{}{}"
    spell = client.spell_name(event.spell)
    yield from _line(client, name, stem, event.source, event.target, spell=spell)


@fires(combat.Heal, detail=True)
def _healed(client: Client, event: combat.Heal) -> Firings:
    name, stem = f"SPELL_{_source_group(client, event.source, event.target)}_BUFF", "HEALED{}{}"
    if event.periodic:
        name, stem = f"SPELL_PERIODIC_{_group(client, event.target)}_BUFFS", "PERIODICAURAHEAL{}{}"
    more = {"spell": client.spell_name(event.spell), "amount": event.amount}
    yield from _line(client, name, stem, event.source, event.target, **more)


@fires(combat.AuraApplied, combat.AuraRemoved, detail=True)
def _aura_changed(client: Client, event: combat.AuraApplied | combat.AuraRemoved) -> Firings:
    group = _group(client, event.actor)
    for before, after, _ in client.aura_changes:
        if before and not after:
            name = f"SPELL_AURA_GONE_{group if group in ('SELF', 'PARTY') else 'OTHER'}"
            stem, spell = "AURAREMOVED{}", before.name
        elif after and not before:
            name = f"SPELL_PERIODIC_{group}_{'DAMAGE' if after.harmful else 'BUFFS'}"
            stem = "AURAADDED{}HARMFUL" if after.harmful else "AURAADDED{}HELPFUL"
            spell = after.name
        else:
            continue
        yield from _line(client, name, stem, event.actor, event.actor, spell=spell)


@fires(actors.Died, detail=True)
def _died(client: Client, event: actors.Died) -> Firings:
    friendly = _group(client, event.actor) in ("SELF", "PARTY")
    name = "COMBAT_FRIENDLY_DEATH" if friendly else "COMBAT_HOSTILE_DEATH"
    yield from _line(client, name, "UNITDIES{}", event.actor, event.actor)
