"""Entering the world, being summoned or used, dying and leaving."""

from __future__ import annotations

from drypull_core.azerothcore.creatures import (
    factions,
    fighting,
    life,
    objects,
    sight,
    summons,
    templates,
)
from drypull_core.azerothcore.creatures.brain import Brain
from drypull_core.azerothcore.creatures.flags import React
from drypull_core.azerothcore.creatures.hostility import FactionSides
from drypull_core.azerothcore.creatures.roster import creature_of, roster_of, unit_of
from drypull_core.azerothcore.creatures.summons import Arrival, Expected, Stay
from drypull_core.azerothcore.creatures.units import Body, Creature, GameObject, Player, Unit
from drypull_core.azerothcore.tables import positions
from drypull_core.azerothcore.tables.embedded import tables_of
from drypull_core.engine.actor import Actor
from drypull_core.engine.hooks import Question, Wiring
from drypull_core.engine.world import World
from drypull_core.rules.basics import moments
from drypull_core.rules.combat import melee
from drypull_core.rules.dialogue import gossip
from drypull_core.rules.spells import casting
from drypull_core.rules.spells import summons as spell_summons
from drypull_core.schema.actors import SERVER_AI, Template
from drypull_core.space.geometry import Point

CHOOSING_BRAIN: Question[[Body], Brain] = Question("choosing_brain")
"""A creature or an object has been made. A listener may give it a script."""


def connect(wiring: Wiring) -> None:
    """Add these listeners."""
    wiring.on(moments.ENTERING, _on_entering)
    wiring.on(moments.ENTERED, _on_entered)
    wiring.on(moments.DIED, _on_died)
    wiring.on(moments.LEAVING, _on_leaving)
    wiring.on(moments.RESTATTED, _on_restatted)
    wiring.on(moments.SUMMONED, _on_summoned_by_spell)
    wiring.ask(moments.SUMMONING, _summon_for_spell)
    wiring.ask(gossip.USING, _use_object)


def _on_entering(world: World, actor: Actor) -> None:
    roster, expected = roster_of(world), world.state[Expected]
    arrival, expected.arrival = expected.arrival, None
    for place in world.places.values():
        place.sides = place.sides or FactionSides(roster)
    if arrival is not None and arrival.returning is not None:
        _return(arrival.returning, actor)
    elif actor.builtin_ai == SERVER_AI and (body := _make_body(world, actor)):
        _place(body, arrival)
        body.brain = CHOOSING_BRAIN(world, body) or body.brain
    else:
        roster.outsiders[roster.unit_of(actor)] = None


def _make_body(world: World, actor: Actor) -> Body | None:
    tables, spec = tables_of(world), actor.spec
    table = "gameobject" if spec.object else "creature"
    template = tables.first(f"{table}_template", entry=spec.entry)
    if template is None:
        return None
    spawn = tables.first(table, guid=getattr(spec, "guid", 0))
    roster, faction = roster_of(world), factions.of_team(world, actor)
    if spec.object:
        thing = GameObject(roster, actor, faction, template, spawn)
        if addon := tables.first("gameobject_template_addon", entry=spec.entry):
            thing.flags = thing.default_flags = addon.integer("flags")
            if addon.integer("faction"):
                thing.faction = factions.meet(world, addon.integer("faction"))
        return thing
    me = Creature(roster, actor, faction, template, spawn)
    templates.apply(me)
    own = world.content.templates.get(actor.template or "")
    if own is not None and own.team != spec.team:
        # The scenario has put this one on another side than its SQL does.
        me.faction = faction
    templates.show_team(me)
    if me.guid and (formation := tables.first("creature_formations", memberguid=me.guid)):
        me.leader = formation.integer("leaderguid")
    roster.idle[me] = None
    return me


def _place(body: Body, arrival: Arrival | None) -> None:
    actor, spawn = body.actor, body.spawn
    spot, orientation = body.spot, 0.0
    if arrival is not None and arrival.summoner is not None:
        spot, orientation = arrival.spot, arrival.orientation
        body.summoner, body.temporary = arrival.summoner, True
        body.phase_mask, actor.summoner = arrival.summoner.phase_mask, arrival.summoner.actor
    elif spawn is not None:
        orientation = spawn.real("orientation")
        body.respawn_delay_s = abs(spawn.integer("spawntimesecs", 120))
        north, west = spawn.real("position_x"), spawn.real("position_y")
        if positions.field_at(actor.place.spec, north, west) == actor.at:
            spot = complex(north, west)
    body.pin(spot)
    body.spawn_spot = spot
    body.spawn_orientation = actor.orientation = orientation
    if isinstance(body, Creature):
        body.home, body.home_orientation = spot, orientation
    body.roster.add(body)
    body.roster.note_newcomer(body)


