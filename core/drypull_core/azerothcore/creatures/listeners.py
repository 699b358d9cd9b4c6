"""Where the rules' moments reach the server's creatures and objects."""

from __future__ import annotations

from drypull_core.azerothcore.creatures import (
    assistance,
    factions,
    fighting,
    life,
    objects,
    sight,
    summons,
    templates,
)
from drypull_core.azerothcore.creatures.brain import Brain
from drypull_core.azerothcore.creatures.flags import MoveKind, React
from drypull_core.azerothcore.creatures.hostility import FactionSides
from drypull_core.azerothcore.creatures.motion import CONTROLLED
from drypull_core.azerothcore.creatures.movers.roaming import Flee
from drypull_core.azerothcore.creatures.roster import roster_of, unit_of
from drypull_core.azerothcore.creatures.summons import Arrival, Expected, Stay
from drypull_core.azerothcore.creatures.units import Body, Creature, GameObject, Player, Unit
from drypull_core.azerothcore.tables import positions
from drypull_core.azerothcore.tables.embedded import tables_of
from drypull_core.engine import hooks
from drypull_core.engine.actor import Actor
from drypull_core.engine.hooks import Question, Wiring
from drypull_core.engine.world import World
from drypull_core.feed.events.actors import Changed, ControlChanged
from drypull_core.feed.events.movement import Moved, Pushed, Teleported
from drypull_core.feed.events.spells import Charged
from drypull_core.rules.basics import moments
from drypull_core.rules.combat import lifecycle, melee
from drypull_core.rules.dialogue import gossip
from drypull_core.rules.spells import casting
from drypull_core.rules.spells import summons as spell_summons
from drypull_core.schema.actors import Template
from drypull_core.space.geometry import Point

CHOOSING_BRAIN: Question[[Body], Brain] = Question("choosing_brain")
"""A creature or an object has been made. A listener may give it a script."""


def connect(wiring: Wiring) -> None:
    """Add the listeners, after those of the general rules."""
    wiring.on(hooks.THINKING, _run_tick)
    wiring.on(moments.ENTERING, _on_entering)
    wiring.on(moments.ENTERED, _on_entered)
    wiring.on(moments.DIED, _on_died)
    wiring.on(moments.LEAVING, _on_leaving)
    wiring.on(moments.RESTATTED, _on_restatted)
    wiring.on(moments.THREATENED, _on_threatened)
    wiring.on(moments.TAUNT_CHANGED, _on_taunt_changed)
    wiring.on(moments.SUMMONED, _on_summoned_by_spell)
    wiring.on(moments.ENTERED_COMBAT, _on_entered_combat)
    wiring.on(moments.FOE_LEFT, _on_foe_left)
    wiring.on(moments.LEFT_COMBAT, _on_left_combat)
    wiring.on(moments.HURT, _on_hurt)
    wiring.on(moments.HEALED, _on_healed)
    wiring.on(moments.CAST_ENDED, _on_cast_ended)
    wiring.on(moments.AURA_GAINED, _on_aura)
    wiring.on(moments.AURA_LOST, _on_aura)
    wiring.ask(moments.DAMAGING, _on_damaging)
    wiring.ask(moments.PULLING, _pull)
    wiring.ask(moments.SUMMONING, _summon_for_spell)
    wiring.ask(gossip.USING, _use_object)
    wiring.on(fighting.ATTACKING, assistance.on_attacking)
    wiring.on(fighting.ENGAGED, assistance.on_engaged)
    wiring.on(fighting.EVADING, assistance.on_evading)
    wiring.after(Moved, _on_moved)
    wiring.after(Teleported, _on_displaced)
    wiring.after(Pushed, _on_displaced)
    wiring.after(Charged, _on_displaced)
    wiring.after(Changed, _on_changed)
    wiring.after(ControlChanged, _on_control_changed)


def creature_of(actor: Actor) -> Creature | None:
    """Return an actor's unit, if it is one of the server's creatures."""
    unit = actor.state.get(Unit)
    return unit if type(unit) is Creature else None


def _run_tick(world: World) -> None:
    roster = roster_of(world)
    roster.run_tick(_update)
    if not world.ms % sight.LULL_PERIOD_MS and world.content.player is not None:
        sight.lull_the_unwatched(roster)
    while roster.leaving:
        body = roster.leaving[0]
        if body.present:
            lifecycle.despawn(world, body.actor)
        roster.forget(body)
        roster.leaving.remove(body)


def _update(body: Body) -> None:
    asleep = body.roster.asleep
    if asleep and body in asleep and (body.actor.threat or body.always_active or not body.alive):
        del asleep[body]
    if asleep and body in asleep:
        body.brain.rest()
    elif isinstance(body, Creature):
        life.update(body)
    elif isinstance(body, GameObject):
        objects.update(body)


# Coming and going


def _on_entering(world: World, actor: Actor) -> None:
    roster, expected = roster_of(world), world.state[Expected]
    arrival, expected.arrival = expected.arrival, None
    for place in world.places.values():
        place.sides = place.sides or FactionSides(roster)
    if arrival is not None and arrival.returning is not None:
        _return(arrival.returning, actor)
    elif actor.spec.ai == "worldserver" and (body := _make_body(world, actor)):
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
        unit.roster.forget(unit)
        if isinstance(unit, Body):
            summons.dismiss_owned(unit)
            if isinstance(unit.summoner, Body):
                unit.summoner.summons.pop(unit, None)


