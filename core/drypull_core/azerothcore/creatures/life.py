"""A creature's update, and the ends of its life: death, the corpse, despawning and respawning."""

from __future__ import annotations

import math

from msgspec.structs import replace

from drypull_core.azerothcore.creatures import (
    assistance,
    fighting,
    sight,
    speech,
    summons,
    templates,
)
from drypull_core.azerothcore.creatures.brain import NEVER_MS
from drypull_core.azerothcore.creatures.motion import IDLE, Mover
from drypull_core.azerothcore.creatures.movers import paths
from drypull_core.azerothcore.creatures.movers.pursuit import Follow
from drypull_core.azerothcore.creatures.movers.roaming import Wander
from drypull_core.azerothcore.creatures.units import Body, Creature, Unit
from drypull_core.azerothcore.quests.characters import player_behind
from drypull_core.azerothcore.tables.base_stats import scaled
from drypull_core.azerothcore.tables.embedded import tables_of
from drypull_core.rules.basics import values
from drypull_core.rules.combat import auras, lifecycle
from drypull_core.rules.staging import restat
from drypull_core.schema.actors import Template
from drypull_core.support.limits import TICK_MS, whole_ticks

_REGENERATION_MS = 2000
_WANDERS, _PATROLS = 1, 2
_FOLLOWS_LEADER = 0x200


def update(me: Creature) -> None:
    """Do what the server does for a creature in one tick, and work out when more is due."""
    now_ms = me.world.ms
    me.awaits_thought = True
    if me.just_respawned:
        me.just_respawned = False
        me.brain.respawned()
    if me.errands and me.present:
        me.run_errands()
    due_ms = _update_alive(me) if me.actor.alive else NEVER_MS
    me.awaits_thought = False
    if not me.actor.alive:
        me.stirred = False
        me.brain.rest()
        due_ms = _update_dead(me)
    if me.temporary:
        due_ms = min(due_ms, summons.count_down(me))
    if me.errands and me.present:
        due_ms = min(due_ms, me.errands[0].due_ms)
    if me.stirred:
        due_ms = now_ms
    if due_ms < NEVER_MS:
        me.roster.wake(me, whole_ticks(due_ms))


def _update_alive(me: Creature) -> int:
    actor, motion, brain, now_ms = me.actor, me.motion, me.brain, me.world.ms
    stirred = me.stirred or me.review_ms <= now_ms or bool(motion.legs and me.engaged)
    me.stirred, me.review_ms = False, NEVER_MS
    if not actor.controlled and (stirred or motion.due_ms <= now_ms):
        before = me.spot
        motion.update()
        if me.spot != before:
            sight.on_moved(me)
    if me.contested and me.choice_ms <= now_ms:
        fighting.choose(me)
    if me.assistance_ms <= now_ms:
        assistance.call_again(me)
    due_ms = NEVER_MS
    if not actor.alive:
        return due_ms
    stirred = stirred or me.stirred
    if actor.evading:
        me.awaits_thought = False
        brain.rest()
    else:
        if stirred and me.engaged and not actor.controlled:
            fighting.update_victim(me)
        me.awaits_thought = False
        if stirred or brain.due_ms <= now_ms:
            brain.think()
        if actor.target is not None and not actor.controlled:
            if stirred or me.stirred:
                fighting.measure_reach(me)
            due_ms = fighting.swing_if_ready(me, actor.target)
    if actor.health < actor.spec.max_health and not actor.threat:
        due_ms = min(due_ms, _regenerate(me))
    if me.contested:
        due_ms = min(due_ms, me.choice_ms)
    if actor.controlled:
        motion.due_ms = NEVER_MS
    elif stirred or motion.due_ms <= now_ms:
        motion.plan()
    return min(due_ms, motion.due_ms, brain.due_ms, me.assistance_ms)


