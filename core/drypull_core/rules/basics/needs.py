"""Whether an actor is as a spell needs its caster or target to be."""

from __future__ import annotations

from drypull_core.engine.actor import Actor
from drypull_core.rules.basics import bodies
from drypull_core.schema.spells import Needs
from drypull_core.space.areas import in_arc


def unmet(needs: Needs | None, caster: Actor, actor: Actor) -> str:
    """Return in words the first thing that `actor` lacks, or nothing."""
    if needs is None:
        return ""
    fault = _about_auras(needs, actor) or _about_the_actor(needs, caster, actor)
    return f"{actor.name} {fault}" if fault else ""


def _about_auras(needs: Needs, actor: Actor) -> str:
    if needs.aura is not None and needs.aura not in actor.auras:
        return f"lacks {needs.aura}"
    if needs.no_aura in actor.auras:
        return f"has {needs.no_aura}"
    tags = {tag for active in actor.every_aura() for tag in active.tags}
    if needs.tags and tags.isdisjoint(needs.tags):
        return f"has no aura of {' or '.join(needs.tags)}"
    return next((f"has an aura of {tag}" for tag in needs.no_tags if tag in tags), "")


def _about_the_actor(needs: Needs, caster: Actor, actor: Actor) -> str:
    spec, (least_pct, most_pct) = actor.spec, needs.health_pct
    if not least_pct * spec.max_health <= actor.health * 100 <= most_pct * spec.max_health:
        return f"is not at {least_pct} to {most_pct}% health"
    if needs.npc is not None and needs.npc != bool(spec.npc):
        return "is an NPC" if spec.npc else "is a player"
    kind = spec.creature_type or ("" if spec.npc else "humanoid")
    if kind and needs.creature_types and kind not in needs.creature_types:
        return f"is {kind}, not {' or '.join(needs.creature_types)}"
    if needs.not_caster and actor is caster:
        return "is the caster"
    if needs.out_of_combat and actor.threat:
        return "is in combat"
    if needs.facing is not None and actor is not caster:
        to_caster = bodies.towards(actor, bodies.position(caster))
        faces = in_arc(bodies.looking(actor), to_caster, 180)
        if faces != (needs.facing == "caster"):
            return "faces the caster" if faces else "faces away"
    return ""
