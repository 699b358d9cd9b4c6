"""Unit frames: the party, the foes, and the target."""

from __future__ import annotations

from collections.abc import Sequence

from drypull_core.feed.view import ActorView, AuraView
from drypull_core.space.geometry import distance2
from drypull_tui.animations.actors import actor_ink
from drypull_tui.render.lines import Line, Span, cut, fit, glyph, seconds, spread, width_of, wrap
from drypull_tui.render.panel import Panel, panel
from drypull_tui.state.model import Model

_LEVELS = "▁▂▃▄▅▆"
_ROOMY_WIDTH = 30
_MIN_FOE_ROWS = 3
_MAX_FOES_ACROSS = 4


def _short(amount: int) -> str:
    """Return an amount in at most four columns, rounded down."""
    for size, unit in ((1, ""), (10**3, "k"), (10**6, "M"), (10**9, "B")):
        if amount < size * (1000 if unit else 10_000):
            return f"{amount // size}{unit}"
    return f"{amount // 10**12}T"


def _health_ink(actor: ActorView) -> str:
    if actor.team == "enemy":
        return "enemy/85"
    share = actor.health / actor.max_health
    return "good/85" if share > 0.5 else "warn" if share > 0.25 else "bad"


def _gauge(share: float, width: int, ink: str) -> list[Span]:
    """Return a bar that is lower than its row, so that a column of them does not merge."""
    filled = min(max(round(share * width), share > 0), width - (share < 1 and width > 1))
    return [("▆" * filled, ink), ("▁" * (width - filled), "faint")]


def _health_bar(actor: ActorView, width: int) -> list[Span]:
    if not actor.alive:
        return [(fit(" dead" if width >= 5 else "†", width), "muted")]
    if not actor.auras:
        return _gauge(actor.health / actor.max_health, width, _health_ink(actor))
    shield = sum(copy.absorb for held in actor.auras.values() for copy in (held, *held.others))
    whole = max(actor.max_health, actor.health + shield)
    shielded = min(max(round(shield / whole * width), 1), width - 1) if shield and width else 0
    share = actor.health / (whole - shield) if whole > shield else 1
    health, lost = _gauge(share, width - shielded, _health_ink(actor))
    return [health, ("▒" * shielded, "accent"), lost] if shielded else [health, lost]


def _aura_mark(model: Model, actor: ActorView) -> Span:
    """Return one column: a debuff's stacks, or ▼ for any debuff, else ▲ for any buff."""
    if not actor.auras:
        return " ", ""
    known = ((model.content.auras.get(key), held) for key, held in actor.auras.items())
    stacks = max((held.stacks for aura, held in known if aura and aura.harmful), default=0)
    if stacks > 1:
        return (str(stacks) if stacks < 10 else "+", "bold reverse bad")
    if stacks:
        return ("▼", "bad")
    return ("▲", "good")


def _aura_words(model: Model, key: str, held: AuraView) -> Span:
    """Return an aura's name, with its stacks, what it can absorb and the time that it has left."""
    aura = model.content.auras.get(key)
    mark, ink = ("▼", "bad") if aura and aura.harmful else ("▲", "good")
    words = mark + (aura.name if aura else key)
    if held.stacks > 1:
        words += f"\xa0×{held.stacks}"
    if held.absorb:
        words += f"\xa0▒{_short(held.absorb)}"
    if held.ends_ms is not None:
        words += f"\xa0{seconds(held.ends_ms - model.now_ms)}"
    return words + " ", ink


