"""Chain spells: who is hit, in what order, how hard, and why not the others."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from decimal import Decimal

from drypull_core.engine.actor import Actor
from drypull_core.rules.basics import bodies
from drypull_core.rules.spells.hits import Hit, Spared
from drypull_core.schema.effects import Chain
from drypull_core.schema.rules import ChainRules, Rules
from drypull_core.space.areas import in_arc
from drypull_core.space.geometry import distance2
from drypull_core.space.sight import in_sight
from drypull_core.support import exact

_EXACT = exact.context(200)
MAX_FACTOR = Decimal(10**12)


def select(
    chain: Chain,
    rules: Rules,
    caster: Actor,
    primary: Actor,
    candidates: Sequence[Actor],
    misses: Callable[[Actor], bool],
) -> tuple[list[Hit], list[Spared]]:
    """Return the hits in order with their factors, and the candidates left out. Changes nothing.

    `candidates` are in order of entry, which settles ties. A reason is the one that applied at
    the last hop tried.
    """
    reach = _Reach(chain, rules, caster, primary)
    left = [each for each in candidates if each is not primary]
    hits = [Hit(primary, misses(primary), 0, caster)]
    origin = None
    while len(hits) < chain.targets:
        last = hits[-1]
        origin = caster if chain.from_caster else last.target
        pick = reach.best(origin, left)
        if pick is None:
            break
        left.remove(pick)
        decays = last.lands or rules.chain.decay == "every_hop"
        factor = _decayed(rules.chain, last.factor, chain.factor) if decays else last.factor
        grid = caster.place.grid
        hidden = rules.chain.needs_caster_sight and not in_sight(grid, caster.at, pick.at)
        hits.append(Hit(pick, not hidden and misses(pick), len(hits), origin, factor, hidden))
    return hits, [reach.spared(origin, each) for each in left] if origin else []


def amount(rules: ChainRules, base: tuple[int, int], factor: Decimal) -> int:
    """Return the fraction `base` times a hit's factor, rounded down once."""
    if rules.rounding == "float32":
        return int(exact.float32(exact.float32(base[0] // base[1]) * exact.float32(float(factor))))
    top, bottom = factor.as_integer_ratio()
    return base[0] * top // (base[1] * bottom)


class _Reach:
    """The limits of one cast of a chain."""

    def __init__(self, chain: Chain, rules: Rules, caster: Actor, primary: Actor) -> None:
        self.grid = grid = caster.place.grid
        self.caster, self.centre = caster, caster if chain.from_caster else primary
        self.heals = chain.pick == "most_hurt"
        reach_yards, inclusive = rules.range.reach_yards, rules.range.inclusive
        jumps = chain.targets if rules.chain.pool == "targets" else chain.targets - 1
        self.ahead = bodies.towards(caster, bodies.position(primary)) if chain.in_front else None
        jumps = 1 if chain.in_front else jumps
        self.pool2 = grid.limit2(chain.jump_yards * jumps + reach_yards, inclusive)
        self.jump2 = grid.limit2(chain.jump_yards + 2 * reach_yards, inclusive)

    def best(self, origin: Actor, candidates: Sequence[Actor]) -> Actor | None:
        def rank(each: Actor) -> tuple[int, int]:
            missing = each.spec.max_health - each.health if self.heals else 0
            return -missing, distance2(origin.at, each.at)

        able = (each for each in candidates if self.obstacle(origin, each) is None)
        return min(able, key=rank, default=None)

    def obstacle(self, origin: Actor, each: Actor) -> str | None:
        if not each.alive:
            return "dead"
        if each.flying:
            return "flying"
        if distance2(self.centre.at, each.at) > self.pool2:
            return "out_of_pool"
        if self.ahead is not None:
            if not in_arc(self.ahead, bodies.towards(self.caster, bodies.position(each)), 180):
                return "out_of_cone"
        elif distance2(origin.at, each.at) > self.jump2:
            return "out_of_jump"
        if not in_sight(self.grid, origin.at, each.at):
            return "no_sight"
        if self.grid.safe(each.at) and self.caster.is_enemy_of(each):
            return "safezone"
        return "full_health" if self.heals and each.health >= each.spec.max_health else None

    def spared(self, origin: Actor, each: Actor) -> Spared:
        reason = self.obstacle(origin, each) or ("not_most_hurt" if self.heals else "not_nearest")
        whom = self.centre if reason == "out_of_pool" else origin
        return Spared(each, reason, f"{self.grid.yards_between(whom.at, each.at)} from {whom.name}")


def _decayed(rules: ChainRules, factor: Decimal, by: Decimal) -> Decimal:
    if rules.rounding == "float32":
        product = exact.shortest_float32(
            exact.float32(exact.float32(float(factor)) * exact.float32(float(by)))
        )
    else:
        product = _EXACT.multiply(factor, by)
    return min(product, MAX_FACTOR)
