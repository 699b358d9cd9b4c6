"""Noticing checks that hold but prove nothing, because they could not have failed.

A later line can clear a suspicion: an actor spawns after all, or a refusal is itself expected. So
the `Audit` watches the whole run, and gives its warnings at the end.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from drypull_core.engine.scenario import Scenario
from drypull_core.engine.verbs import Command
from drypull_core.feed.events.actors import Spawned
from drypull_core.feed.events.base import Event
from drypull_core.feed.events.casts import CastFailed
from drypull_core.feed.events.world import Refused
from drypull_core.script.absent_rows import KnownRows
from drypull_core.script.checks import Checker, Failure
from drypull_core.script.contradictions import contradiction
from drypull_core.script.matching import LooseTest, failing, literal
from drypull_core.script.steps import Expect, ExpectActor, Line, Pattern, WaitFor
from drypull_core.support import limits, text

_DOER_FIELDS = ("source", "caster", "attacker")
_ABOUT_REFUSALS = (
    *(CastFailed.type, Refused.type),
    *("SPELL_FAILED_SELF", "SPELL_FAILED_OTHER", "SPELLCAST_FAILED", "SPELL_CAST_EVENT"),
)
"""A refusal is what a check on one of these events tests."""


@dataclass(frozen=True)
class WeakCheck(Failure):
    """A line that did not fail, but does not test what it seems to."""

    def __str__(self) -> str:
        return self._sentence("")


@dataclass(eq=False)
class _Refusal:
    """A scripted command that the game turned down."""

    line: Line
    actor: str | None
    event: Refused | CastFailed
    positions: range
    """Of all the events that the command caused."""
    is_expected: bool = False

    def bears_on(self, pattern: Pattern) -> bool:
        """Tell whether the command could have caused a match, had it been carried out."""
        if pattern.type in _ABOUT_REFUSALS:
            return False
        wanted = {test.field: test.value for test in pattern.tests if test.operator == "="}
        if isinstance(self.event, CastFailed):
            spell = self.event.spell
            if wanted.get("spell", spell) != spell:
                return False
            return all(wanted.get(name, self.actor) == self.actor for name in _DOER_FIELDS)
        actors = [wanted[name] for name in ("actor", *_DOER_FIELDS) if name in wanted]
        return not actors or self.actor is None or self.actor in wanted.values()

    def words(self) -> str:
        """Say what was refused, and how to tell that it was meant."""
        when, event = text.clock(self.event.ms), self.event
        return (
            f"`{self.line.text}` was refused at {when} ({event.reason}); "
            f"if that is meant, add `expect {event.type} reason={event.reason}`"
        )


@dataclass
class _Suspect:
    """A check that is weak unless the rest of the run clears it."""

    line: Line
    ms: int
    cause: str | None = None
    unseen_actors: Sequence[str] = ()
    refusals: Sequence[_Refusal] = ()
    worded: Pattern | None = None
    """A pattern with text in it, which the run may yet say in another spelling."""


@dataclass
class _Wait:
    """A `wait for` whose match no `expect next` has got past."""

    pattern: Pattern
    position: int
    early_match: _Suspect | None = None

    def is_passed_by(self, pattern: Pattern, position: int) -> bool:
        """Tell whether a match comes after this one, or asks more of the same event."""
        if position == self.position and self.early_match is None:
            return not set(pattern.tests) <= set(self.pattern.tests)
        return position >= self.position


@dataclass
class Audit:
    """Is told of each command and each check that held."""

    scenario: Scenario
    checker: Checker
    _actors_seen: set[str] = field(default_factory=set)
    _entered: int = 0
    _suspects: list[_Suspect] = field(default_factory=list)
    _notes: list[WeakCheck] = field(default_factory=list)
    _refusals: dict[tuple[object, ...], _Refusal] = field(default_factory=dict)
    """Since the mark: the latest of each kind of command, unless it was then carried out."""
    _idle_mark_ms: int | None = None
    """The time of a `mark` that no command has followed."""
    _last_wait: _Wait | None = None
    _worded: set[Pattern] = field(default_factory=set)

    def on_events(self, events: Sequence[Event], entered: int) -> None:
        """Note who enters the world, where `entered` actors have done so in all."""
        if entered != self._entered:
            self._entered = entered
            self._actors_seen.update(event.actor for event in events if type(event) is Spawned)

    def on_mark(self, ms: int) -> None:
        """Start a new window."""
        self._refusals.clear()
        self._idle_mark_ms, self._last_wait = ms, None

    def on_command(self, line: Line, ms: int, events: Sequence[Event], start: int) -> None:
        """Note a command, and the events that it caused from the position `start` on."""
        self._idle_mark_ms = None
        command = line.step
        if not isinstance(command, Command):
            return
        if command.verb.name == "cvar":
            self._check_cvar(line, ms, command.args[0])
        spell = command.args[0] if command.verb.name == "cast" else None
        kind = command.actor, command.verb.name, spell
        self._refusals.pop(kind, None)
        for event in events:
            if _refuses(event, command):
                assert isinstance(event, Refused | CastFailed)
                positions = range(start, self.checker.end)
                self._refusals[kind] = _Refusal(line, command.actor, event, positions)

    def on_held(self, line: Line, ms: int) -> None:
        """Look at a check that has just held."""
        step, suspect = line.step, _Suspect(line, ms)
        if isinstance(step, Expect | ExpectActor):
            suspect.unseen_actors = [a for a in step.actors_ruled_out if a not in self._actors_seen]
        if isinstance(step, Expect) and step.count == 0:
            self._examine_absence(step.pattern, suspect)
        elif isinstance(step, Expect | WaitFor):
            self._examine_match(step, suspect)
        is_suspect = suspect.cause or suspect.unseen_actors or suspect.refusals or suspect.worded
        if is_suspect and len(self._suspects) < limits.WARNINGS:
            self._suspects.append(suspect)

    def note(self, warning: WeakCheck) -> None:
        """Add a warning that nothing can clear."""
        if len(self._notes) < limits.WARNINGS:
            self._notes.append(warning)

    def warnings(self) -> list[WeakCheck]:
        """Return the warnings for the run so far, in order of time."""
        found = list(self._notes)
        for each in self._suspects:
            if (cause := self._remaining_cause(each)) is not None:
                line, cause = each.line, f"cannot fail, because {cause}"
                found.append(WeakCheck(each.ms, line.text, cause, line.file, line.number))
        return sorted(found, key=lambda warning: (warning.ms, warning.number or 0))

    @cached_property
    def _rows(self) -> KnownRows:
        return KnownRows(self.scenario.content)

    def _check_cvar(self, line: Line, ms: int, name: str) -> None:
        from drypull_core.addons.stock import misspelt_cvar

        if (error := misspelt_cvar(name)) is not None:
            self.note(WeakCheck(ms, line.text, error.cause, line.file, line.number))

    def _examine_absence(self, pattern: Pattern, suspect: _Suspect) -> None:
        schema = self.scenario.catalog.events.get(pattern.type)
        suspect.cause = contradiction(pattern.tests, schema.fields if schema else {}, suspect.ms)
        suspect.cause = suspect.cause or self._rows.absence(pattern)
        if self._idle_mark_ms == suspect.ms:
            suspect.cause = "no command was given and no time has passed since `mark`"
        refusals = (each for each in self._refusals.values() if not each.is_expected)
        suspect.refusals = [each for each in refusals if each.bears_on(pattern)]
        if suspect.cause is None and (loose := self._loosened(pattern)) != pattern:
            if (near := self.checker.first_in_window(loose)) is not None:
                suspect.cause = _spelt_otherwise(pattern, near[1])
            elif pattern not in self._worded and len(self._worded) < limits.ERRORS:
                self._worded.add(pattern)
                suspect.worded = pattern

    def _examine_match(self, step: Expect | WaitFor, suspect: _Suspect) -> None:
        assert self.checker.matched is not None
        position, event = self.checker.matched
        for refusal in self._refusals.values():
            if position in refusal.positions or step.pattern.matches(refusal.event):
                refusal.is_expected = True
        wait = self._last_wait
        if isinstance(step, WaitFor):
            self._last_wait = _Wait(step.pattern, position)
        elif step.count != "next" or wait is None:
            self._last_wait = None
        elif wait.is_passed_by(step.pattern, position):
            # The `expect next` lines before this one were going through what led up to the wait.
            if wait.early_match is not None:
                wait.early_match.cause = None
            self._last_wait = None
        elif wait.early_match is None:
            wait.early_match = suspect
            suspect.cause = (
                f"it matches the {event.type} at {text.clock(event.ms)}, not one after the "
                "`wait for`; `next` counts from the last `expect`, so add `mark` or drop `next`"
            )

    def _remaining_cause(self, suspect: _Suspect) -> str | None:
        if suspect.cause is not None:
            return suspect.cause
        for actor in suspect.unseen_actors:
            if actor not in self._actors_seen:
                return f"there was never an actor {actor}"
        for refusal in suspect.refusals:
            if not refusal.is_expected:
                return refusal.words()
        pattern = suspect.worded
        if pattern is not None and next(self.checker.find(pattern, 0), None) is None:
            for _, event in self.checker.find(self._loosened(pattern), 0):
                return _spelt_otherwise(pattern, event)
        return None

    def _loosened(self, pattern: Pattern) -> Pattern:
        """Return the pattern with its tests on free text made loose."""
        schema = self.scenario.catalog.events.get(pattern.type)
        tests = []
        for test in pattern.tests:
            kind = schema.fields.get(test.field) if schema else None
            is_text = test.field == "text" or (kind and kind.kind in ("text", "any"))
            is_words = isinstance(test.value, str) and any(map(str.isalpha, test.value))
            if is_text and is_words and test.operator != "!=" and not (kind and kind.choices):
                test = LooseTest(test.field, test.operator, test.value)
            tests.append(test)
        return Pattern(pattern.type, tuple(tests))


def _refuses(event: Event, command: Command) -> bool:
    if isinstance(event, CastFailed):
        return command.verb.name == "cast" and event.caster == command.actor and not event.started
    return isinstance(event, Refused)


def _spelt_otherwise(pattern: Pattern, event: Event) -> str:
    wrong = failing(pattern.tests, event)
    had = " ".join(f"{test.field}={literal(getattr(event, test.field))[:120]}" for test in wrong)
    return f"text is compared exactly, and the {event.type} at {text.clock(event.ms)} had {had}"
