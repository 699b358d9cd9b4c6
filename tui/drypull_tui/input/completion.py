"""What could be typed next, worked out from the usages, the content and the catalog."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from drypull_core.feed.catalog import FieldSchema
from drypull_core.loading.build import plain_data
from drypull_core.schema.actors import Template
from drypull_core.script import words as splitter
from drypull_core.script.actor_fields import actor_fields
from drypull_core.support import keys
from drypull_core.support.errors import BadInput
from drypull_sessions.wire import Usage
from drypull_tui.input.question import Suggestions
from drypull_tui.state.model import Model

_PARTIAL = re.compile(r'(?:"[^"]*"?|\S)*$')
_TEST = re.compile(r"([\w.]+)(!=|<=|>=|=|<|>|~)(.*)")
_TO_THE_END = ("TEXT", "KEY=VALUE", "TEST...")
_NUMBERS = ("X", "Y", "N", "ID", "AMOUNT")
_KIND_OF_SLOT = {"TARGET": "actor", "CREATURE": "actor"}


class Completer:
    """Suggests words for one session's command line. The server still checks the line."""

    def __init__(self, model: Model, usages: Sequence[Usage]) -> None:
        self._model, self._usages = model, usages

    def suggest(self, text: str) -> Suggestions:
        """Return the options for the word that `text` ends in, and the usage that it follows."""
        found = _PARTIAL.search(text)
        start = found.start() if found else len(text)
        try:
            done = splitter.split(text[:start])
        except BadInput:
            return Suggestions()
        usages = self._usages
        if len(done) >= 2 and done[0].lower() == "as":
            done = done[2:]
            usages = [u for u in usages if u.kind == "play" and not u.form.startswith("as ")]
        partial = text[start:]
        options: list[str] = []
        fitting: list[Usage] = []
        for usage in usages:
            if (slot := self._next_slot(usage.form, done)) is not None:
                own = _matching(self._options(slot, done, partial), partial)
                options += own
                if own or not (slot.islower() and partial):
                    fitting.append(usage)
        unique = tuple(dict.fromkeys(options))
        if not fitting or len({usage.summary for usage in fitting}) > 1:
            return Suggestions(start, unique)
        forms = " | ".join(usage.form for usage in fitting)
        return Suggestions(start, unique, forms, fitting[0].summary)

    def _next_slot(self, form: str, done: list[str]) -> str | None:
        """Return the word of `form` that follows `done`, or None when they do not fit it."""
        slots = [word.strip("[]") for word in form.split()]
        for index, word in enumerate(done):
            if index >= len(slots):
                return None
            if slots[index] in _TO_THE_END:
                return slots[index]
            if not any(self._fits(each, word) for each in slots[index].split("|")):
                return None
        return slots[len(done)] if len(done) < len(slots) else ""

    def _fits(self, slot: str, word: str) -> bool:
        if slot in _NUMBERS:
            return word.lstrip("-").isdigit()
        if slot == "EVENT":
            return word.lower() in self._model.catalog.events
        if slot == "TIME":
            return word[0].isdigit()
        if slot in ("TARGET", "ACTOR"):
            return not word.isdigit()
        return slot.isupper() or slot == word.lower()

    def _options(self, slot: str, done: list[str], partial: str) -> Iterable[str]:
        model, verb = self._model, " ".join(done[:2]).lower()
        if slot == "TEST...":
            if verb == "expect actor":
                return self._tests(actor_fields(), partial)
            event = next(w.lower() for w in done[1:] if w.lower() in model.catalog.events)
            return self._tests(model.catalog.events[event].fields, partial)
        if slot == "KEY=VALUE":
            if verb == "gm config":
                return _next_key_parts(self._content_keys, partial)
            return (f"{name}=" for name in Template.__struct_encode_fields__)
        if verb.startswith("choose") and slot:
            menu = model.actor.menu if model.actor else None
            return map(splitter.quote, menu.options if menu else ())
        if slot == "PLACE":
            return (*self._names("actor"), *self._names("map"))
        return (
            name
            for each in slot.split("|")
            for name in (
                self._names(_KIND_OF_SLOT.get(each, each.lower())) if each.isupper() else [each]
            )
            if name not in ("", "...")
        )

    def _tests(self, fields: Mapping[str, FieldSchema], partial: str) -> Iterable[str]:
        test = _TEST.fullmatch(partial)
        if test is None or test[1] not in fields:
            return (f"{name}=" for name in fields)
        field = fields[test[1]]
        values = field.choices or self._names("actor" if test[1] == "subject" else field.kind)
        return (test[1] + test[2] + value for value in (*values, *["null"] * field.nullable))

    def _names(self, kind: str) -> Iterable[str]:
        model = self._model
        content, catalog = model.content, model.catalog
        own_spells = model.actor.spells if model.actor else ()
        tables: dict[str, Iterable[str]] = {
            "actor": model.view.actors,
            "spell": (*own_spells, *content.spells),
            "aura": content.auras,
            "map": (*content.maps, *model.view.maps),
            "gate": content.gates,
            "quest": content.quests,
            "template": content.templates,
            "event": catalog.events,
            "reason": catalog.reasons,
            "about": catalog.about,
            "bool": ("true", "false"),
        }
        return tables.get(kind, ())

    @cached_property
    def _content_keys(self) -> list[str]:
        return list(keys.flattened(plain_data(self._model.content)))


def _matching(options: Iterable[str], partial: str) -> list[str]:
    wanted = partial.lstrip('"').casefold()
    return [each for each in options if each.lstrip('"').casefold().startswith(wanted)]


def _next_key_parts(dotted_keys: Iterable[str], partial: str) -> Iterable[str]:
    """Yield each key as far as the dot after what is typed, as a shell completes a path."""
    for key in dotted_keys:
        dot = key.find(".", len(partial))
        yield f"{key}=" if dot < 0 else key[: dot + 1]