def _regenerate(me: Creature) -> int:
    """Out of combat it regains a third of its health on every beat since it was made."""
    actor = me.actor
    if not (me.regains_health and actor.alive):
        return NEVER_MS
    since_ms = (me.world.ms - me.born_ms) % _REGENERATION_MS
    if not since_ms and not actor.evading:
        most = actor.spec.max_health
        values.change(me.world, actor, "health", min(actor.health + most // 3, most))
    return me.world.ms - since_ms + _REGENERATION_MS


def _update_dead(me: Creature) -> int:
    now_ms = me.world.ms
    if me.present and me.corpse_ms <= now_ms:
        remove_corpse(me)
    elif not me.present and me.respawn_ms <= now_ms and me.may_respawn:
        respawn(me)
    if me.present:
        return me.corpse_ms
    return me.respawn_ms if me.may_respawn and not me.temporary else NEVER_MS


def start_moving(me: Creature) -> None:
    """Give it what it does by itself: stand, wander, patrol, or keep its place in a formation."""
    source = me.spawn or me.template
    addon = templates.addon_of(me)
    me.path_id = (addon.integer("path_id") if addon else 0) or me.path_id
    radius_yards = me.spawn.real("wander_distance") if me.spawn else 0
    mover = Mover()
    if source.integer("movementtype") == _WANDERS and radius_yards:
        mover = Wander(radius_yards)
    elif source.integer("movementtype") == _PATROLS:
        mover = paths.Patrol(me.path_id, paths.read_path(me.world, me.path_id, False), True)
    me.motion.clear()
    me.motion.start(mover, IDLE)
    if me.leader:
        _form_up(me)


def on_death(me: Creature, killer: Unit | None) -> None:
    """Leave a corpse, and tell its script and its summoner's."""
    _end_life(me)
    has_loot = me.template.integer("lootid") or me.template.integer("maxgold")
    if not (has_loot and me.gives_loot and player_behind(killer.actor if killer else None)):
        # A corpse with nothing on it stays half as long.
        sooner_ms = me.corpse_delay_s // 2 * 1000
        me.corpse_ms -= sooner_ms
        me.respawn_ms -= sooner_ms
    me.brain.hear("death", killer)
    me.brain.life_ended()
    if isinstance(me.summoner, Body):
        me.summoner.brain.hear("summon_died", me, me.entry)


def kill(me: Creature) -> None:
    """Have it die by its own hand."""
    if me.alive:
        lifecycle.kill(me.world, me.actor, me.actor)


def despawn(me: Creature, delay_ms: int = 0, respawn_s: int = 0) -> None:
    """Take it away with no death. A summon goes for good, and any other comes back."""
    if delay_ms:
        me.later(delay_ms, despawn, me, 0, respawn_s)
    elif me.temporary:
        summons.unsummon(me)
    elif me.present:
        if me.alive:
            _die_unheard(me)
        remove_corpse(me)
        me.respawn_ms = in_seconds(me, me.respawn_delay_s)
        if respawn_s:
            me.respawn_ms = min(me.respawn_ms, me.world.ms + 1000 * respawn_s)
        me.stir()


def remove_corpse(me: Creature) -> None:
    """Take the corpse away. The creature waits where it spawned, and scripts can find it there."""
    me.brain.hear("corpse_removed")
    me.brain.life_ended()
    if me.temporary:
        summons.unsummon(me)
    elif me.present:
        me.present = False
        lifecycle.despawn(me.world, me.actor)
        me.motion.put(me.spawn_spot, me.spawn_orientation)
        me.home, me.home_orientation = me.spawn_spot, me.spawn_orientation


def respawn(me: Creature, forced: bool = False) -> None:
    """Bring a dead or absent creature back where it spawned. When forced, a living one too."""
    if me.alive and forced:
        _die_unheard(me)
    if me.alive or not (me.may_respawn or forced) or not me.roster.exists(me):
        return
    if me.present:
        remove_corpse(me)
    if me.present or not summons.bring_back(me):
        return
    if me.entry != me.first_entry:
        change_template(me, me.first_entry, update_level=True)
        values.change(me.world, me.actor, "health", me.actor.spec.max_health)
    me.respawn_ms = me.corpse_ms = NEVER_MS
    me.respawned_ms, me.looked_from, me.chases = me.world.ms, None, True
    templates.set_npc_flags(me, me.template.integer("npcflag"))
    me.just_respawned = True
    templates.reset_reactions(me)
    start_moving(me)
    templates.load_addon(me)
    sight.on_moved(me)


def set_visible(unit: Unit, visible: bool) -> None:
    """Hide someone from everyone, or show them again."""
    if visible != unit.visible:
        unit.visible = visible
        speech.show(unit, "visible", int(visible), "reappears" if visible else "turns invisible")
        templates.stir_with_foes(unit)
        if visible:
            sight.meet_creatures(unit)


def change_template(me: Creature, entry: int, update_level: bool) -> None:
    """Turn it into another creature, with its script and its health kept."""
    row = tables_of(me.world).first("creature_template", entry=entry)
    spec = me.world.content.templates.get(f"creature_{entry}")
    if row is None or spec is None:
        return
    me.template = row
    templates.apply(me)
    if me.present:
        old = me.actor.spec
        if not update_level:
            spec = _at_level(me, spec, old.level)
        restat.restat(me.world, me.actor, replace(spec, team=old.team))
        values.change(me.world, me.actor, "mana", spec.max_mana)
    templates.set_faction(me, me.faction.id)


def in_seconds(body: Body, seconds: int) -> int:
    """Return a time some seconds on. The server counts these by its clock's whole seconds."""
    return (body.world.ms // 1000 + seconds) * 1000


def _at_level(me: Creature, spec: Template, level: int) -> Template:
    """Return a template at another level. Of its stats, the server makes only armor follow that."""
    unit_class = {"class": me.template.integer("unit_class") or 1}
    stats = tables_of(me.world).first("creature_classlevelstats", level=level, **unit_class)
    if stats is None:
        return replace(spec, level=level)
    armor = scaled(stats.integer("basearmor"), me.template.real("armormodifier", 1))
    return replace(spec, level=level, armor=armor)


def _die_unheard(me: Creature) -> None:
    me.actor.alive = False
    fighting.stop_combat(me)
    auras.remove_all(me.world, me.actor)
    _end_life(me)


def _end_life(me: Creature) -> None:
    me.actor.evading = False
    templates.set_npc_flags(me, 0)
    me.corpse_ms = max(in_seconds(me, me.corpse_delay_s), me.world.ms + TICK_MS)
    me.respawn_ms = in_seconds(me, me.corpse_delay_s + me.respawn_delay_s)
    me.motion.clear()
    me.motion.idle()
    me.motion.stop()
    summons.dismiss_owned(me)
    me.stir()


def _form_up(me: Creature) -> None:
    """Have the members of its formation that keep a place by their leader do so."""
    members = assistance.formation_of(me)
    leader = next((each for each in members if each.guid == me.leader), None)
    for member in members if me is leader else [me]:
        row = tables_of(me.world).first("creature_formations", memberguid=member.guid)
        if leader and member is not leader and row and row.integer("groupai") & _FOLLOWS_LEADER:
            angle = math.pi + math.radians(row.real("angle"))
            member.motion.start(Follow(leader, row.real("dist") - member.reach, angle), IDLE)
