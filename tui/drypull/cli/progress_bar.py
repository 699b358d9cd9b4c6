"""A bar on a terminal while a long load runs, and nothing in a log."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from drypull_core.support import text

if TYPE_CHECKING:
    from rich.progress import Progress

_REDRAW_SHARE = 0.002


class ProgressBar:
    """Appears at the first report, and goes at the one that says all is done."""

    def __init__(self) -> None:
        self._bars: Progress | None = None
        self._shown = -1.0

    def __call__(self, name: str, share: float) -> None:
        if share >= 1:
            self.close()
        elif share - self._shown >= _REDRAW_SHARE and sys.stderr.isatty():
            bars = self._bars = self._bars or _started()
            bars.update(bars.task_ids[0], completed=share, description=text.one_line(name)[-36:])
            self._shown = share

    def close(self) -> None:
        if self._bars is not None:
            self._bars.stop()
        self._bars, self._shown = None, -1.0


def _started() -> Progress:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, SpinnerColumn, TaskProgressColumn, TextColumn

    label = TextColumn("{task.description}", markup=False)
    columns = (SpinnerColumn(), BarColumn(30), TaskProgressColumn(), label)
    bars = Progress(*columns, console=Console(stderr=True), transient=True)
    bars.add_task("", total=1)
    bars.start()
    return bars
