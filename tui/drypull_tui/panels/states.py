"""Where each world event stands: its state, its countdown, and its gates."""

from __future__ import annotations

from drypull_core.feed.events.world import State
from drypull_tui.render.lines import Line, Span, spread, width_of
from drypull_tui.render.panel import Panel, panel

_URGENT_MS = 10_000


@panel
class States(Panel):
    """A line above the map for each `state`. It reads the View alone, so it needs no plugin."""

    place = "top"

    def draw(self, width: int, height: int) -> list[Line]:
        return [self._line(each, width) for each in self.model.view.states.values()][:height]

    def _line(self, state: State, width: int) -> Line:
        left: list[Span] = [(f" {state.title} ", "bold"), (f" {state.value} ", "reverse primary")]
        if state.ends_ms is not None:
            left_ms = state.ends_ms - self.model.now_ms
            left.append((f" {countdown(left_ms)}", "bold warn" if left_ms < _URGENT_MS else "bold"))
        left.append((f" {state.text}", "muted"))
        right = self._gates(state, named=True)
        if width_of(left) + width_of(right) >= width:
            right = self._gates(state, named=False)
        return spread(left, right, width)

    def _gates(self, state: State, named: bool) -> list[Span]:
        gates = self.model.content.gates
        if state.closed_gates:
            names = ", ".join(
                gates[key].name if key in gates else key for key in state.closed_gates
            )
            return [(f" ╫╫ {names if named else 'gate'} closed ", "bold bad")]
        if gates and not any(map(self.model.gate_closed, gates)):
            return [(" ◇◇ gates open ", "accent")]
        return []


def countdown(ms: int) -> str:
    """Return a time left as `0:05` or `11:59:00`, rounded up to a second."""
    minutes, seconds = divmod(-(-max(ms, 0) // 1000), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
