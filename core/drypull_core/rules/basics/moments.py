"""The moments that the general rules announce. `drypull_core.wiring` lists who listens.

A `detail` is a few words for the log, such as "teleported".
"""

from __future__ import annotations

from fractions import Fraction

from drypull_core.engine.actor import ActiveAura, Actor
from drypull_core.engine.hooks import Hook, Question
from drypull_core.schema.actors import Template
from drypull_core.schema.effects import Effect, Trigger
from drypull_core.schema.spells import Occasion, Spell
from drypull_core.space.geometry import Point

# Coming and going

ENTERING: Hook[[Actor]] = Hook("entering")
"""An actor is on its map, and `spawned` is about to be sent."""
ENTERED: Hook[[Actor]] = Hook("entered")
"""An actor is in the world, and `spawned` has been sent."""
DYING: Hook[[Actor, Actor | None]] = Hook("dying")
"""An actor has died, of this killer. It still has its target, auras and foes."""
DIED: Hook[[Actor, Actor | None]] = Hook("died")
"""An actor that died of this killer has dropped its target, auras and foes."""
LEAVING: Hook[[Actor]] = Hook("leaving")
"""An actor is off its map, and `despawned` is about to be sent."""
RESTATTED: Hook[[Actor, Template]] = Hook("restatted")
"""An actor has new template keys, in place of these."""
RECONFIGURED: Hook[[]] = Hook("reconfigured")
"""`gm config` has changed the content."""

# Moving

MOVING: Hook[[Actor, str]] = Hook("moving")
"""An actor sets off, or is teleported or pushed. With a detail."""
THROWING: Question[[Actor, Point, int], bool] = Question("throwing")
"""An actor is thrown to a field, in this many ms. A listener that flies it there says True."""
CHARGING: Question[[Actor, Spell, Effect, Actor | Point], bool] = Question("charging")
"""A spell's effect takes its caster to this aim. A listener that moves it there says True."""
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
FOE_LEFT: Hook[[Actor, Actor]] = Hook("foe_left")
"""The first actor is no longer in combat with the second."""
FOES_GONE: Hook[[Actor]] = Hook("foes_gone")
"""An actor is out of combat because its last foe left the fight."""
THREATENED: Hook[[Actor, Actor]] = Hook("threatened")
"""The second actor has gained threat, even 0, with the first, which is a server's creature."""
PULLING: Question[[Actor, Actor], bool] = Question("pulling")
"""`gm threat` sets the first actor on the second. A listener that does so itself says True."""
TOP_THREAT: Hook[[Actor, Actor]] = Hook("top_threat")
"""The second actor has been put at the top of the first one's threat."""
HURT: Hook[[Actor, Actor | None, int, bool]] = Hook("hurt")
"""An actor has survived damage: its source, its amount, and whether it was periodic."""
STUNNED: Hook[[Actor]] = Hook("stunned")
"""An actor has gained an aura that stuns, fears or confuses."""
SILENCED: Hook[[Actor]] = Hook("silenced")
"""An actor has gained an aura that silences."""
TAUNT_CHANGED: Hook[[Actor]] = Hook("taunt_changed")
"""An actor has gained or lost an aura that taunts."""
SWINGING: Question[[Actor, Actor], bool] = Question("swinging")
"""The first actor swings its main hand at the second. Answer True to take the blow's place."""
STRUCK: Hook[[Actor, Actor, Occasion, bool]] = Hook("struck")
"""The first actor has hit the second in this way, and whether with a triggered spell."""
DAMAGING: Question[[Actor, Actor | None, int, str | None], int] = Question("damaging")
"""An actor is about to lose health: the source, the amount and the spell. Answer another amount."""
HEALED: Hook[[Actor, Actor | None, int]] = Hook("healed")
"""An actor has been healed: the source, and the health restored."""

# Spells and auras. Spells and auras are named by their keys.

MAY_CAST: Question[[Actor, str, Actor | None], str] = Question("may_cast")
"""An actor is about to cast a spell on this target. Answer with words to forbid it."""
MAY_HIT: Question[[Actor, str, int, Actor], bool] = Question("may_hit")
"""A caster's spell, by the effect of this `number`, considers an actor. None is no opinion."""
CAST_ENDED: Hook[[Actor, str, str | None]] = Hook("cast_ended")
"""An actor's `cast` has become None, with the reason if it was cut short."""
SPELL_HIT: Hook[[Actor, Actor, str]] = Hook("spell_hit")
"""A caster's spell has had its effects on this target, who may have died of them."""
AURA_GAINED: Hook[[Actor, str, Actor | None]] = Hook("aura_gained")
"""An actor has an aura that it lacked, from this source."""
AURA_LOST: Hook[[Actor, str, Actor | None]] = Hook("aura_lost")
"""An actor has lost an aura that came from this source."""
AURA_TRIGGERING: Hook[[Actor, ActiveAura, Trigger]] = Hook("aura_triggering")
"""An aura on this actor wants a spell cast, on a tick or at its end."""
LEVEL_FACTOR: Question[[Actor, int], Fraction] = Question("level_factor")
"""How many times stronger is this caster than one like it of this level?"""
SUMMONING: Question[[Actor, str, Point, int], Actor] = Question("summoning")
"""A spell summons a template at a field, for some ms or 0. A listener may bring it in itself."""
SUMMONED: Hook[[Actor, Actor]] = Hook("summoned")
"""The first actor's spell has brought the second in."""
KILL_CREDITED: Hook[[Actor, int]] = Hook("kill_credited")
"""A spell counts as a player's kill of a creature with this entry."""
QUEST_CREDITED: Hook[[Actor, int]] = Hook("quest_credited")
"""A spell completes the event of the quest with this id, for a player."""
