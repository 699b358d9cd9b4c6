"""Choosing everyone whom a spell's effects reach, and the place at which each is aimed."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from drypull_core.engine.actor import Actor, Cast
from drypull_core.engine.world import World
from drypull_core.rules.basics import bodies, growth, immunity, modifiers, moments, needs
from drypull_core.rules.combat import damage
from drypull_core.rules.movement import knockback
from drypull_core.rules.spells import area, chain, summons
from drypull_core.rules.spells.hits import Hit, Plan, Reach, Spared
from drypull_core.schema import tags
from drypull_core.schema.effects import Effect, Spot
from drypull_core.schema.spells import Spell
from drypull_core.space.areas import Vector, turned
from drypull_core.space.geometry import Point
from drypull_core.space.sight import in_sight


@dataclass(slots=True)
class LastChannel:
    """The channel that a caster last ended. What its last tick triggers is still aimed by it."""

    channel: Cast | None = None
    ended_ms: int = -1


def effects_of(spell: Spell) -> list[Effect]:
    """Return a spell's effects. Its own keys are the first, unless it leaves them all out."""
    if not spell.effects:
        return [spell]
    return [spell, *spell.effects.values()] if spell.written_keys else list(spell.effects.values())


def plan(world: World, caster: Actor, cast: Cast) -> Plan:
    """Choose the targets of every effect, and roll for misses."""
    return _Planner(world, caster, cast).plan()


def is_sure_blow(world: World, caster: Actor, cast: Cast, target: Actor) -> bool:
    """Tell whether a cast needs no plan, as most do not: it damages its target, come what may."""
    spell = cast.spell
    if not spell.is_one_blow or spell.area or spell.to != "target" or cast.amounts:
        return False
    return not (
        target.evading or immunity.has_any(target) or damage.can_miss(world, caster, target)
    )


def of_side(caster: Actor, spell: Spell, effect: Effect) -> list[Actor]:
    """Return those on the caster's map whom an area or a chain may take, dead ones included."""
    side = effect.side or ("friend" if spell.target == "friend" else "enemy")
    if effect.objects or side == "any":
        return [each for each in caster.place.everyone() if each.spec.object == effect.objects]
    if side == "enemy":
        return caster.enemies()
    if side == "party":
        return [each for each in caster.friends() if each is caster or _grouped(caster, each)]
    return caster.friends()


def _grouped(one: Actor, other: Actor) -> bool:
    """NPCs of one team are a party, and so are players, but for dummies that nobody plays."""
    if one.spec.npc or other.spec.npc:
        return bool(one.spec.npc and other.spec.npc) and one.spec.team == other.spec.team
    return all(each.controlled or each.spec.ai != "none" for each in (one, other))


