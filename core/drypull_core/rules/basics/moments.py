"""The moments that the general rules announce. `drypull_core.wiring` lists who listens.

A `detail` is a few words for the log, such as "teleported".
"""

from __future__ import annotations

from drypull_core.engine.actor import Actor
from drypull_core.engine.hooks import Hook
from drypull_core.schema.actors import Template

# Coming and going

ENTERING: Hook[[Actor]] = Hook("entering")
"""An actor is on its map, and `spawned` is about to be sent."""
DYING: Hook[[Actor, Actor | None]] = Hook("dying")
"""An actor has died, of this killer. It still has its target, auras and foes."""
LEAVING: Hook[[Actor]] = Hook("leaving")
"""An actor is off its map, and `despawned` is about to be sent."""
RESTATTED: Hook[[Actor, Template]] = Hook("restatted")
"""An actor has new template keys, in place of these."""
RECONFIGURED: Hook[[]] = Hook("reconfigured")
"""`gm config` has changed the content."""

# Moving

MOVING: Hook[[Actor, str]] = Hook("moving")
"""An actor sets off, or is teleported or pushed. With a detail."""
STOPPING: Hook[[Actor, str]] = Hook("stopping")
"""An actor must stop casting, shooting and swinging. With a detail."""
WITHDRAWING: Hook[[Actor, str]] = Hook("withdrawing")
"""Nobody on its map can go on attacking this actor. With a detail."""
CHANGED_MAP: Hook[[Actor]] = Hook("changed_map")
"""An actor has arrived on another map."""

# Fighting

TARGET_LOST: Hook[[Actor, Actor, str]] = Hook("target_lost")
"""The first actor can no longer attack the second, if it was doing so. With a detail."""
ENTERED_COMBAT: Hook[[Actor, Actor]] = Hook("entered_combat")
"""An actor has gained this first foe."""
LEFT_COMBAT: Hook[[Actor]] = Hook("left_combat")
"""An actor is out of combat, alive or not."""
FOES_GONE: Hook[[Actor]] = Hook("foes_gone")
"""An actor is out of combat because its last foe left the fight."""
TOP_THREAT: Hook[[Actor, Actor]] = Hook("top_threat")
"""The second actor has been put at the top of the first one's threat."""
HURT: Hook[[Actor, Actor | None, int, bool]] = Hook("hurt")
"""An actor has survived damage: its source, its amount, and whether it was periodic."""
STUNNED: Hook[[Actor]] = Hook("stunned")
"""An actor has gained an aura that stuns."""