class Roster(Panel):
    """A row for each actor, or a grid of smaller cells when they are too many for that."""

    def members(self) -> list[ActorView]:
        """Return whom to list."""
        raise NotImplementedError

    def draw(self, width: int, height: int) -> Sequence[Line]:
        members = self._members = self.members()
        if not members:
            return []
        across = self._across = min(-(-len(members) // height), max(width // 3, 1))
        size = self._size = width // across
        dead = sum(not each.alive for each in members)
        self.note = f"{len(members) - dead} of {len(members)} alive" if across > 1 else ""
        cell = self._row if across == 1 else self._cell
        return [
            [span for each in members[start : start + across] for span in cell(each, size)]
            for start in range(0, min(len(members), across * height), across)
        ]

    def _glyph(self, actor: ActorView) -> Span:
        chosen = " underline" if actor.key == self.model.target else ""
        return (glyph(actor.glyph), actor_ink(self.model, actor) + chosen)

    def _row(self, actor: ActorView, width: int) -> list[Span]:
        model = self.model
        chosen = actor.key == model.target
        name_ink = (
            "bold accent" if chosen else "" if actor.alive and actor.map == model.map else "muted"
        )
        name_width = max(width // 3 - 1, 1)
        amount = fit(_short(actor.health), 5, right=True)
        tail: list[Span] = []
        if width >= _ROOMY_WIDTH and actor.team == "party":
            gauge = _gauge(actor.mana / actor.max_mana, 3, "mana") if actor.max_mana else []
            tail = cut([(" ", ""), *gauge], 4)
        elif width >= _ROOMY_WIDTH:
            tail = cut(self._victim(actor), 4)
        return [
            self._glyph(actor),
            ("›" if chosen else " ", "bold accent"),
            (fit(actor.name, name_width), name_ink),
            _aura_mark(model, actor),
            *_health_bar(actor, max(width - name_width - 9 - width_of(tail), 0)),
            (amount, ""),
            *tail,
        ]

    def _victim(self, actor: ActorView) -> list[Span]:
        """Return whom a foe attacks, as a warning when that is not the player."""
        victim = self.model.view.actors.get(actor.target or "")
        if victim is None:
            return []
        return [
            (f" →{glyph(victim.glyph)}", "muted" if victim.key == self.model.me else "bold warn")
        ]

    def _cell(self, actor: ActorView, width: int) -> list[Span]:
        if width > 4:
            return [
                self._glyph(actor),
                *_health_bar(actor, width - 3),
                _aura_mark(self.model, actor),
            ]
        level = _LEVELS[min(actor.health * 6 // actor.max_health, 5)] if actor.alive else "†"
        return [self._glyph(actor), (level.ljust(width - 2), _health_ink(actor))]

    def click(self, x: int, y: int) -> None:
        index = y * self._across + min(x // self._size, self._across - 1)
        if index < len(self._members):
            self.model.target = self._members[index].key


@panel
class Party(Roster):
    """The party, wherever they are."""

    title = "Party"
    order = 10
    share = 0.5

    def members(self) -> list[ActorView]:
        actors = self.model.view.actors.values()
        return [each for each in actors if each.team == "party" and not each.object]


@panel
class Foes(Roster):
    """The enemies on this map, where the terminal is large enough."""

    title = "Foes"
    order = 15
    share = 0.2

    _rows = 0

    def members(self) -> list[ActorView]:
        """Return all of them if each can have a row, and otherwise those that matter now."""
        model = self.model
        foes = [each for each in model.here() if each.team == "enemy"]
        if len(foes) <= self._rows:
            return foes
        origin = model.focus.at if model.focus else (0, 0)
        living = [each for each in foes if each.alive]
        living.sort(
            key=lambda each: (
                each.key != model.target,
                not each.in_combat,
                distance2(origin, each.at),
            )
        )
        fighting = sum(each.in_combat for each in living)
        kept = living[: max(self._rows, min(fighting, self._rows * _MAX_FOES_ACROSS))]
        # In order of entry, so that rows do not swap as they move.
        return sorted(kept, key=lambda each: each.number)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        if width < _ROOMY_WIDTH or height < _MIN_FOE_ROWS:
            return []
        self._rows = height
        lines = super().draw(width, height)
        alive = sum(each.alive and each.team == "enemy" for each in self.model.here())
        if alive > len(self._members):
            self.note = f"nearest {len(self._members)} of {alive}"
        return lines


@panel
class Target(Panel):
    """The selected actor, or else the player: health, mana, whom it attacks, and its auras."""

    order = 20

    def draw(self, width: int, height: int) -> Sequence[Line]:
        model, me = self.model, self.model.actor
        actor = model.targeted or me
        if actor is None:
            return []
        self.title = f"You: {actor.name}" if actor is me and not model.watching else actor.name
        self.note = f"level {actor.level}"
        if me is not None and actor is not me:
            near = actor.map == me.map
            self.note = model.grid().yards_between(me.at, actor.at) if near else "elsewhere"
        lines: list[Line] = []
        if not actor.object:
            health = f" {_short(actor.health)}/{_short(actor.max_health)}"
            lines.append([*_health_bar(actor, width - 10), (fit(health, 10, right=True), "")])
        if actor.max_mana:
            mana = f" {_short(actor.mana)}/{_short(actor.max_mana)}"
            share = actor.mana / actor.max_mana
            lines.append([*_gauge(share, width - 10, "mana"), (fit(mana, 10, right=True), "muted")])
        details = self._details(actor, width)
        if len(lines) + len(details) > height and len(lines) == 2 and (actor.auras or height < 2):
            del lines[1]
        if len(lines) + len(details) > height > len(lines):
            last = height - len(lines) - 1
            details[last] = spread(details[last], [("…", "muted")], width)
        return [*lines, *details]

    def _details(self, actor: ActorView, width: int) -> list[list[Span]]:
        model = self.model
        parts: list[Span] = []
        for key, held in actor.auras.items():
            parts += [_aura_words(model, key, copy) for copy in (held, *held.others)]
        if victim := model.view.actors.get(actor.target or ""):
            parts.append((f"→\xa0{victim.name}", "muted"))
        if not parts:
            words = "in combat" if actor.in_combat else ""
            if actor.team == "neutral":
                words = "e to use"
            state = model.object_state(actor.key) if actor.object else ""
            return [cut([(f"{state} · " if state else "", "good"), (words, "muted")], width)]
        return [row for row in wrap(parts, width) if row]
