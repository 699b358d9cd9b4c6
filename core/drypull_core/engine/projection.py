"""The View, read straight off the world's state. The fold is tested against this."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from drypull_core.engine.actor import ActiveAura, Actor, Cast, key_of
from drypull_core.engine.state import Shown
from drypull_core.feed.view import ActorView, AuraView, CastView, View
from drypull_core.support.limits import period_ms

if TYPE_CHECKING:
    from drypull_core.engine.world import World


def project(world: World) -> View:
    """Return a View that shares nothing mutable with the world."""
    return View(
        ms=world.ms,
        actors={key: project_actor(actor) for key, actor in world.actors.items()},
        states=dict(world.states),
        maps=dict(world.added_maps),
        terrain=dict(world.terrain),
        config=dict(world.config),
        outcome=world.outcome,
        grounds=dict(world.grounds),
    )


def project_actor(actor: Actor) -> ActorView:
    """Return one actor of the View."""
    spec = actor.spec
    view = ActorView(
        key=actor.key,
        template=actor.template,
        number=actor.number,
        name=spec.name,
        glyph=spec.glyph,
        team=spec.team,
        npc=bool(spec.npc),
        object=spec.object,
        map=actor.map,
        at=actor.at,
        health=actor.health,
        max_health=spec.max_health,
        mana=actor.mana,
        max_mana=spec.max_mana,
        level=spec.level,
        class_id=spec.class_id,
        faction=spec.faction,
        copper=actor.copper,
        gm=spec.gm,
        spells=spec.spells,
        flags=actor.flags,
        items=actor.items,
        alive=actor.alive,
        controlled=actor.controlled,
        in_combat=actor.in_combat,
        flying=actor.flying,
        facing=actor.facing,
        pose=actor.pose,
        phase=actor.phase,
        target=key_of(actor.target),
        auras={key: _aura(each, each.others) for key, each in actor.auras.items()},
        cast=_cast(actor.cast) if actor.cast else None,
    )
    for each in actor.state.values():
        if isinstance(each, Shown):
            each.show(view)
    return view


def _aura(active: ActiveAura, others: Sequence[ActiveAura] = ()) -> AuraView:
    return AuraView(
        key_of(active.source),
        active.started_ms,
        active.ends_ms,
        active.stacks,
        active.absorb,
        tuple(map(_aura, others)),
    )


def _cast(cast: Cast) -> CastView:
    return CastView(
        spell=cast.key,
        phase="channel" if cast.channelling else "cast",
        target=key_of(cast.target),
        at=cast.at,
        started_ms=cast.started_ms,
        total_ms=cast.total_ms,
        ends_ms=cast.ends_ms,
        pushback_ms=abs(cast.ends_ms - cast.started_ms - cast.total_ms),
        tick_ms=period_ms(cast.spell.tick_ms) if cast.channelling else 0,
    )
