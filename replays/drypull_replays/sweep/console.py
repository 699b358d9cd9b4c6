"""A sweep at the terminal: the progress bar, Ctrl-C, and printing what was found."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable
from functools import partial

from rich import progress as bars
from rich.console import Console
from rich.table import Column
from rich.text import Text

from drypull_core.support import text
from drypull_core.support.errors import DrypullError
from drypull_replays.sweep.report import findings, formats
from drypull_replays.sweep.report.figures import Report
from drypull_replays.sweep.result import Result
from drypull_replays.sweep.sweep import Sweep

_MIN_WIDTH, _MAX_WIDTH = 50, 120


def conduct(sweep: Sweep, jobs: int, cluster: str | None, style: str) -> bool:
    """Run a sweep and print it as a `report`, `json` or `csv`. Return False after Ctrl-C.

    What stops it partway, such as a lost cluster or a full disk, is raised after the printing.
    """
    plan, notices = sweep.plan, Console(stderr=True)
    rows = formats.CsvRows(sys.stdout, plan, plan.tasks(sweep.seeds)) if style == "csv" else None
    stops: list[BaseException] = []
    with _Bar(sweep, notices, rows) as bar:
        for stage in (
            partial(sweep.run, jobs, cluster, bar.on_result, bar.tell),
            partial(sweep.save, rows is None, bar.tell),
        ):
            try:
                stage()
            except (KeyboardInterrupt, DrypullError, OSError) as stop:
                if isinstance(stop, Exception) and _hopeless(stop, sweep):
                    raise
                stops.append(stop)
    if rows is not None:
        rows.finish()
    _print_all(sweep, style, notices)
    for each in stops:
        if not isinstance(each, KeyboardInterrupt):
            raise each
    return not stops


def _hopeless(stop: Exception, sweep: Sweep) -> bool:
    """Tell whether there is nothing to print, or nobody to read it."""
    return isinstance(stop, BrokenPipeError) or not sweep.tally.runs


def _print_all(sweep: Sweep, style: str, notices: Console) -> None:
    plan, tally, evidence = sweep.plan, sweep.tally, sweep.evidence
    console = Console() if style == "report" else notices
    width = min(max(console.width, _MIN_WIDTH), _MAX_WIDTH)
    if style == "report":
        _print(console, Report(plan, tally, width).lines(sweep.seeds))
        _print(console, findings.seeds_to_open(tally, evidence, width))
    elif style == "json":
        print(json.dumps(formats.summary(plan, sweep.seeds, tally, evidence), indent=2))
    if style == "report" or tally.failed or tally.runs < sweep.planned:
        _print(console, findings.troubles(tally, evidence, width))
        _print(console, [Text(), findings.verdict(tally, sweep.planned, plan.method.explore)])


def _print(console: Console, lines: Iterable[Text]) -> None:
    for line in lines:
        # Left to the terminal, a long command wraps without a break, and can still be copied.
        console.print(line, soft_wrap=True)


class _Bar:
    """The progress bar. It shows only on a terminal, and is gone before the report."""

    def __init__(self, sweep: Sweep, console: Console, rows: formats.CsvRows | None) -> None:
        self._sweep, self._rows = sweep, rows
        news = Column(no_wrap=True, overflow="ellipsis", ratio=1)
        self._progress = bars.Progress(
            bars.BarColumn(24),
            bars.MofNCompleteColumn(),
            bars.TimeRemainingColumn(compact=True),
            bars.TextColumn(
                "{task.fields[score]}{task.description}", markup=False, table_column=news
            ),
            console=console,
            transient=True,
            expand=True,
            redirect_stdout=False,
            refresh_per_second=5,
            disable=not console.is_terminal or (rows is not None and sys.stdout.isatty()),
        )
        self._task = self._progress.add_task("", total=sweep.planned, score="")

    def __enter__(self) -> _Bar:
        self._progress.start()
        return self

    def __exit__(self, *_: object) -> None:
        if not self._progress.disable:
            self._progress.stop()

    def on_result(self, result: Result) -> None:
        if self._rows is not None:
            self._rows.add(result)
        tally = self._sweep.tally
        counts = {
            "won": sum(each.outcomes["won"] for each in tally.variants),
            "lost": sum(each.outcomes["lost"] for each in tally.variants),
            "went wrong": tally.failed,
        }
        score = "".join(f"{count:,} {what}  " for what, count in counts.items() if count)
        self._progress.update(self._task, advance=1, score=score)

    def tell(self, news: str) -> None:
        self._progress.update(self._task, description=text.one_line(news))
