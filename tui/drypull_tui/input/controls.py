"""What keys and clicks mean in live play: each becomes lines of script."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from decimal import Decimal

from drypull_core.feed.events.base import Event
from drypull_core.feed.events.movement import Pushed, Teleported
from drypull_core.feed.events.talk import Arrived
from drypull_core.feed.events.world import Refused
from drypull_core.feed.view import ActorView
from drypull_core.script.words import quote
from drypull_core.space.geometry import NEIGHBOUR2, Point, distance2
from drypull_tui.input import targeting
from drypull_tui.state.model import Model

_REPEAT_S = 0.07
"""Presses closer together than this come from a key that is held down."""
_FORGET_S = 1.5
_MAX_FIELDS_AHEAD = 5


class Controls:
    """Turns intentions into commands for the controlled actor."""

    def __init__(
        self, model: Model, send: Callable[[str], None], warn: Callable[[str], None]
    ) -> None:
        self._model, self._send, self._warn = model, send, warn
        self._pressed_s = 0.0
        self._fighting = False
        self.on_reset()

    def on_reset(self) -> None:
        """Forget whatever was under way."""
        self._goal: Point | None = None
        """Where the arrows have last asked to go."""
        self._to_use: str | None = None
        self._chasing = self._walking_up = False
        self._model.aiming = None

    def on_events(self, events: Sequence[Event]) -> None:
        """Carry on chasing or walking up to something, and pick a target when a fight starts."""
        me = self._model.actor
        if me is None:
            return
        if any(isinstance(e, Refused | Pushed | Teleported) and e.actor == me.key for e in events):
            self._to_use = None
            if self._goal is not None and self._model.grid().walkable(self._goal):
                self._goal = None
        thing = self._model.view.actors.get(self._to_use or "")
        if thing is not None and self._within(me, thing, self._model.content.rules.use_yards):
            self._command(f"use {quote(thing.key)}")
        if self._chasing:
            self._chase(me, events)
        if me.in_combat and not self._fighting and self._model.target is None:
            self._target_the_strongest(me)
        self._fighting = me.in_combat

    def _chase(self, me: ActorView, events: Sequence[Event]) -> None:
        """Set off again whenever the foe is out of reach, until the game refuses the way."""
        for event in events:
            if isinstance(event, Arrived | Refused | Pushed | Teleported) and event.actor == me.key:
                self._walking_up = False
                if isinstance(event, Refused | Teleported):
                    self._chasing = False
        foe = self._model.view.actors.get(me.target or "")
        if self._chasing and foe and foe.map == me.map and not (self._walking_up or me.cast):
            self._walk_up(me, foe)

    def _walk_up(self, me: ActorView, foe: ActorView) -> None:
        if not self._within(me, foe, self._model.content.rules.melee_yards):
            self._walking_up = True
            self._send(f"go to {quote(foe.key)}")

    def _target_the_strongest(self, me: ActorView) -> None:
        near = targeting.nearest_first(self._model)
        foes = [each for each in near if each.in_combat and targeting.hostile(me, each)]
        if foes:
            self._model.target = max(foes, key=lambda each: each.max_health).key

    def walk(self, me: ActorView, dx: int, dy: int) -> None:
        """Take a step, or move the aim. Quick taps add up, but a held key never runs ahead."""
        model, grid = self._model, self._model.grid()
        if model.aiming:
            x, y = model.cursor or me.at
            model.cursor = (x + dx, y + dy) if grid.inside((x + dx, y + dy)) else (x, y)
            return
        now_s = model.wall()
        gap_s, self._pressed_s = now_s - self._pressed_s, now_s
        pending = self._goal if gap_s < _FORGET_S else None
        start = me.at
        if pending is not None and gap_s >= _REPEAT_S and grid.walkable(pending):
            start = pending
        goal = (start[0] + dx, start[1] + dy)
        if goal != pending and distance2(me.at, goal) <= _MAX_FIELDS_AHEAD**2:
            if not grid.walkable(goal) and start != me.at:
                return
            self._command(f"move {goal[0]} {goal[1]}")
            self._goal = goal

    def click(self, me: ActorView, at: Point, secondary: bool) -> None:
        """Aim, target, act on the target, or else walk there."""
        model = self._model
        other = targeting.actor_at(model, at)
        if model.aiming:
            model.cursor = at
            if secondary:
                self.on_reset()
            else:
                self.fire()
        elif other is None:
            self._command(f"move {at[0]} {at[1]}")
        else:
            again, model.target = other.key == model.target, other.key
            if other is me or not (again or secondary):
                return
            if targeting.hostile(me, other):
                self.attack(me)
            else:
                self.use(me)

    def attack(self, me: ActorView) -> None:
        """Attack the target or the nearest foe, and stay in reach of it."""
        if foe := self._foe(me):
            self.on_reset()
            self._walk_up(me, foe)
            self._send(f"attack {quote(foe.key)}")
            self._chasing = True

    def use(self, me: ActorView) -> None:
        """Talk to or touch the target or the nearest stranger, walking up to it first."""
        model = self._model
        thing = model.targeted
        if thing is None or thing is me or thing.map != me.map or targeting.hostile(me, thing):
            near = targeting.nearest_first(model)
            thing = next((each for each in near if each.object or each.team == "neutral"), None)
        if thing is None:
            self._warn("There is nothing here to talk to or touch.")
        elif self._within(me, thing, model.content.rules.use_yards):
            self._command(f"use {quote(thing.key)}")
        else:
            self._command(f"go to {quote(thing.key)}")
            self._to_use = thing.key

    def stop(self) -> None:
        """Stop walking, casting and attacking."""
        self._command("stop")

    def cast(self, me: ActorView, key: str) -> None:
        """Cast on the target that suits the spell. A ground spell first asks for a field."""
        model, target = self._model, self._model.targeted
        spell = model.content.spells.get(key)
        if model.aiming == key:
            self.fire()
        elif spell is not None and spell.target == "ground":
            foes = (each for each in targeting.nearest_first(model) if targeting.hostile(me, each))
            aim = target if target is not None and target.map == me.map else next(foes, me)
            model.aiming, model.cursor = key, aim.at
        elif spell is not None and spell.target == "enemy":
            if foe := self._foe(me):
                self._cast(key, quote(foe.key))
        elif spell is not None and spell.target in ("friend", "any") and target is not None:
            unfit = spell.target == "friend" and targeting.hostile(me, target)
            self._cast(key, "" if unfit else quote(target.key))
        else:
            self._cast(key)

    def fire(self) -> None:
        """Cast the spell that is being aimed."""
        model = self._model
        if model.aiming and (at := model.cursor):
            self._cast(model.aiming, f"{at[0]} {at[1]}")
            model.cursor = None

    def _cast(self, key: str, aim: str = "") -> None:
        """Cast a spell. Only one that needs no standing still leaves a chase on."""
        spell = self._model.content.spells.get(key)
        instant = spell is not None and not (spell.cast_ms or spell.channel_ms)
        chase = self._chasing and instant, self._walking_up
        self._command(f"cast {quote(key)} {aim}".rstrip())
        self._chasing, self._walking_up = chase

    def _command(self, line: str) -> None:
        self.on_reset()
        self._send(line)

    def _foe(self, me: ActorView) -> ActorView | None:
        """Return the target if it is a living foe here, and otherwise target the nearest one."""
        model = self._model
        foes = [each for each in targeting.nearest_first(model) if targeting.hostile(me, each)]
        if not foes:
            self._warn("There is no foe here.")
            return None
        foe = next((each for each in foes if each.key == model.target), foes[0])
        model.target = foe.key
        return foe

    def _within(self, me: ActorView, other: ActorView, yards: Decimal) -> bool:
        reach2 = max(self._model.grid().limit2(yards), NEIGHBOUR2)
        return me.map == other.map and distance2(me.at, other.at) <= reach2
