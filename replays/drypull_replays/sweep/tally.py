"""Running totals of a sweep. They keep no run, and do not depend on the order of the results."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from drypull_core.feed.events.base import Point
from drypull_replays.sweep.result import Fault, Outcome, Result, Task, Who

EXAMPLES = 3
"""How many runs are remembered for each way of going wrong."""
EXTREMES = (
    "fastest_win", "slowest_win", "fastest_loss", "longest_undecided", "most_deaths",
    "most_damage_taken",
)  # fmt: skip
_Z_95 = 1.959964


class Extreme(NamedTuple):
    """The run that went furthest in some way sorts first. Ties go to the lowest seed."""

    rank: int
    seed: int

    @property
    def value(self) -> int:
        """The duration, or the party's deaths, or the damage that the party took."""
        return abs(self.rank)


class Example(NamedTuple):
    """A run that went wrong. Those with the least random play sort first."""

    explored: int
    task: Task
    fault: Fault


@dataclass
class Trouble:
    """All the runs that went wrong in one way."""

    runs: int = 0
    examples: list[Example] = field(default_factory=list)


class Totals:
    """The figures of one variant."""

    def __init__(self) -> None:
        self.runs = 0
        self.outcomes: Counter[Outcome] = Counter()
        self.durations_ms: Counter[int] = Counter()
        self.party_deaths: Counter[int] = Counter()
        """How many runs had each number of deaths in the party."""
        self.deaths: Counter[Who] = Counter()
        self.graves: Counter[tuple[str, str, Point]] = Counter()
        """Deaths by team, map and field."""
        self.damage: Counter[tuple[str, Who]] = Counter()
        self.added_maps: dict[str, str] = {}
        self.extremes: dict[str, Extreme] = {}

    def add(self, result: Result) -> None:
        """Count one run."""
        self.runs += 1
        self.outcomes[result.outcome] += 1
        self.durations_ms[result.duration_ms] += 1
        self.party_deaths[result.party_deaths] += 1
        self.deaths.update(each.who for each in result.deaths)
        self.graves.update((each.who.team, each.map, each.at) for each in result.deaths)
        self.damage.update(result.damage)
        for key, rows in result.added_maps.items():
            self.added_maps[key] = min(rows, self.added_maps.get(key, rows))
        for name, rank in _ranks(result):
            entry = Extreme(rank, result.task.seed)
            self.extremes[name] = min(entry, self.extremes.get(name, entry))

    def named_extremes(self) -> dict[str, Extreme]:
        """Return the extremes that there are, in the order of `EXTREMES`."""
        return {name: self.extremes[name] for name in EXTREMES if name in self.extremes}

    def win_interval(self) -> tuple[float, float]:
        """Return the 95% Wilson interval of the win rate, which stays honest near 0 and 1."""
        if not self.runs:
            return 0.0, 1.0
        wins, z2 = self.outcomes["won"], _Z_95**2
        reach = _Z_95 * math.sqrt(wins * (self.runs - wins) / self.runs + z2 / 4)
        low, high = ((wins + z2 / 2 + each) / (self.runs + z2) for each in (-reach, reach))
        return max(low, 0.0), min(high, 1.0)

    def duration_ms(self, pct: int) -> int:
        """Return the least duration that this share of the runs did not exceed."""
        wanted = math.ceil(self.runs * pct / 100)
        for duration_ms in sorted(self.durations_ms):
            wanted -= self.durations_ms[duration_ms]
            if wanted <= 0:
                return duration_ms
        return 0


class Tally:
    """The whole sweep so far."""

    def __init__(self, variants: int) -> None:
        self.runs = 0
        self.failed = 0
        self.explored = 0
        self.event_types: set[str] = set()
        self.variants = [Totals() for _ in range(variants)]
        self.troubles: defaultdict[tuple[str, str], Trouble] = defaultdict(Trouble)
        """By the kind and title of the fault."""

    def add(self, result: Result) -> None:
        """Count one run. One that was cut short by a crash is left out of the figures."""
        self.runs += 1
        self.failed += bool(result.faults)
        self.explored += result.explored
        self.event_types |= result.event_types
        if not result.crashed:
            self.variants[result.task.variant].add(result)
        for fault in result.faults:
            trouble = self.troubles[fault.kind, fault.title]
            trouble.runs += 1
            example = Example(result.explored, result.task, fault)
            trouble.examples = sorted([*trouble.examples, example])[:EXAMPLES]

    def worst_first(self) -> list[Trouble]:
        """Return each way of going wrong, the most frequent first."""
        keys = sorted(self.troubles, key=lambda key: (-self.troubles[key].runs, key))
        return [self.troubles[key] for key in keys]


def _ranks(result: Result) -> Iterator[tuple[str, int]]:
    if result.outcome == "won":
        yield "fastest_win", result.duration_ms
        yield "slowest_win", -result.duration_ms
    elif result.outcome == "lost":
        yield "fastest_loss", result.duration_ms
    else:
        yield "longest_undecided", -result.duration_ms
    if result.party_deaths:
        yield "most_deaths", -result.party_deaths
    if damage := result.damage_to("party"):
        yield "most_damage_taken", -damage