def _on_restatted(world: World, actor: Actor, old: Template) -> None:
    unit = unit_of(world, actor)
    if isinstance(unit, Body):
        unit.stir()
    elif (old.team, old.faction) != (actor.spec.team, actor.spec.faction):
        unit.faction = factions.of_team(world, actor)
        templates.stir_with_foes(unit)


def _summon_for_spell(
    world: World, caster: Actor, template: str, at: Point, lifetime_ms: int
) -> Actor | None:
    spec, summoner = world.content.templates[template], unit_of(world, caster)
    if spec.ai != "worldserver":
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


# Fighting


def _pull(world: World, holder: Actor, foe: Actor) -> bool | None:
    """Start a fight as an attack does, and put the foe one point above the rest."""
    me, other = creature_of(holder), unit_of(world, foe)
    if me is None or not me.roster.unit_of(foe).alive or not holder.place.sides:
        return None
    if not (me.alive and not holder.evading and holder.place.sides.may_fight(holder, foe)):
        return None
    if me.react != React.PASSIVE:
        fighting.attack(me, other)
    fighting.engage_with(me, other)
    if foe in holder.threat:
        holder.threat[foe] = max(holder.threat.values()) + 1
        me.chosen = other
        me.stir()
    return True


def _on_threatened(world: World, holder: Actor, foe: Actor) -> None:
    if me := creature_of(holder):
        fighting.on_threatened(me, unit_of(world, foe))


def _on_taunt_changed(world: World, holder: Actor) -> None:
    if (me := creature_of(holder)) and me.listed:
        me.choice_ms = me.roster.counted_ms(me) + fighting.CHOICE_PERIOD_MS
        fighting.choose(me)


def _on_entered_combat(world: World, actor: Actor, foe: Actor) -> None:
    if me := creature_of(actor):
        me.stir()


def _on_foe_left(world: World, actor: Actor, foe: Actor) -> None:
    if me := creature_of(actor):
        fighting.on_foe_left(me, unit_of(world, foe))


def _on_left_combat(world: World, actor: Actor) -> None:
    if me := creature_of(actor):
        me.stir()
        fighting.on_left_combat(me)


def _on_damaging(
    world: World, target: Actor, source: Actor | None, amount: int, spell: str | None
) -> int | None:
    me, altered = creature_of(target), None
    if me is not None:
        if source is not None and "damaged" in me.brain.hears:
            me.brain.hear("damaged", unit_of(world, source), amount)
        if me.least_health and 0 <= target.health - me.least_health <= amount:
            amount = altered = target.health - me.least_health
    if source is not None and (dealer := creature_of(source)) and "damaged_target" in dealer.brain.hears:
        dealer.brain.hear("damaged_target", unit_of(world, target), amount)
    return altered


def _on_hurt(world: World, actor: Actor, source: Actor | None, amount: int, periodic: bool) -> None:
    if me := creature_of(actor):
        if not periodic:
            me.leash_ms = world.ms
        _reconsider(me)


def _on_healed(world: World, actor: Actor, source: Actor | None, amount: int) -> None:
    if me := creature_of(actor):
        me.brain.hear("healed", None if source is None else unit_of(world, source), amount)
        _reconsider(me)


def _on_changed(world: World, event: Changed) -> None:
    if (actor := world.actors.get(event.actor)) and (me := creature_of(actor)):
        _reconsider(me)


def _reconsider(me: Creature) -> None:
    """Follow a change in its health or mana."""
    me.motion.keep_pace()
    if not me.actor.threat or me.brain.wants_turn():
        me.stir()


def _on_cast_ended(world: World, actor: Actor, spell: str, reason: str | None) -> None:
    if me := creature_of(actor):
        me.stir()
        if reason is not None:
            me.brain.cast_failed(spell)


def _on_aura(world: World, actor: Actor, aura: str, source: Actor | None) -> None:
    me = creature_of(actor)
    if me is None:
        return
    motion = me.motion
    motion.keep_pace()
    if actor.stunned or actor.frozen:
        motion.stop()
    frightened = actor.alive and (actor.feared or actor.confused)
    if frightened and not me.frightened:
        motion.start(Flee(me if source is None else unit_of(world, source)), CONTROLLED)
    elif me.frightened and not frightened and motion.kind_in(CONTROLLED) == MoveKind.FLEE:
        motion.expire()
        motion.stop()
    me.frightened = frightened
    fighting.contest(me)
    me.stir()


# Moving


def _on_moved(world: World, event: Moved) -> None:
    if (actor := world.actors.get(event.actor)) is None:
        return
    unit = unit_of(world, actor)
    if not isinstance(unit, Body):
        sight.on_moved(unit)
    elif actor.controlled:
        unit.roster.file(unit)
        sight.on_moved(unit)


def _on_displaced(world: World, event: Teleported | Pushed | Charged) -> None:
    if (actor := world.actors.get(event.actor)) is None:
        return
    unit = unit_of(world, actor)
    if isinstance(unit, Body):
        unit.roster.file(unit)
        unit.stir()
    if isinstance(unit, Creature) and actor.exact is None:
        unit.motion.legs.clear()
        unit.motion.top.take_over(unit)
        if isinstance(event, Teleported) and actor.home == (actor.map, actor.at):
            unit.home = unit.spawn_spot = unit.spot
    sight.on_moved(unit)


def _on_control_changed(world: World, event: ControlChanged) -> None:
    if (actor := world.actors.get(event.actor)) and (me := creature_of(actor)):
        me.motion.stop()
        me.motion.top.take_over(me)
        melee.restart_swings(world, actor)
        me.stir()
