"""Selupan's mind: the fall first, then a weighted draw of skills that widens as he weakens."""

from __future__ import annotations

from typing import TYPE_CHECKING

import msgspec

from drypull_core.engine.actor import Actor
from drypull_core.plugins.raklion.events import PatternChanged
from drypull_core.plugins.raklion.settings import BOSS, FALL, RaklionSettings
from drypull_core.rules.basics import display
from drypull_core.rules.movement import walking
from drypull_core.rules.spells import casting, summons
from drypull_core.rules.staging.restat import restat
from drypull_core.space.geometry import DIRECTIONS, distance2

if TYPE_CHECKING:
    from drypull_core.engine.plugin import Plugin
    from drypull_core.engine.world import World

_DIAGONALS = tuple(each for each in DIRECTIONS if all(each))


class Selupan:
    """One Selupan, from his arrival to his death. He keeps his own clock, so he is on time."""

    def __init__(self, plugin: Plugin[RaklionSettings], actor: Actor) -> None:
        self._plugin = plugin
        self._world = plugin.world
        self.actor = actor
        self.has_fallen = False
        self.last_attacker: Actor | None = None
        self._pattern = 1
        self._bonus_damage = 0
        self._waiting = False
        self._world.after(plugin.settings.action_ms, self._on_the_beat)

    def act(self) -> None:
        """Take one action, unless he is held, controlled or has lost this brain."""
        actor = self.actor
        if actor.controlled or actor.spec.ai != BOSS:
            return
        self._follow_health()
        if actor.stunned or actor.frozen:
            reason = "stunned" if actor.stunned else "frozen"
            self._world.why("ai", actor.key, reason, "so he skips an action", actor)
        elif not self.has_fallen:
            casting.cast(self._world, actor, FALL)
        elif (target := self._target()) and (spell := self._draw_skill()):
            friendly = self._world.content.spells[spell].target == "friend"
            casting.cast(self._world, actor, spell, actor if friendly else target)

    def _on_the_beat(self) -> None:
        if self.actor.alive:
            self._world.after(self._plugin.settings.action_ms, self._on_the_beat)
            self.act()

    def _follow_health(self) -> None:
        """Take the pattern that his health calls for. Healing can take him back one."""
        actor = self.actor
        patterns = sorted(self._plugin.settings.patterns.values(), key=lambda p: -p.health_pct)
        reached = [
            p for p in patterns if actor.health * 100 <= actor.spec.max_health * p.health_pct
        ]
        pattern, bonus = 1 + len(reached), reached[-1].bonus_damage if reached else 0
        if (pattern, bonus) == (self._pattern, self._bonus_damage):
            return
        own = max(actor.spec.bonus_damage - self._bonus_damage, 0)
        self._pattern, self._bonus_damage = pattern, bonus
        spec = msgspec.structs.replace(actor.spec, bonus_damage=own + bonus)
        restat(self._world, actor, spec)
        self._world.emit(PatternChanged(actor.key, pattern, bonus))

    def _target(self) -> Actor | None:
        """Return his last attacker, or else the nearest player. Say once when there is nobody."""
        actor, radius = self.actor, self._plugin.settings.target_radius
        target = self.last_attacker
        if target is None or not self._is_valid(target):
            near = [
                each
                for each in actor.enemies()
                if not each.spec.npc
                and self._is_valid(each)
                and distance2(actor.at, each.at) <= radius**2
            ]
            target = min(near, key=lambda each: distance2(actor.at, each.at), default=None)
        if target is None and not self._waiting:
            detail = f"no attacker, and no player within {radius} fields"
            self._world.why("ai", actor.key, "no_target", detail, actor)
        self._waiting = target is None
        return target

    def _is_valid(self, other: Actor) -> bool:
        here = other.alive and other.place is self.actor.place and not other.flying
        return here and self.actor.is_enemy_of(other) and not other.place.grid.safe(other.at)

    def _draw_skill(self) -> str | None:
        weights = {
            key: skill.weight
            for key, skill in self._plugin.settings.skills.items()
            if skill.weight and skill.from_pattern <= self._pattern and not self._is_idle(key)
        }
        if not weights:
            return None
        drawn = self._world.dice.below(self.actor.key, "skill", sum(weights.values()))
        for key, weight in weights.items():
            if drawn < weight:
                return key
            drawn -= weight
        raise AssertionError("the draw is below the sum of the weights")

    def _is_idle(self, key: str) -> bool:
        """Tell whether a skill would do nothing now, which leaves it out of the draw."""
        actor, spell = self.actor, self._world.content.spells[key]
        if spell.summon is not None:
            return not summons.missing(self._world, actor, spell.summon)
        if spell.heal or spell.heal_current_pct:
            return actor.health == actor.spec.max_health
        return spell.target == "self" and spell.aura in actor.auras


def teleport(world: World, actor: Actor, distance: tuple[int, int]) -> None:
    """Jump along a diagonal, onto ground that players can reach and fight on."""
    (x, y), grid, (least, most) = actor.at, actor.place.grid, distance
    fields = [(x + dx * n, y + dy * n) for dx, dy in _DIAGONALS for n in range(least, most + 1)]
    fields = [at for at in fields if grid.connected(actor.at, at) and not grid.safe(at)]
    if not fields:
        world.why("teleport", actor.key, "no_room", f"{least} to {most} fields diagonally", actor)
        return
    display.show_visual(world, "flash", (actor.map, actor.at))
    walking.teleport(world, actor, actor.map, world.dice.pick(actor.key, "teleport", fields))
