"""From a line's text to its step, with every name checked against the scenario."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple

from drypull_core.addons.table import EVENTS as ADDON_EVENTS
from drypull_core.engine.scenario import Scenario
from drypull_core.engine.verbs import Command, Verb
from drypull_core.feed.catalog import FieldSchema
from drypull_core.loading.verbs import verbs_of
from drypull_core.script import addon_checks
from drypull_core.script import words as splitter
from drypull_core.script.actor_fields import actor_fields
from drypull_core.script.arguments import read_arguments, whole_number
from drypull_core.script.file import HEAD_WORDS
from drypull_core.script.matching import FieldTest, read_tests
from drypull_core.script.names import Names
from drypull_core.script.steps import (
    Expect,
    ExpectActor,
    Line,
    Mark,
    Pattern,
    Stale,
    Step,
    Wait,
    WaitFor,
)
from drypull_core.support import limits, text
from drypull_core.support.errors import BadInput, UnknownName, raise_all, unknown

RUN_TOO_LONG = "the run is over the limit of 24 game hours"
DATA_MARK = " <<< "
"""Sets a dot command apart from the JSON that the host read for it."""
_DEFAULT_WITHIN_MS = 60_000
_MAX_LINES_REMEMBERED = 10_000
_OWN_WORDS = ("as", "wait", "expect", "mark")


class Usage(NamedTuple):
    """One way to write a line, for help, completion and the reference."""

    form: str
    kind: str
    summary: str


_OWN_USAGES = (
    Usage("as ACTOR ...", "play", "Give a play command as someone other than the player."),
    Usage("wait TIME", "time", "Let time pass, such as `2s` or `500ms`."),
    Usage(
        "wait for EVENT TEST... [within TIME]",
        "time",
        "Wait for an event since the last command, and use it up. Fails after 60s by default.",
    ),
    Usage("mark", "check", "Make the checks that follow ignore every event so far."),
    Usage("expect EVENT TEST...", "check", "At least one such event has happened."),
    Usage("expect no EVENT TEST...", "check", "None has."),
    Usage("expect N EVENT TEST...", "check", "Exactly that many have."),
    Usage("expect next EVENT TEST...", "check", "One has, after the previous `expect`'s match."),
    Usage("expect actor ACTOR TEST...", "check", "The actor is like that now."),
    Usage(
        "expect addon EVENT TEST...",
        "check",
        "The player's client fired that addon event. It takes `no`, N and `next`, and `wait for`.",
    ),
    Usage(
        "expect addon_chat TEST...",
        "check",
        "An addon wrote such a line: test its `text`, or the `addon` by its file's name.",
    ),
    Usage(
        "expect addon_frame TEST...",
        "check",
        "An addon's visible widget is like that now. It takes `no` and N, and `wait for`.",
    ),
)


class Parser:
    """Reads lines for one scenario."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._names = Names(scenario)
        self._verbs = verbs_of(scenario)

    def usages(self) -> list[Usage]:
        """Return every way to write a line in this scenario."""
        commands = [
            Usage(f"{verb.name} {form}".strip(), verb.kind, verb.summary)
            for verb in self._verbs.values()
            for form in verb.forms
        ]
        kinds = ("play", "stage", "time", "check")
        return sorted((*commands, *_OWN_USAGES), key=lambda usage: kinds.index(usage.kind))

    def parse(
        self, line: str, file: str | None = None, number: int | None = None, recorded: bool = False
    ) -> Line | None:
        """Read one line, or return None for a blank or a comment. Raises `BadInput`.

        In a `recorded` line, a name that is gone is no error: the step is `Stale`.
        """
        line = line.strip()
        head, _, data = line.partition(DATA_MARK)
        if not (data.startswith("{") and " ." in head):
            head, data = line, ""
        try:
            if "\n" in line or "\r" in line:
                raise BadInput("a command is one line")
            words = splitter.split(head)
            step = self._step(words, data or None) if words else None
        except BadInput as error:
            if not (recorded and (isinstance(error, UnknownName) or "gm " in line.lower())):
                raise error.at(file, number) from None
            step = Stale(error.cause, line.lower().startswith(("expect", "wait")))
        return None if step is None else Line(line, step, file, number)

    def parse_all(
        self, lines: Iterable[tuple[int, str]], file: str | None = None, recorded: bool = False
    ) -> list[Line]:
        """Read numbered lines, and raise all their errors at once."""
        parsed: list[Line] = []
        errors: list[BadInput] = []
        known: dict[str, Line] = {}
        waited_ms = 0
        for number, written in lines:
            try:
                line = known.get(written) or self.parse(written, file, number, recorded)
            except BadInput as error:
                errors.append(error)
                if len(errors) == limits.ERRORS:
                    break
                continue
            if line is None:
                continue
            if len(known) < _MAX_LINES_REMEMBERED:
                known[written] = line
            parsed.append(Line(line.text, line.step, file, number))
            waited_ms += line.step.duration_ms if isinstance(line.step, Wait) else 0
            if waited_ms > limits.RUN_MS:
                errors.append(BadInput(RUN_TOO_LONG, file, number))
                break
        raise_all(errors)
        return parsed

    def _step(self, words: list[str], data: str | None) -> Step:
        first, rest = words[0].lower(), words[1:]
        if first == "wait":
            return self._wait(rest)
        if first == "expect":
            return self._expect(rest)
        if first == "mark":
            if rest:
                raise BadInput("`mark` stands alone; start a comment with #")
            return Mark()
        if first in HEAD_WORDS:
            raise BadInput(f"`{first}` belongs at the head of a script, before its first command")
        actor = None
        if first == "as":
            if len(rest) < 2:
                raise BadInput("write it as `as ACTOR COMMAND`")
            if rest[1].lower() in _OWN_WORDS:
                raise BadInput(
                    f"`{rest[1]}` is not something that an actor does, so it takes no `as`"
                )
            actor, words = self._names.check("actor", rest[0]), rest[1:]
        verb = self._verb(words)
        if verb.kind == "play":
            actor = actor or self._scenario.content.player
            if actor is None:
                raise BadInput(f"the scenario has no `player`, so write `as ACTOR {verb.name} ...`")
        elif actor is not None:
            raise BadInput(f"`{verb.name}` is staging, so it takes no `as`")
        args = read_arguments(verb, words[len(verb.name.split()) :], self._names)
        if verb.check is not None:
            verb.check(self._scenario, *args)
        return Command(verb, actor, args, data)

    def _verb(self, words: list[str]) -> Verb:
        one, two = words[0].lower(), " ".join(words[:2]).lower()
        verb = self._verbs.get(two) or self._verbs.get(one)
        if verb is not None:
            return verb
        family = [name for name in self._verbs if name.startswith(f"{one} ")]
        if family:
            raise unknown("command", two, family)
        raise unknown("command", one, [*self._verbs, *_OWN_WORDS])

    def _wait(self, words: list[str]) -> Step:
        is_time = len(words) == 1 or (len(words) == 2 and words[1].isalpha())
        if not words or not (is_time or words[0].lower() == "for"):
            raise BadInput("write it as `wait 2s` or `wait for EVENT key=value... [within 60s]`")
        if words[0].lower() != "for":
            return Wait(text.parse_duration("".join(words)))
        if words[1:2] and words[1].lower() == "addon_chat":
            raise BadInput("an addon only watches, so time cannot wait for its chat; use `expect`")
        if len(words) > 2 and words[-2].lower() == "within":
            return WaitFor(self._pattern(words[1:-2]), text.parse_duration(words[-1]))
        return WaitFor(self._pattern(words[1:]), _DEFAULT_WITHIN_MS)

    def _expect(self, words: list[str]) -> Step:
        first = words[0].lower() if words else ""
        if first == "actor":
            if len(words) < 3:
                raise BadInput("write it as `expect actor NAME key=value...`")
            actor = self._names.check("actor", words[1])
            self._names.spawned.clear()
            tests = read_tests(words[2:], actor_fields(), "actor", self._names)
            return ExpectActor(actor, tests, self._ruled_out(tests, "!="))
        count: int | Literal["some", "next"] = "some"
        if first == "next":
            count = "next"
        elif first == "no" or first.isdigit():
            count = 0 if first == "no" else whole_number(first)
        self._names.promised.clear()
        self._names.spawned.clear()
        pattern = self._pattern(words if count == "some" else words[1:])
        if count == "next" and pattern.type == addon_checks.FRAME:
            raise BadInput("`addon_frame` tests what is visible now, so it takes no `next`")
        passes_on_nothing = count == 0 or any(test.operator == "!=" for test in pattern.tests)
        needs_proof = passes_on_nothing and pattern.type not in ("spawned", "map_added")
        if not needs_proof:
            return Expect(pattern, count)
        operators = ("=", "~") if count == 0 else ("!=",)
        ruled_out = self._ruled_out(pattern.tests, *operators)
        return Expect(pattern, count, tuple(self._names.promised), ruled_out)

    def _ruled_out(self, tests: Iterable[FieldTest], *operators: str) -> tuple[str, ...]:
        """Return the `TEMPLATE_N` names in those tests that have one of the operators."""
        values = [test.value for test in tests if test.operator in operators]
        values += [each for value in values if isinstance(value, tuple) for each in value]
        return tuple(name for name in self._names.spawned if name in values)

    def _pattern(self, words: list[str]) -> Pattern:
        if not words:
            raise BadInput("an event's type is missing, as in `expect damage target=tank`")
        first = words[0].lower()
        if first == "addon":
            return addon_checks.event_pattern(words[1:], self._scenario.content, self._names)
        if first == "addon_chat":
            return addon_checks.chat_pattern(words[1:], self._scenario, self._names)
        if first == addon_checks.FRAME:
            return addon_checks.frame_pattern(words[1:], self._scenario, self._names)
        if words[0].upper() in ADDON_EVENTS:
            raise BadInput(f"that is an addon event: write `addon {words[0].upper()}`")
        try:
            kind = self._names.check("event", words[0])
        except UnknownName:
            raise self._unknown_event(words[0]) from None
        fields = {"ms": FieldSchema("int"), **self._scenario.catalog.events[kind].fields}
        return Pattern(kind, read_tests(words[1:], fields, kind, self._names))

    def _unknown_event(self, word: str) -> UnknownName:
        plugin, dot, _ = word.lower().partition(".")
        if word.lower() in ("no", "not", "actor"):
            forms = "`expect no EVENT ...`, `expect actor NAME key!=value` or `wait for EVENT ...`"
            return UnknownName(f"{word!r} is not an event; write {forms}")
        known = [*self._scenario.catalog.events, "addon", "addon_chat", addon_checks.FRAME]
        error = unknown("event", word, known)
        if dot and plugin not in self._scenario.settings and error.suggestion is None:
            hint = f'the scenario runs that plugin only with plugins = ["{plugin[:80]}"]'
            return UnknownName(f"unknown event {word[:80]!r}; {hint}")
        return error
