"""The one place where the rules are joined: who hears each moment and event, and in what order.

Replays depend on this order. A new listener goes after those that are there.
"""

from __future__ import annotations

from drypull_core.ai import creature, monster, rows, turns
from drypull_core.engine import hooks
from drypull_core.engine.hooks import Wiring
from drypull_core.engine.scenario import Scenario
from drypull_core.engine.verbs import verbs_in
from drypull_core.engine.world import World
from drypull_core.feed.events.actors import Changed, Despawned, Died, Relogged, Spawned
from drypull_core.feed.events.combat import AuraApplied, AuraRemoved
from drypull_core.feed.events.movement import Teleported
from drypull_core.feed.events.talk import FlightStarted, Money, QuestUpdated
from drypull_core.feed.events.world import Configured
from drypull_core.rules.basics import mana, moments, outcome
from drypull_core.rules.combat import auras, lifecycle, melee, spawning, threat
from drypull_core.rules.dialogue import chat, gossip, menus, quests
from drypull_core.rules.movement import terrain, walking
from drypull_core.rules.spells import aura_fields, casting, pushback, summons, triggers
from drypull_core.rules.staging import commands, scripts
from drypull_core.rules.travel import flights, journeys

VERBS = verbs_in(
    walking, melee, casting, gossip, menus, chat, journeys, commands, terrain, spawning, quests,
    scripts,
)  # fmt: skip
"""The general rules' commands, in the order in which the help lists them."""


def new_world(scenario: Scenario, seed: int) -> World:
    """Return a world that has not started yet."""
    wiring = Wiring()
    _connect_hooks(wiring)
    _connect_reactions(wiring)
    if scenario.content.azerothcore is not None:
        _connect_azerothcore(wiring, scenario)
    return World(scenario, seed, wiring)


def _connect_azerothcore(wiring: Wiring, scenario: Scenario) -> None:
    # Imported here, so that a scenario with no SQL does not wait for it.
    from drypull_core.azerothcore import staging
    from drypull_core.azerothcore.smartai import listeners
    from drypull_core.azerothcore.spells import casters
    from drypull_core.azerothcore.talk import listeners as talk

    listeners.connect(wiring)
    staging.connect(wiring)
    talk.connect(wiring, scenario.content)
    wiring.ask(moments.LEVEL_FACTOR, casters.level_factor)


def _connect_hooks(wiring: Wiring) -> None:
    wiring.on(hooks.STARTING, lifecycle.populate, spawning.populate)
    wiring.on(hooks.THINKING, turns.take_turns)

    wiring.on(moments.ENTERING, turns.enlist, mana.on_entering, monster.on_entry)
    wiring.on(moments.DYING, rows.on_death, triggers.on_death, summons.dismiss, spawning.on_death)
    wiring.on(moments.LEAVING, turns.discharge, aura_fields.on_leaving, summons.dismiss)
    wiring.on(
        moments.RESTATTED,
        turns.on_new_keys,
        creature.on_new_keys,
        rows.on_new_keys,
        monster.on_entry,
    )
    wiring.on(moments.RECONFIGURED, turns.enlist_all)

    wiring.on(moments.MOVING, casting.on_moving, auras.on_moving)
    wiring.on(moments.STOPPING, casting.cancel_all, melee.stop)
    wiring.on(moments.WITHDRAWING, melee.release_attackers)
    wiring.on(moments.CHANGED_MAP, threat.leave_combat)

    wiring.on(moments.TARGET_LOST, casting.lose_target)
    wiring.on(moments.ENTERED_COMBAT, rows.on_combat, creature.on_combat)
    wiring.on(moments.LEFT_COMBAT, rows.reset)
    wiring.on(moments.FOES_GONE, creature.on_no_foes)
    wiring.on(moments.TOP_THREAT, creature.turn_to)
    wiring.on(moments.HURT, pushback.on_hurt, monster.on_hurt)
    wiring.on(moments.STUNNED, casting.on_stun)
    wiring.on(moments.SILENCED, casting.on_silence)
    wiring.on(moments.STRUCK, triggers.on_struck)
    wiring.on(moments.AURA_TRIGGERING, triggers.from_aura)
    wiring.on(moments.AURA_LOST, aura_fields.on_aura_lost)
    wiring.ask(moments.SWINGING, casting.on_swing)

    wiring.ask(gossip.HAS_MENU, flights.is_master)
    wiring.ask(gossip.OWN_CHOICES, flights.choices)


def _connect_reactions(wiring: Wiring) -> None:
    wiring.after(Spawned, quests.on_entry)
    wiring.after(
        Died,
        menus.on_departure,
        quests.credit_kill,
        quests.refresh_all_marks,
        flights.cut_short,
        outcome.on_death,
    )
    wiring.after(Despawned, menus.on_departure, quests.refresh_all_marks)
    wiring.after(Teleported, menus.on_departure, flights.cut_short)
    wiring.after(FlightStarted, menus.on_departure)
    wiring.after(Relogged, menus.on_relog)
    wiring.after(Configured, quests.refresh_all_marks)
    wiring.after(QuestUpdated, quests.on_change)
    wiring.after(Money, quests.on_change)
    wiring.after(Changed, quests.on_change)
    wiring.after(AuraApplied, quests.on_change)
    wiring.after(AuraRemoved, quests.on_change)
