"""Where the rules' moments reach gossip, quests and the conditions on spells.

Importing `actions` binds them to SmartAI.
"""

from __future__ import annotations

from drypull_core.azerothcore.conditions import spell_guards
from drypull_core.azerothcore.creatures import objects as game_objects
from drypull_core.azerothcore.creatures import templates
from drypull_core.azerothcore.quests import credit, progress
from drypull_core.azerothcore.talk import actions, gossip, marks, objects  # noqa: F401
from drypull_core.engine.hooks import Wiring
from drypull_core.feed.events.actors import Changed, Spawned
from drypull_core.feed.events.talk import Money
from drypull_core.rules.basics import moments
from drypull_core.rules.dialogue import gossip as general_gossip
from drypull_core.rules.dialogue import quests
from drypull_core.schema import Content


def connect(wiring: Wiring, content: Content) -> None:
    """Add the listeners. Those that hear every blow are left out where there is no quest."""
    wiring.ask(moments.MAY_CAST, spell_guards.may_cast)
    wiring.ask(moments.MAY_HIT, spell_guards.may_hit)
    wiring.ask(general_gossip.USING, gossip.use)
    wiring.on(game_objects.OBJECT_TALKS, objects.show_menu)
    if not content.quests:
        return
    wiring.ask(game_objects.OBJECT_COUNTS, objects.count_use)
    wiring.on(game_objects.OBJECT_LOOTED, objects.loot_chest)
    wiring.on(moments.HURT, credit.on_hurt)
    wiring.on(moments.LEFT_COMBAT, credit.on_left_combat)
    wiring.on(moments.DYING, credit.on_death)
    wiring.on(moments.KILL_CREDITED, credit.credit_group)
    wiring.on(moments.QUEST_CREDITED, progress.event_happens)
    wiring.on(templates.NPC_FLAGS_CHANGED, marks.on_speaker_changed)
    wiring.ask(quests.STAGING, progress.stage)
    wiring.ask(quests.MORE_MARKS, marks.marks)
    wiring.after(Spawned, marks.on_spawn)
    wiring.after(Changed, progress.on_possessions_changed)
    wiring.after(Money, progress.on_possessions_changed)
