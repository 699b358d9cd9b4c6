"""What `drypull check` says of the SQL that is being played."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath

from drypull_core.support import text
from drypull_tui.render.lines import Line, cut, wrap
from drypull_tui.render.palette import FINDING_INKS
from drypull_tui.render.panel import Panel, panel
from drypull_tui.state.model import Model

_MAX_WIDTH = 120
_MAX_LOGGED = 3
_NOUNS = {
    "error": "error",
    "warning": "warning",
    "unmodelled": "unmodelled part",
    "stand_in": "stand-in",
}
_HEADINGS = {
    "error": "Errors, which your server would log",
    "warning": "Warnings: the server is silent, and it is probably a mistake",
    "unmodelled": "What drypull cannot run",
    "stand_in": "Stand-ins, for what the SQL lacks and your server may have",
}


def log_findings(model: Model, after_a_save: bool) -> None:
    """Log a count of the findings, then the first errors and warnings, ending with the gravest."""
    findings, now_ms = model.sql.findings, model.view.ms
    grave = [each for each in findings if each.level in ("error", "warning")]
    counts = Counter(each.level for each in findings)
    listed = [text.counted(counts[level], noun) for level, noun in _NOUNS.items() if counts[level]]
    # After a sound save, a short log is better spent on what the save changed.
    if grave or (listed and not after_a_save):
        model.log.note(f"The SQL has {', '.join(listed)}. Press ! to read.", now_ms, "primary")
    for each in reversed(grave[:_MAX_LOGGED]):
        words = ": ".join(filter(None, (PurePath(each.origin).name, each.level, each.message)))
        model.log.note(words, now_ms, FINDING_INKS[each.level])


@panel
class Findings(Panel):
    """Every finding by its level, in a page that scrolls."""

    title = "Findings"
    place = "overlay"
    order = 5
    toggle_key = "!"
    help = "Findings in the SQL"
    open = False
    _top = 0
    _height = 1

    def draw(self, width: int, height: int) -> Sequence[Line]:
        width = min(width, _MAX_WIDTH)
        lines = self._lines(width) or [[("Nothing to report.", "muted")]]
        self._top, self._height = max(min(self._top, len(lines) - height), 0), height
        self.note = ("↓ more · " if self._top + height < len(lines) else "") + "esc close"
        return [cut(line, width) for line in lines[self._top : self._top + height]]

    def _lines(self, width: int) -> list[Line]:
        lines: list[Line] = []
        for level, heading in _HEADINGS.items():
            found = [each for each in self.model.sql.findings if each.level == level]
            if found:
                lines += [[], [(heading, f"bold {FINDING_INKS[level]}")]]
            for each in found:
                place = f"{each.origin}  " if each.origin else ""
                lines += wrap([(f"  {place}", "primary"), (each.message, "")], width, 4)
        return lines[1:]

    def key(self, key: str) -> bool:
        steps = {"up": -1, "down": 1, "pageup": -self._height, "pagedown": self._height}
        self.scroll(steps.get(key, 0))
        self.open = key != "escape"
        return key in steps or key == "escape"

    def scroll(self, rows: int) -> None:
        self._top += rows