class _Planner:
    """One cast's choice of targets. An effect may move the place for those that follow it."""

    def __init__(self, world: World, caster: Actor, cast: Cast) -> None:
        self.world, self.caster, self.cast = world, caster, cast
        self.grid = caster.place.grid
        self.place: Point = cast.at or (cast.target or caster).at
        self.result = Plan([], cast.at, cast.at, {})
        self._off_map = False
        self._missed: dict[Actor, bool] = {}
        self._reflected: dict[Actor, bool] = {}
        self._drawn: dict[tuple[Actor, ...], list[Actor]] = {}

    def plan(self) -> Plan:
        cast = self.cast
        for effect in effects_of(cast.spell):
            if effect.growth is not None or cast.amounts:
                source = cast.source or self.caster
                effect = growth.grown(self.world, source, effect, cast.amount_for(effect))
            if effect.spot is not None:
                self.place = self._moved(effect, effect.spot)
                self.result.centre = self.result.place = self.place
            reach = Reach(effect, self.place, off_map=self._off_map)
            if effect.area is not None:
                self._fill_area(reach)
            else:
                self._fill_singles(reach)
            for hit in reach.hits:
                if hit.target.evading or immunity.has_any(hit.target):
                    self._shield(effect, hit)
            self.result.add(reach)
        return self.result

    def _fill_area(self, reach: Reach) -> None:
        effect, caster, spell = reach.effect, self.caster, self.cast.spell
        shape = effect.area
        assert shape is not None
        on_caster = shape.around == "caster" or shape.shape == "cone"
        reach.centre = self.result.centre = caster.at if on_caster else self.place
        if not on_caster:
            self.result.place = self.place
        if effect.lasts:
            return
        if shape.shape == "cone":
            reach.direction = turned(self._ahead(), 180 if shape.behind else 0)
        hit, spared = area.select(
            shape, caster, bodies.position(caster) if on_caster else self.place,
            of_side(caster, spell, effect), self.world.content.rules.range, reach.direction,
            spell.hits_dead,
        )  # fmt: skip
        hit = list(self._eligible(effect, hit, spared, "area", reach.centre))
        if shape.max_targets is not None and len(hit) > shape.max_targets:
            drawn = self._draw(hit, shape.max_targets)
            detail = f"{shape.max_targets} of {len(hit)}"
            spared += [
                Spared(each, "too_many_targets", detail) for each in hit if each not in drawn
            ]
            hit = drawn
        reach.hits = [Hit(each, self._misses(each)) for each in hit]
        reach.about, reach.spared = "area", spared

    def _fill_singles(self, reach: Reach) -> None:
        effect, caster = reach.effect, self.caster
        if effect.to == "hit":
            reach.hits = [Hit(each) for each in self.result.landed()]
            return
        primary = self.cast.target if effect.to == "target" else self._one(effect)
        if primary is None:
            return
        if effect.chain is None:
            reach.hits = [Hit(primary, self._misses(primary))]
            return
        barred: list[Spared] = []
        others = [each for each in of_side(caster, self.cast.spell, effect) if each is not primary]
        candidates = list(self._eligible(effect, others, barred, "chain"))
        rules = self.world.content.rules
        hits, spared = chain.select(effect.chain, rules, caster, primary, candidates, self._misses)
        reach.hits, reach.about, reach.spared = hits, "chain", [*spared, *barred]

    def _one(self, effect: Effect) -> Actor | None:
        caster = self.caster
        match effect.to:
            case "caster":
                return caster
            case "nearest":
                return self._nearest(effect)
            case "channel_target":
                found = self._channel_target()
            case "summoner":
                found = caster.summoner
            case "owner":
                found = summons.owner_of(caster)
            case "pet":
                found = summons.pet_of(self.world, caster)
            case _:
                found = None
        return found if found and found.alive and found.place is caster.place else None

    def _channel(self) -> Cast | None:
        owner = self.cast.source or self.caster
        if owner.cast is not None and owner.cast.channelling:
            return owner.cast
        last = owner.state[LastChannel]
        return last.channel if last.ended_ms == self.world.ms else None

    def _channel_target(self) -> Actor | None:
        channel = self._channel()
        return channel.target if channel else None

    def _nearest(self, effect: Effect) -> Actor | None:
        caster, spell = self.caster, self.cast.spell
        here = bodies.position(caster)
        yards = spell.range_yards + self.world.content.rules.range.reach_yards
        near = [
            each
            for each in of_side(caster, spell, effect)
            if (each.alive or spell.hits_dead)
            and bodies.within(self.grid, here, bodies.position(each), yards)
        ]
        able = self._eligible(effect, near, [], "")
        return min(able, key=lambda each: math.dist(here, bodies.position(each)), default=None)

    def _eligible(
        self,
        effect: Effect,
        actors: list[Actor],
        spared: list[Spared],
        how: str,
        seen_from: Point | None = None,
    ) -> Iterator[Actor]:
        """Yield those whom the spell may take of its own accord, and add the rest to `spared`."""
        world, caster, spell = self.world, self.caster, self.cast.spell
        sighted = spell.needs_sight and world.content.rules.spells.areas_need_sight
        choosy = sighted or spell.target_needs or world.listeners[moments.MAY_HIT]
        for each in actors:
            if not (choosy or immunity.has_any(each)):
                yield each
            elif moments.MAY_HIT(world, caster, self.cast.key, effect.number, each) is False:
                spared.append(Spared(each, "forbidden", ""))
            elif spell.target_needs and (unmet := needs.unmet(spell.target_needs, caster, each)):
                spared.append(Spared(each, "target_unfit", unmet))
            elif immunity.first(each, (how,)):
                spared.append(Spared(each, "immune", f"to any {how}"))
            elif sighted and seen_from and not in_sight(self.grid, seen_from, each.at):
                spared.append(Spared(each, "no_sight", "from the centre"))
            else:
                yield each

    def _draw(self, actors: list[Actor], count: int) -> list[Actor]:
        """Draw some of those in an area. Effects with the same candidates get the same ones."""
        if tuple(actors) not in self._drawn:
            left = list(actors)
            while len(left) > count:
                del left[self.world.dice.below(self.caster.key, "targets", len(left))]
            self._drawn[tuple(actors)] = left
        return self._drawn[tuple(actors)][:count]

    def _misses(self, target: Actor) -> bool:
        if self.cast.channelling:
            return target in self.cast.missed
        if not damage.can_miss(self.world, self.caster, target):
            return False
        if target not in self._missed:
            caster, kind = self.caster, self.cast.spell.attack_class
            hostile = target.is_enemy_of(caster)
            self._missed[target] = hostile and damage.misses(self.world, caster, target, kind)
        return self._missed[target]

    def _shield(self, effect: Effect, hit: Hit) -> None:
        """Mark a hit that the target's immunities or reflection keep off."""
        caster, spell, target = self.caster, self.cast.spell, hit.target
        hit.immune_to = immunity.to_spell(caster, target, self.cast.key, spell)
        if hit.immune_to is None and spell.ignores_immunity != "all":
            hit.immune_to = immunity.first(target, tags.of_effect(effect))
        if target.evading and target is not caster and not spell.helpful:
            hit.evaded = self.world.content.rules.spells.evading_avoids
        aimed = spell.attack_class == "magic" and effect.area is None and not spell.helpful
        if aimed and target.auras and hit.lands and caster.is_enemy_of(target):
            if target not in self._reflected:
                pct = modifiers.total(target, "reflect_pct", (spell.school, *spell.other_schools))
                self._reflected[target] = self.world.dice.chance(target.key, "reflect", pct)
            hit.reflected = self._reflected[target]

    def _ahead(self) -> Vector:
        """Return the way that the caster faces, having turned to what it aims at."""
        cast = self.cast
        if cast.at is None and cast.target is not None:
            return bodies.towards(self.caster, bodies.position(cast.target))
        return bodies.towards(self.caster, cast.at or bodies.position(self.caster))

    def _moved(self, effect: Effect, spot: Spot) -> Point:
        at, ahead = self._origin(effect, spot)
        degrees = self._draw_degrees() if spot.any_direction else spot.degrees
        at, _ = knockback.line_end(self.grid, at, turned(ahead, degrees), float(spot.yards))
        if spot.scatter_yards:
            share = Decimal(self.world.dice.below(self.caster.key, "spot", 1001)) / 1000
            direction = turned(ahead, self._draw_degrees())
            at, _ = knockback.line_end(self.grid, at, direction, float(spot.scatter_yards * share))
        return at

    def _draw_degrees(self) -> int:
        return self.world.dice.below(self.caster.key, "spot", 360)

    def _origin(self, effect: Effect, spot: Spot) -> tuple[Point, Vector]:
        """Return the field that a spot is measured from, and the way that is straight ahead."""
        caster, spec = self.caster, self.caster.place.spec
        if spot.world is not None and spec.world_origin is not None:
            (north, west), (world_x, world_y) = spec.world_origin, spot.world
            side_yards = spec.yards_per_field
            at = round((west - world_y) / side_yards), round((north - world_x) / side_yards)
            elsewhere = (
                None not in (spot.world_map, spec.world_map) and spot.world_map != spec.world_map
            )
            self._off_map = elsewhere or not self.grid.inside(at)
            return self.grid.nearest_free(
                caster.at if elsewhere else at
            ) or caster.at, self._ahead()
        if spot.origin == "home" and caster.home[0] == caster.map:
            return caster.home[1], self._ahead()
        if spot.origin == "caster":
            return caster.at, self._ahead()
        actor = None
        if spot.origin == "target":
            actor = self.cast.target
        elif spot.origin == "nearest":
            actor = self._nearest(effect)
        elif spot.origin == "channel_target":
            if (channel := self._channel()) and channel.at is not None:
                return channel.at, self._ahead()
            actor = self._channel_target()
        if actor is not None and actor.place is caster.place:
            return actor.at, bodies.looking(actor)
        return self.place, self._ahead()
