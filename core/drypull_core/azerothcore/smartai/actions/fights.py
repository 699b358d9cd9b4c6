"""Actions that start, steer and end fights."""

from __future__ import annotations

from drypull_core.azerothcore.creatures import assistance, fighting, hostility, life, speech
from drypull_core.azerothcore.creatures.roster import in_dungeon
from drypull_core.azerothcore.creatures.units import Creature, Player, Unit
from drypull_core.azerothcore.smartai.firing import Run
from drypull_core.azerothcore.smartai.registry import action
from drypull_core.rules.combat import auras, lifecycle
from drypull_core.rules.spells.cooldowns import Cooldowns

_ZONE_YARDS = 250
_SPELLS_ENDED_BY_AN_ENCOUNTER = (57724, 57723, 2825, 32182)


@action(needs_targets=True)
def attack(run: Run, me: Creature) -> None:
    fighting.attack(me, run.pick(run.targets))


@action(each=Unit)
def stop_attack(run: Run, target: Unit) -> None:
    fighting.stop_attack(target)


@action()
def auto_attack(run: Run, me: Creature, on: int) -> None:
    me.swings = bool(on)
    me.stir()


@action(each=Creature)
def set_react_state(run: Run, target: Creature, state: int) -> None:
    target.react = state
    target.stir()


@action(each=Creature)
def evade(run: Run, target: Creature) -> None:
    fighting.evade(target, "script")


@action()
def disable_evade(run: Run, me: Creature, on: int) -> None:
    me.evades = not on


@action()
def stop_combat(run: Run, me: Creature) -> None:
    """It stays where it is, and does not evade."""
    evades, me.evades = me.evades, False
    fighting.stop_combat(me)
    me.evades = evades


@action(needs_targets=True)
def combat_with_zone(run: Run, me: Creature) -> None:
    """Outside a dungeon it takes on the players within the target's third parameter, in yards."""
    if in_dungeon(me):
        fighters = [each for each in run.targets if isinstance(each, Creature)]
        yards = _ZONE_YARDS
    else:
        fighters, yards = [me], run.row.target.values[2]
    for fighter in fighters:
        for player in fighter.roster.players_near(fighter, yards):
            if not in_dungeon(me) or hostility.may_attack(fighter, player):
                fighting.engage_with(fighter, player)


@action(each=Creature)
def call_for_help(run: Run, target: Creature, radius_yards: int, with_emote: int) -> None:
    assistance.call_for_help(target, radius_yards)
    if with_emote:
        speech.show(target, "call_for_help", 0, "calls for help")


@action(reports=True)
def flee_for_help(run: Run, me: Creature, with_emote: int) -> None:
    actor = me.actor
    if actor.stunned or actor.feared or actor.confused:
        run.hold("stunned" if actor.stunned else "no_effect")
        return
    run.fired()
    assistance.flee_for_help(me)
    if with_emote:
        speech.show(me, "flee", 0, "tries to run away")


@action(each=Unit)
def threat_single(run: Run, me: Creature, target: Unit, raise_pct: int, lower_pct: int) -> None:
    amounts = me.actor.threat
    if target in me.listed and target.actor in amounts:
        amounts[target.actor] = amounts[target.actor] * max(100 + raise_pct - lower_pct, 0) // 100
        fighting.contest(me)


@action()
def threat_all(run: Run, me: Creature, raise_pct: int, lower_pct: int) -> None:
    for foe in me.listed:
        threat_single(run, me, foe, raise_pct, lower_pct)


@action(each=Unit)
def add_threat(run: Run, me: Creature, target: Unit, raise_by: int, lower_by: int) -> None:
    fighting.engage_with(me, target)
    amounts = me.actor.threat
    if target.actor in amounts:
        amounts[target.actor] = max(amounts[target.actor] + raise_by - lower_by, 0)
        fighting.contest(me)


@action()
def die(run: Run, me: Creature, delay_ms: int) -> None:
    if delay_ms:
        me.later(delay_ms, life.kill, me)
    else:
        life.kill(me)


@action(each=(Creature, Player))
def kill(run: Run, target: Unit) -> None:
    if target.alive:
        lifecycle.kill(run.world, target.actor, target.actor)


@action(each=Creature)
def set_invincibility(run: Run, target: Creature, health: int, health_pct: int) -> None:
    if target.brain.smart:
        target.least_health = target.actor.spec.max_health * health_pct // 100 or health


@action(each=Creature)
def set_combat_distance(run: Run, target: Creature, distance_yards: int) -> None:
    target.combat_yards = distance_yards


@action(each=Creature)
def set_sight(run: Run, target: Creature, distance_yards: int) -> None:
    target.sight_yards = distance_yards


@action(each=Player)
def start_encounter(run: Run, target: Player) -> None:
    for spell_id in _SPELLS_ENDED_BY_AN_ENCOUNTER:
        auras.remove(run.world, target.actor, f"spell_{spell_id}")
    if any(ready_ms > run.world.ms for ready_ms in target.actor.state[Cooldowns].ready_ms.values()):
        run.hold("unmodelled", "resetting a player's cooldowns")
