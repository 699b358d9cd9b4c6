"""A sweep for programs to read: JSON of the totals, or CSV with a row for each run."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator
from typing import Any, TextIO

from drypull_core.support import text
from drypull_replays.sweep.evidence import Evidence, Exhibit
from drypull_replays.sweep.plan import Plan
from drypull_replays.sweep.result import Result, Task
from drypull_replays.sweep.tally import Tally, Totals, Trouble

_COLUMNS = (
    "outcome", "duration_ms", "party_deaths", "enemy_deaths", "damage_taken", "damage_dealt",
    "first_party_death", "fault",
)  # fmt: skip
_NUMBER = re.compile(r"[-+]?\d+(\.\d+)?", re.ASCII)
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


class CsvRows:
    """Writes results in the order of their tasks, whatever the order in which they come."""

    def __init__(self, stream: TextIO, plan: Plan, tasks: Iterator[Task]) -> None:
        self._plan, self._tasks = plan, tasks
        self._next = next(tasks, None)
        self._early: dict[Task, Result] = {}
        self._writer = csv.writer(stream, lineterminator="\n")
        self._write("seed", *(key for key, _ in plan.variants[0].choice), *_COLUMNS)

    def add(self, result: Result) -> None:
        """Write a result, or hold it until those before it have come."""
        self._early[result.task] = result
        while self._next is not None and self._next in self._early:
            self._write_result(self._early.pop(self._next))
            self._next = next(self._tasks, None)

    def finish(self) -> None:
        """Write what is still held, when the sweep was cut short."""
        for task in sorted(self._early):
            self._write_result(self._early.pop(task))

    def _write_result(self, result: Result) -> None:
        party = [each.who.name for each in result.deaths if each.who.team == "party"]
        self._write(
            result.task.seed,
            *(value for _, value in self._plan.variants[result.task.variant].choice),
            "crashed" if result.crashed else result.outcome,
            result.duration_ms,
            len(party),
            sum(each.who.team == "enemy" for each in result.deaths),
            result.damage_to("party"),
            result.damage_to("enemy"),
            party[0] if party else "",
            "; ".join(each.title for each in result.faults),
        )

    def _write(self, *cells: object) -> None:
        self._writer.writerow(_as_text(str(each)) for each in cells)


def _as_text(cell: str) -> str:
    """Keep a spreadsheet from running a cell as a formula, and a terminal from obeying it."""
    cell = text.one_line(cell)
    formula = cell.lstrip().startswith(_FORMULA_STARTS) and not _NUMBER.fullmatch(cell)
    return f"'{cell}" if formula else cell


def summary(plan: Plan, seeds: range, tally: Tally, evidence: Evidence) -> dict[str, Any]:
    """Return the totals as plain data. Nothing in it depends on where or how fast it ran."""
    return {
        "title": plan.variants[0].scenario.content.title,
        "first_seed": seeds.start,
        "seeds": len(seeds),
        "runs": tally.runs,
        "complete": tally.runs == len(seeds) * len(plan.variants),
        "failed_runs": tally.failed,
        "event_types": sorted(tally.event_types),
        "variants": [_variant(plan, n, each, evidence) for n, each in enumerate(tally.variants)],
        "faults": [_trouble(each, evidence) for each in tally.worst_first()],
    }


def _variant(plan: Plan, n: int, totals: Totals, evidence: Evidence) -> dict[str, Any]:
    percentiles = {"min": 0, "p5": 5, "median": 50, "p95": 95, "max": 100}
    return {
        "vary": [f"{key}={value}" for key, value in plan.variants[n].choice],
        "script": str(evidence.scripts[n]) if n in evidence.scripts else None,
        "runs": totals.runs,
        **{outcome: totals.outcomes[outcome] for outcome in ("won", "lost", "undecided")},
        "win_rate": totals.outcomes["won"] / totals.runs if totals.runs else None,
        "win_rate_95": [round(each, 6) for each in totals.win_interval()],
        "duration_ms": {name: totals.duration_ms(pct) for name, pct in percentiles.items()},
        "runs_by_party_deaths": {str(k): v for k, v in sorted(totals.party_deaths.items())},
        "deaths": [
            {"actor": who.key, "name": who.name, "team": who.team, "count": count}
            for who, count in sorted(totals.deaths.items())
        ],
        "death_fields": [
            {"team": team, "map": map_key, "at": list(at), "count": count}
            for (team, map_key, at), count in sorted(totals.graves.items())
        ],
        "damage": [
            {"spell": spell or None, "target": who.key, "team": who.team, "amount": amount}
            for (spell, who), amount in sorted(totals.damage.items())
        ],
        "extremes": {
            name: {"seed": each.seed, "value": each.value}
            | _files(evidence.runs.get(Task(each.seed, n)))
            for name, each in totals.named_extremes().items()
        },
    }


def _trouble(trouble: Trouble, evidence: Evidence) -> dict[str, Any]:
    examples = []
    for example in trouble.examples:
        exhibit = evidence.faults.get(example)
        fault = (exhibit and exhibit.fault) or example.fault
        told = {
            "ms": fault.ms,
            "detail": fault.detail,
            "play": list(exhibit.play if exhibit else ()),
        }
        examples.append(example.task._asdict() | told | _files(exhibit))
    kind, title = trouble.examples[0].fault[:2]
    return {"kind": kind, "title": title, "runs": trouble.runs, "examples": examples}


def _files(exhibit: Exhibit | None) -> dict[str, Any]:
    if exhibit is None:
        return {"replay": None, "script": None}
    return {"replay": str(exhibit.replay), "script": str(exhibit.script)}
