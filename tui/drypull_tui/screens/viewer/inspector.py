"""Everything about one actor at this moment, under the names that `expect actor` uses."""

from __future__ import annotations

from collections.abc import Sequence

from drypull_core.feed.view import ActorView
from drypull_core.script.actor_fields import actor_fields, actor_values
from drypull_core.script.matching import literal
from drypull_core.support import text
from drypull_tui.render.lines import Line, Span, cut, fit, wrap
from drypull_tui.render.panel import Panel

_COLUMN, _NAME = 24, 11
_FIRST = ("health", "max_health", "mana", "max_mana", "at", "map", "target", "alive", "in_combat")
_NEVER = ("name", "glyph", "number", "class_id", "cast", "auras", "gcd_ends_ms")


class Inspector(Panel):
    """Shows the target, or else the followed actor. It stays open while time moves."""

    place = "overlay"
    order = 10
    toggle_key = "i"
    help = "Inspect an actor"
    note = "↑↓ another actor · i close"
    open = False

    def draw(self, width: int, height: int) -> Sequence[Line]:
        actor = self.model.targeted or self.model.focus
        if actor is None:
            return [[("Nobody is in the world.", "muted")]]
        self.title = f"{actor.name} ({actor.key}) at {text.clock(self.model.view.ms)}"
        columns = min(max(width // _COLUMN, 1), 3)
        values = actor_values(actor)
        names = [name for name in dict.fromkeys((*_FIRST, *actor_fields())) if name not in _NEVER]
        shown = {n: literal(v) for n in names if (v := getattr(values, n)) or n in _FIRST}
        cells = [_named(n, v) for n, v in shown.items() if len(v) < _COLUMN - _NAME]
        rows = -(-len(cells) // columns)
        lines = [
            [span for cell in cells[y::rows] for span in cut(cell, _COLUMN)] for y in range(rows)
        ]
        long = {n: v.replace(",", ", ") for n, v in shown.items() if len(v) >= _COLUMN - _NAME}
        for name, value in (self._timers(actor) | long).items():
            lines += wrap(_named(name, value), columns * _COLUMN, _NAME) if value else []
        return lines[:height]

    def _timers(self, actor: ActorView) -> dict[str, str]:
        now_ms, cast = self.model.view.ms, actor.cast

        def left(ends_ms: int | None) -> str:
            return "" if ends_ms is None else f" ({text.duration(max(ends_ms - now_ms, 0))} left)"

        ready = {"global": actor.gcd_ends_ms, **actor.cooldowns}
        on = f" on {cast.target}" if cast and cast.target else ""
        return {
            "cast": f"{cast.spell}{on}{left(cast.ends_ms)}" if cast else "",
            "auras": ", ".join(key + left(aura.ends_ms) for key, aura in actor.auras.items()),
            "cooldowns": ", ".join(key + left(ms) for key, ms in ready.items() if ms > now_ms),
            "cvars": ", ".join(f"{name}={value}" for name, value in actor.cvars.items()),
        }

    def key(self, key: str) -> bool:
        if key == "escape":
            self.open = False
        elif key in ("up", "down"):
            self.scroll(-1 if key == "up" else 1)
        return key in ("escape", "up", "down")

    def scroll(self, rows: int) -> None:
        keys, actor = list(self.model.view.actors), self.model.targeted or self.model.focus
        if actor is not None:
            self.model.target = keys[(keys.index(actor.key) + rows) % len(keys)]


def _named(name: str, value: str) -> list[Span]:
    return [(fit(name, _NAME - 1) + " ", "muted"), (value, "bold")]
