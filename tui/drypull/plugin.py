"""All that a plugin may import. The built-in plugins change the world through nothing else.

Of `World` and `Actor`, only the attributes that docs/plugins.md lists are public.
"""

from drypull_core.engine.actor import Actor
from drypull_core.engine.plugin import (
    DotCall,
    Plugin,
    brain,
    dot_command,
    gm_command,
    on,
    spell_effect,
)
from drypull_core.engine.world import World
from drypull_core.feed.events.base import ActorName, Event, SpellName
from drypull_core.rules.basics.display import (
    add_map,
    clear_progress,
    message,
    show_progress,
    show_state,
    show_visual,
)
from drypull_core.rules.basics.outcome import decide
from drypull_core.rules.basics.values import add_money, change
from drypull_core.rules.combat.auras import apply as apply_aura
from drypull_core.rules.combat.damage import attack_roll, heal
from drypull_core.rules.combat.damage import deal as deal_damage
from drypull_core.rules.combat.lifecycle import despawn, enter, spawn
from drypull_core.rules.dialogue.conditions import Unmet
from drypull_core.rules.dialogue.gossip import open_menu
from drypull_core.rules.dialogue.menus import Choice
from drypull_core.rules.dialogue.menus import close as close_menu
from drypull_core.rules.dialogue.menus import show as show_menu
from drypull_core.rules.dialogue.menus import show_list as show_paged_menu
from drypull_core.rules.movement.terrain import set_terrain
from drypull_core.rules.movement.walking import teleport, walk_to
from drypull_core.rules.spells.casting import cast
from drypull_core.rules.staging.restat import restat
from drypull_core.schema.base import Spec
from drypull_core.schema.maps import MapSpec
from drypull_core.support.keys import KeyFault

__all__ = [
    "Actor",
    "ActorName",
    "Choice",
    "DotCall",
    "Event",
    "KeyFault",
    "MapSpec",
    "Plugin",
    "Spec",
    "SpellName",
    "Unmet",
    "World",
    "add_map",
    "add_money",
    "apply_aura",
    "attack_roll",
    "brain",
    "cast",
    "change",
    "clear_progress",
    "close_menu",
    "deal_damage",
    "decide",
    "despawn",
    "dot_command",
    "enter",
    "gm_command",
    "heal",
    "message",
    "on",
    "open_menu",
    "restat",
    "set_terrain",
    "show_menu",
    "show_paged_menu",
    "show_progress",
    "show_state",
    "show_visual",
    "spawn",
    "spell_effect",
    "teleport",
    "walk_to",
]
