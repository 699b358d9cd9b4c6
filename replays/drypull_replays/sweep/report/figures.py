"""The figures of a sweep, for a person at a terminal."""

from __future__ import annotations

import textwrap
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from string import ascii_uppercase

from rich.text import Text

from drypull_core.schema.source import PACK_PREFIX
from drypull_core.support import text
from drypull_core.support.limits import TICK_MS
from drypull_replays.sweep.plan import Plan
from drypull_replays.sweep.report.charts import Columns, Row, fit, heading
from drypull_replays.sweep.report.heat_map import heat_maps
from drypull_replays.sweep.result import Outcome
from drypull_replays.sweep.tally import Tally, Totals

_MAX_ROWS = 8
_MAX_MAPS = 3
_DURATION_STEPS_MS = (
    50, 100, 250, 500, *(1000 * each for each in (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800)),
    3_600_000, 14_400_000,
)  # fmt: skip
_COUNT_STEPS = (1, 2, 5, 10, 20, 50, 100, 500, 1000)
_OUTCOME_COLOURS: dict[Outcome, str] = {"won": "green", "lost": "red", "undecided": "yellow"}


class Report:
    """Lays a tally out at some width."""

    def __init__(self, plan: Plan, tally: Tally, width: int) -> None:
        self._plan, self._tally, self._width = plan, tally, width
        self._totals = tally.variants
        self._names = variant_names(plan)
        self._columns = Columns(self._names, width)

    def lines(self, seeds: range) -> Iterator[Text]:
        """Yield the whole of it."""
        yield from self._title(seeds)
        if self._plan.method.explore:
            yield from self._coverage()
        elif any(each.runs for each in self._totals):
            yield from self._outcomes()
            yield from self._durations()
            yield from self._deaths()
            yield from self._damage()
            yield from self._heat()

    def _title(self, seeds: range) -> Iterator[Text]:
        scenario = self._plan.variants[0].scenario
        span = f"seeds {seeds.start} to {seeds[-1]}" if len(seeds) > 1 else f"seed {seeds.start}"
        title = fit(scenario.content.title or scenario.source.scenario, self._width - len(span))
        yield Text.assemble((title, "bold"), (span, "dim"))
        for letter, variant in zip(ascii_uppercase, self._plan.variants, strict=False):
            if variant.choice:
                words = "  ".join(f"{key}={value or '(none)'}" for key, value in variant.choice)
                yield Text.assemble((f"  {letter}  ", "bold"), text.one_line(words))

    def _coverage(self) -> Iterator[Text]:
        tally, kinds = self._tally, self._plan.variants[0].scenario.catalog.events
        yield from heading("Random play", self._width)
        unseen = sorted(kinds.keys() - tally.event_types)
        reached = f"{len(kinds) - len(unseen)} of the {len(kinds)} types of event"
        yield Text(
            f"  {tally.explored:,} lines in {text.counted(tally.runs, 'run')} reached {reached}."
        )
        if unseen:
            words = f"Never seen: {', '.join(unseen)}."
            yield from (Text(f"  {each}", "dim") for each in textwrap.wrap(words, self._width - 2))

    def _outcomes(self) -> Iterator[Text]:
        if not any(each.outcomes["won"] or each.outcomes["lost"] for each in self._totals):
            return
        rows = [
            Row(outcome.capitalize(), self._per_run(t.outcomes[outcome] for t in self._totals), ink)
            for outcome, ink in _OUTCOME_COLOURS.items()
            if outcome != "undecided" or any(each.outcomes[outcome] for each in self._totals)
        ]
        yield from heading("Outcome", self._width)
        notes = [("Wins, 95% interval", [interval(each) for each in self._totals])]
        yield from self._columns.bars(rows, percent, 1, notes)

    def _durations(self) -> Iterator[Text]:
        def label(low_ms: int, step_ms: int) -> str:
            if step_ms == TICK_MS:
                return text.duration(low_ms)
            return f"{text.duration(low_ms) if low_ms else 0} to {text.duration(low_ms + step_ms)}"

        counts = [each.durations_ms for each in self._totals]
        rows = self._histogram(counts, _DURATION_STEPS_MS, label, "cyan")
        notes = [("Median", [text.duration(each.duration_ms(50)) for each in self._totals])]
        yield from heading("Duration", self._width, "share of runs")
        yield from self._columns.bars(rows, percent, notes=notes)

    def _deaths(self) -> Iterator[Text]:
        def label(low: int, step: int) -> str:
            return f"{low} to {low + step - 1}" if step > 1 else str(low or "none")

        dead = [
            _summed((who.name, n) for who, n in each.deaths.items() if who.team == "party")
            for each in self._totals
        ]
        if any(dead):
            counts = [each.party_deaths for each in self._totals]
            yield from heading("Deaths in the party", self._width, "share of runs")
            yield from self._columns.bars(
                self._histogram(counts, _COUNT_STEPS, label, "red"), percent
            )
            yield from self._ranking("Who died", dead, "red", "{:.2f}".format)

    def _damage(self) -> Iterator[Text]:
        spells = {
            k: v for each in self._plan.variants for k, v in each.scenario.content.spells.items()
        }
        for team, whom, ink in (("party", "the party", "magenta"), ("enemy", "enemies", "blue")):
            by_spell = [
                _summed(
                    (spells[spell].name if spell in spells else spell or "Melee", amount)
                    for (spell, who), amount in each.damage.items()
                    if who.team == team
                )
                for each in self._totals
            ]
            yield from self._ranking(f"Damage to {whom}, by spell", by_spell, ink, _amount)
        by_target = [
            _summed((who.name, amount) for (_, who), amount in each.damage.items())
            for each in self._totals
        ]
        yield from self._ranking("Damage by target", by_target, "yellow", _amount)

    def _heat(self) -> Iterator[Text]:
        teams = {team for each in self._totals for team, _, _ in each.graves}
        team, whom = ("party", "the party") if "party" in teams else ("enemy", "enemies")
        graves = [
            [(key, at, n) for (side, key, at), n in each.graves.items() if side == team]
            for each in self._totals
        ]
        for key in _greatest(_summed((key, n) for each in graves for key, _, n in each))[
            :_MAX_MAPS
        ]:
            name, rows = self._map(key)
            deaths = [Counter({at: n for there, at, n in each if there == key}) for each in graves]
            yield from heading(f"Where {whom} died: {name}", self._width)
            yield from heat_maps(rows.split(), deaths, self._names, self._width)

    def _map(self, key: str) -> tuple[str, str]:
        """Return a map's name and rows, from the first variant in which someone died on it."""
        n = next(n for n, each in enumerate(self._totals) if any(g[1] == key for g in each.graves))
        spec = self._plan.variants[n].scenario.content.maps.get(key)
        rows = self._totals[n].added_maps.get(key) or (spec.rows if spec else "")
        return spec.name if spec else key, rows

    def _histogram(
        self,
        counts: Sequence[Counter[int]],
        steps: Sequence[int],
        label: Callable[[int, int], str],
        colour: str,
    ) -> list[Row]:
        low, high = (pick(value for each in counts for value in each) for pick in (min, max))
        step = next((each for each in steps if high // each - low // each < _MAX_ROWS + 2), high)
        rows = []
        for start in range(low - low % step, high + 1, step):
            inside = (sum(n for v, n in each.items() if 0 <= v - start < step) for each in counts)
            rows.append(Row(label(start, step), self._per_run(inside), colour, solid=True))
        return rows

    def _ranking(
        self, title: str, sums: Sequence[Counter[str]], colour: str, show: Callable[[float], str]
    ) -> Iterator[Text]:
        names = _greatest(sum(sums, Counter[str]()))
        groups = [(name, [name]) for name in names]
        if len(names) > _MAX_ROWS + 2:
            rest = names[_MAX_ROWS - 1 :]
            groups[_MAX_ROWS - 1 :] = [(f"{len(rest)} others, each", rest)]
        rows = [
            Row(label, self._per_run(sum(s[n] for n in group) / len(group) for s in sums), colour)
            for label, group in groups
        ]
        if rows:
            yield from heading(title, self._width, "mean of a run")
            yield from self._columns.bars(rows, show)

    def _per_run(self, sums: Iterable[float]) -> list[float]:
        return [n / (each.runs or 1) for n, each in zip(sums, self._totals, strict=True)]


def variant_names(plan: Plan) -> list[str]:
    """Return each variant's letter with its values."""
    values = (
        ", ".join(value.removeprefix(PACK_PREFIX) or "none" for _, value in variant.choice)
        for variant in plan.variants
    )
    return [f"{letter}: {each}" for letter, each in zip(ascii_uppercase, values, strict=False)]


def percent(share: float) -> str:
    """Return a share, which reads 0% or 100% only when it is exactly that."""
    if share in (0, 1):
        return f"{share:.0%}"
    return f"{min(max(share, 0.001), 0.999):.1%}"


def interval(totals: Totals) -> str:
    """Return the confidence interval of the win rate."""
    low, high = totals.win_interval()
    return f"{100 * low:.1f}–{100 * high:.1f}%"


def _amount(value: float) -> str:
    return f"{value / 1e6:,.2f}M" if value >= 1e6 else f"{value:,.{int(0 < value < 10)}f}"


def _summed(pairs: Iterable[tuple[str, int]]) -> Counter[str]:
    sums: Counter[str] = Counter()
    for name, amount in pairs:
        sums[name] += amount
    return sums


def _greatest(sums: Counter[str]) -> list[str]:
    return sorted(sums, key=lambda name: (-sums[name], name))