def _return(body: Body, actor: Actor) -> None:
    body.actor, body.present = actor, True
    actor.state[Unit] = body
    actor.orientation = body.spawn_orientation
    body.pin(body.spawn_spot)
    if isinstance(body, Creature):
        templates.show_bulk(body)
    body.roster.file(body)


def _on_entered(world: World, actor: Actor) -> None:
    body = unit_of(world, actor)
    if isinstance(body, Player):
        sight.rouse_near(body)
    if not isinstance(body, Body):
        return
    if body.order != actor.number:
        body.brain.show_again()
        return
    if isinstance(body, Creature):
        life.start_moving(body)
        templates.load_addon(body)
    body.brain.start()
    body.stir()
    if isinstance(body, Creature) and not body.temporary:
        sight.meet_creatures(body)
    elif isinstance(body, GameObject) and body.spawn and body.spawn.integer("spawntimesecs") < 0:
        body.spawned_by_default = False
        body.later(0, objects.despawn, body)


def _on_died(world: World, actor: Actor, killer: Actor | None) -> None:
    victim = unit_of(world, actor)
    slayer = None if killer is None else unit_of(world, killer)
    if isinstance(slayer, Creature):
        slayer.brain.hear("kill", victim)
    if isinstance(victim, Creature):
        life.on_death(victim, slayer)


def _on_leaving(world: World, actor: Actor) -> None:
    unit = unit_of(world, actor)
    for pursuer in unit.pursuers:
        pursuer.stir()
    for other in actor.place.everyone():
        if other.cast is not None and other.cast.target is actor:
            casting.interrupt(world, other, None, f"{actor.name} left")
    if unit.present:
        if isinstance(unit, Body) and unit.temporary:
            summons.unsummon(unit)
        unit.roster.forget(unit)
        if isinstance(unit, Body):
            summons.dismiss_owned(unit)


def _on_restatted(world: World, actor: Actor, old: Template) -> None:
    unit = unit_of(world, actor)
    if (old.team, old.faction) != (actor.spec.team, actor.spec.faction):
        unit.faction = factions.of_team(world, actor)
        templates.stir_with_foes(unit)
    if isinstance(unit, Body):
        unit.stir()
    if isinstance(unit, Creature) and old.ai != actor.spec.ai:
        unit.motion.stop()
        melee.restart_swings(world, actor)
        if not unit.switched_off:
            fighting.take_up_again(unit)


def _summon_for_spell(
    world: World, caster: Actor, template: str, at: Point, lifetime_ms: int
) -> Actor | None:
    spec, summoner = world.content.templates[template], unit_of(world, caster)
    if spec.ai != SERVER_AI:
        return None
    spot = summoner.spot if at == caster.at else summoner.spot_of(at)
    summon: Body | None
    if spec.object:
        summon = summons.summon_object(summoner, spec.entry, spot, 0, lifetime_ms // 1000)
    else:
        stay = Stay.TIMED if lifetime_ms else Stay.CORPSE_GONE
        summon = summons.summon_creature(
            summoner, spec.entry, spot, summoner.orientation, stay, lifetime_ms
        )
    return None if summon is None else summon.actor


def _on_summoned_by_spell(world: World, caster: Actor, summon: Actor) -> None:
    """A guardian, a pet or a totem takes its owner's side, and joins their fight."""
    me, owner = creature_of(summon), unit_of(world, caster)
    if me is None or spell_summons.owner_of(summon) is None:
        return
    templates.set_faction(me, owner.faction.id)
    spec = summon.state[spell_summons.Summoned].spec
    if spec is not None and spec.role in ("guardian", "pet"):
        me.owner = owner
        fighting.follow_owner(me, owner)
        if (foe := owner.victim) is not None and me.react != React.PASSIVE:
            fighting.attack(me, foe)


def _use_object(world: World, user: Actor, target: Actor) -> bool | None:
    thing = unit_of(world, target)
    if not isinstance(thing, GameObject):
        return None
    objects.use(thing, unit_of(world, user))
    return True
