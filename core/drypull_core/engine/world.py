"""The world: a pure function of content, seed and commands."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import Any

from msgspec.structs import force_setattr

from drypull_core.engine import hooks, projection
from drypull_core.engine.actor import Actor
from drypull_core.engine.dice import Dice
from drypull_core.engine.hooks import Wiring
from drypull_core.engine.place import Place
from drypull_core.engine.scenario import Scenario
from drypull_core.engine.state import States
from drypull_core.engine.timers import Timer
from drypull_core.engine.verbs import ActorRef, Command
from drypull_core.feed import codec
from drypull_core.feed.events import CORE_EVENTS
from drypull_core.feed.events.base import Event
from drypull_core.feed.events.spells import GroundPlaced
from drypull_core.feed.events.world import MapAdded, Refused, State, TerrainChanged, Why
from drypull_core.feed.view import View
from drypull_core.support.errors import BadInput
from drypull_core.support.keys import BUILTIN_PLUGINS
from drypull_core.support.limits import TICK_MS, period_ms

MAX_REACTIONS = 100_000
_TURN = attrgetter("turn")


class World:
    """The state of a run, and the services that every rule uses. The rules are in `rules/`."""

    def __init__(self, scenario: Scenario, seed: int, wiring: Wiring) -> None:
        self.scenario = scenario
        self.content = scenario.content
        self.seed = seed
        self.ms = 0
        self.dice = Dice(seed)
        self.actors: dict[str, Actor] = {}
        self.settled: set[Actor] = set()
        """Creatures with nothing to decide, until someone moves, or their target or threat changes.

        Only a saving, like a place's `unhurt`: emptying it at any moment changes no event.
        """
        self.places: dict[str, Place] = {}
        for key, spec in self.content.maps.items():
            self.places[key] = Place(key, spec, self.content.rules, self.settled)
        self.entered = 0
        """How many actors have ever entered."""
        self.named_later: set[str] = set()
        """The keys that plugins have given to actors, gone ones included."""
        self.spawn_counts: dict[str, int] = {}
        self.state = States()
        """What each mechanic keeps of the world as a whole."""
        self.listeners = wiring.listeners
        self.states: dict[str, State] = {}
        self.added_maps: dict[str, MapAdded] = {}
        self.grounds: dict[int, GroundPlaced] = {}
        self.terrain: dict[str, tuple[TerrainChanged, ...]] = {}
        self.config: dict[str, str] = {}
        self.outcome: str | None = None
        self.applying: Command | None = None
        self._timers: defaultdict[int, list[Timer]] = defaultdict(list)
        """The timers of each later tick, cancelled or not, by its time."""
        self._events: list[Event] = []
        self.unanswered: deque[Event] = deque()
        """The events that `react` has still to pass on."""
        classes = CORE_EVENTS | {e.type: e for each in scenario.plugins for e in each.events}
        self._reactions: dict[type[Event], list[Callable[[Any], None]]] = {
            kind: [partial(rule, self) for rule in wiring.reactions.get(kind, ())]
            for kind in classes.values()
        }
        self._checks_types = any(each.name not in BUILTIN_PLUGINS for each in scenario.plugins)
        self.plugins = {each.name: each(self) for each in scenario.plugins}
        self.plugin_methods: dict[str, dict[Any, Callable[..., Any]]] = {}
        """Plugins' bound methods, by kind and name."""
        for plugin in self.plugins.values():
            for hook in plugin.all_hooks():
                bound = partial(hook.method, plugin)
                if hook.kind == "on":
                    self._reactions.setdefault(classes.get(hook.name, hook.name), []).append(bound)
                else:
                    self.plugin_methods.setdefault(hook.kind, {}).setdefault(hook.name, bound)

    def start(self) -> list[Event]:
        """Bring the scenario's actors in, and return the events of time 0."""
        hooks.STARTING(self)
        for plugin in self.plugins.values():
            plugin.start()
        return self._finish()

    def step(self) -> list[Event]:
        """Advance one tick: timers, movement, casts, auras, then AI. Return its events."""
        self.ms = now_ms = self.ms + TICK_MS
        for timer in sorted(self._timers.pop(now_ms, ()), key=_TURN):
            if timer.call is not None:
                timer.call(*timer.args)
                if self.unanswered:
                    self.react()
        for listener in self.listeners[hooks.THINKING]:
            listener(self)
        return self._finish()

    def apply(self, command: Command) -> list[Event]:
        """Carry out a command at once, between ticks. Return its events."""
        verb = command.verb
        args = [ActorRef(command.actor), *command.args] if command.actor else list(command.args)
        missing = [each for each in args if isinstance(each, ActorRef) and each not in self.actors]
        actor = self.actors.get(command.actor or "")
        if missing:
            self.refuse(actor, verb.refused_as, "unknown_name", f"{missing[0]} is not in the world")
            return self._finish()
        args = [self.actors[each] if isinstance(each, ActorRef) else each for each in args]
        self.applying = command
        try:
            verb.run(self.plugins[verb.plugin] if verb.plugin else self, *args)
        except BadInput as error:
            self.refuse(actor, verb.refused_as, "bad_value", error.cause)
        self.applying = None
        return self._finish()

    def reject(self, word: str, detail: str) -> list[Event]:
        """Turn down a recorded command that names something since removed. Return its events."""
        self.refuse(None, word, "unknown_name", detail)
        return self._finish()

    def view(self) -> View:
        """Return what the fold of all events so far must equal."""
        return projection.project(self)

    def emit(self, event: Event) -> None:
        """Stamp an event with the time, and send it out."""
        try:
            reactions = self._reactions[type(event)]
        except KeyError:
            cause = f"{event!r:.60} is not declared in any `events`, or is not an instance"
            raise ValueError(cause) from None
        if self._checks_types:
            codec.check_types(event)
        force_setattr(event, "ms", self.ms)
        self._events.append(event)
        if reactions:
            self.unanswered.append(event)

    def why(
        self, about: str, subject: str, reason: str, detail: str = "", actor: Actor | None = None
    ) -> None:
        """Say why `actor`'s action passed `subject` over."""
        if about not in self.scenario.catalog.about:
            raise ValueError(f"{about!r} is not declared in any `about`")
        self.emit(Why(about, subject, self._declared(reason), detail, actor.key if actor else None))

    def refuse(self, actor: Actor | None, command: str, reason: str, detail: str = "") -> None:
        """Turn a command down."""
        self.emit(Refused(actor.key if actor else None, command, self._declared(reason), detail))

    def after(self, delay_ms: int, call: Callable[..., object], *args: Any) -> Timer:
        """Run `call(*args)` at the start of the tick `delay_ms` from now."""
        if not isinstance(delay_ms, int) or not callable(call):
            raise TypeError("`after` takes whole milliseconds, a function, then its arguments")
        timer = Timer(call, args)
        self._timers[self.ms + period_ms(delay_ms)].append(timer)
        return timer

    def schedule(
        self, delay_ms: int, phase: int, rule: Callable[..., object], actor: Actor, *args: Any
    ) -> Timer:
        """Run `rule(world, actor, *args)` at the actor's turn in one phase of a later tick."""
        if delay_ms <= 0 or delay_ms % TICK_MS:
            delay_ms = period_ms(delay_ms)
        timer = Timer(rule, (self, actor) + args, phase + actor.number)  # noqa: RUF005
        self._timers[self.ms + delay_ms].append(timer)
        return timer

    def repeat(self, timer: Timer, delay_ms: int) -> None:
        """Have the timer that is running run once more, which is quicker than setting another."""
        if delay_ms <= 0 or delay_ms % TICK_MS:
            delay_ms = period_ms(delay_ms)
        self._timers[self.ms + delay_ms].append(timer)

    def _declared(self, reason: str) -> str:
        # Scripts are checked against the declared reasons, so an undeclared one is untestable.
        if reason not in self.scenario.catalog.reasons:
            raise ValueError(f"{reason!r} is not declared in any `reasons`")
        return reason

    def react(self) -> None:
        """Let rules and plugins hear the events of the action that has just ended."""
        unanswered, heard = self.unanswered, 0
        while unanswered:
            event = unanswered.popleft()
            for reaction in self._reactions[type(event)]:
                reaction(event)
            if (heard := heard + 1) == MAX_REACTIONS:
                raise RuntimeError(f"reactions to {event.type} keep causing one another")

    def _finish(self) -> list[Event]:
        if self.unanswered:
            self.react()
        events, self._events = self._events, []
        return events
