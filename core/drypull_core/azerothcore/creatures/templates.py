"""What a creature takes from its rows: its template's, its spawn's and their addons'."""

from __future__ import annotations

from decimal import Decimal

from msgspec.structs import replace

from drypull_core.azerothcore.creatures import factions
from drypull_core.azerothcore.creatures.flags import ExtraFlag, React, UnitFlag
from drypull_core.azerothcore.creatures.units import BODY_REACH_YARDS, Creature, Unit
from drypull_core.azerothcore.spells import casters
from drypull_core.azerothcore.tables.codes import NpcFlag
from drypull_core.azerothcore.tables.embedded import tables_of
from drypull_core.azerothcore.tables.rows import Row
from drypull_core.engine.actor import Actor
from drypull_core.engine.hooks import Hook
from drypull_core.feed.events.actors import Changed
from drypull_core.rules.combat import auras
from drypull_core.rules.spells import casting

NPC_FLAGS_CHANGED: Hook[[Actor]] = Hook("npc_flags_changed")
"""A creature's `npc_flags` have changed."""

_CRITTER, _TOTEM = 8, 11
_PASSIVE_AIS = ("NullCreatureAI", "PassiveAI", "CritterAI", "TriggerAI", "VehicleAI")
_CORPSE_DELAYS_S = {0: 60, 3: 3600}
"""By `rank`. Every other rank's corpse stays for 300 s."""


def apply(me: Creature) -> None:
    """Give a creature the faction, flags, speeds and size of its template."""
    row, spawn = me.template, me.spawn
    me.entry = row.integer("entry")
    me.extra_flags, me.type_flags = row.integer("flags_extra"), row.integer("type_flags")
    if casters.is_dungeon_boss(tables_of(me.world), row):
        me.extra_flags |= ExtraFlag.DUNGEON_BOSS
    me.npc_flags = (spawn.integer("npcflag") if spawn else 0) or row.integer("npcflag")
    me.unit_flags = (spawn.integer("unit_flags") if spawn else 0) or row.integer("unit_flags")
    if me.extra_flags & ExtraFlag.TRIGGER:
        me.unit_flags |= UnitFlag.NOT_SELECTABLE
    me.unit_flags2 = row.integer("unit_flags2")
    me.walk_rate = row.real("speed_walk") or 1
    me.run_rate = row.real("speed_run") or 1.14286
    me.detection_yards = row.real("detection_range", 20)
    me.regains_health = bool(row.integer("regenhealth", 1))
    me.corpse_delay_s = _CORPSE_DELAYS_S.get(row.integer("rank"), 300)
    me.faction = factions.meet(me.world, row.integer("faction"))
    me.reach = _reach(me)
    show_bulk(me)
    me.roster.largest_reach = max(me.roster.largest_reach, me.reach)
    reset_reactions(me)


def show_bulk(me: Creature) -> None:
    """Tell the rules of spells how much further than others it reaches."""
    me.actor.bulk_yards = round(Decimal(me.reach - BODY_REACH_YARDS), 3)


def reset_reactions(me: Creature) -> None:
    """Make it as ready to fight as its AI is at first, and root it if its template is."""
    row, name = me.template, me.template.text("ainame")
    inert = row.integer("type") in (_CRITTER, _TOTEM) or me.extra_flags & ExtraFlag.TRIGGER
    if name == "SmartAI":
        passive = False
    else:
        clickable = not name and row.integer("npcflag") & NpcFlag.SPELL_CLICK
        passive = bool(inert or clickable or name in _PASSIVE_AIS)
    me.react = React.PASSIVE if passive else React.AGGRESSIVE
    me.minds_strangers = name != "ReactorAI"
    me.rooted = is_always_rooted(me)


def is_always_rooted(me: Creature) -> bool:
    """Tell whether its template never moves."""
    movement = tables_of(me.world).first("creature_template_movement", creatureid=me.entry)
    return bool(movement and movement.integer("rooted"))


def addon_of(me: Creature) -> Row | None:
    """Return its spawn's addon, or else its template's."""
    tables = tables_of(me.world)
    own = tables.first("creature_addon", guid=me.guid) if me.guid else None
    return own or tables.first("creature_template_addon", entry=me.entry)


def load_addon(me: Creature) -> None:
    """Give it its addon's path, pose and auras."""
    addon = addon_of(me)
    if addon is None:
        return
    me.path_id = addon.integer("path_id") or me.path_id
    if addon.integer("bytes1"):
        me.stand_state = addon.integer("bytes1") & 0xFF
    for spell_id in addon.text("auras").split():
        key = f"spell_{spell_id}"
        if key in me.world.content.spells and not auras.stacks(me.actor, key):
            casting.add_aura(me.world, me.actor, me.actor, key)


def set_npc_flags(me: Creature, flags: int) -> None:
    """Change what it offers to players."""
    if flags != me.npc_flags:
        me.npc_flags = flags
        NPC_FLAGS_CHANGED(me.world, me.actor)


def set_faction(me: Creature, faction_id: int) -> None:
    """Change its faction, and with it the team that clients are shown."""
    me.faction = factions.meet(me.world, faction_id)
    if show_team(me) and me.present:
        me.world.emit(Changed(me.actor.key, "team", me.actor.spec.team))
    stir_with_foes(me)


def show_team(me: Creature) -> bool:
    """Put it among the player's enemies or the neutral, and return whether that is a change."""
    actor, players = me.actor, factions.of_players(me.world)
    reactions = me.roster.reactions
    feelings = reactions[me.faction.id][players.id], reactions[players.id][me.faction.id]
    team = "neutral" if factions.FRIENDLY in feelings else "enemy"
    if team == actor.spec.team or actor.spec.team == "party":
        return False
    if me.present:
        actor.place.remove(actor)
    actor.spec = replace(actor.spec, team=team)
    if me.present:
        actor.place.add(actor)
    return True


def stir_with_foes(unit: Unit) -> None:
    """Have a unit and all whom it fights think again about each other."""
    for each in (unit, *map(unit.roster.unit_of, unit.actor.threat)):
        if isinstance(each, Creature):
            each.stir()


def _reach(me: Creature) -> float:
    tables = tables_of(me.world)
    model = tables.first("creature_template_model", creatureid=me.entry)
    if model is None:
        return BODY_REACH_YARDS
    size = tables.first("creature_model_info", displayid=model.integer("creaturedisplayid"))
    reach = size.real("combatreach") if size else 0
    return (reach or BODY_REACH_YARDS) * (model.real("displayscale") or 1)
