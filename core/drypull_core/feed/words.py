"""Events as log lines."""

from __future__ import annotations

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from drypull_core.feed.catalog import Catalog, EventSchema, FieldSchema
from drypull_core.feed.events.actors import Changed, Spawned
from drypull_core.feed.events.base import Event
from drypull_core.feed.events.combat import AuraApplied
from drypull_core.feed.events.talk import QuestUpdated, Said
from drypull_core.feed.events.world import MapAdded
from drypull_core.feed.view import View
from drypull_core.schema import Content
from drypull_core.support import exact, speech, text

_PART = re.compile(r"\[([^\[\]]*)\]|\{(\w+)(\??)\}")
_FIELD = re.compile(r"\{(\w+)(\??)\}")
_MAX_LISTED = 8
_TEXT = FieldSchema("text")
_MANNERS = {
    "yell": "{actor} yells: {text}",
    "whisper": "{actor} whispers: {text}",
    "emote": "{text}",
    "boss_emote": "{text}",
}


def fields_in(template: str) -> list[str]:
    """Return the names of the fields that a log template uses."""
    return [name for name, _ in _FIELD.findall(template)]


class Narrator:
    """Puts events into words, from their schemas' templates. It needs no rule and no plugin.

    It learns names from the events that it is given. When starting mid-run, `meet` the view.
    """

    def __init__(self, content: Content, catalog: Catalog) -> None:
        self._catalog = catalog
        self._actors = content.actors
        self._goals = {key: quest.goals for key, quest in content.quests.items()}
        tables: dict[str, Mapping[str, Any]] = {
            "actor": content.actors,
            "spell": content.spells,
            "aura": content.auras,
            "map": content.maps,
            "gate": content.gates,
            "quest": content.quests,
            "template": content.templates,
        }
        self._names = {
            kind: {key: spec.name for key, spec in table.items()} for kind, table in tables.items()
        }
        self._names["reason"] = catalog.reasons

    def meet(self, view: View) -> None:
        """Learn the names of everyone in `view`."""
        self._names["actor"].update((key, actor.name) for key, actor in view.actors.items())

    def learn(self, event: Event) -> None:
        """Note any name that `event` gives. `words` does this too."""
        if isinstance(event, Spawned):
            self._names["actor"][event.actor] = event.name
        elif isinstance(event, MapAdded):
            self._names["map"][event.map] = event.name
        elif isinstance(event, Changed) and event.key == "name":
            self._names["actor"][event.actor] = str(event.value)

    def topic(self, event: Event) -> str:
        """Return the log filter that `event` falls under."""
        schema = self._catalog.events.get(event.type)
        return schema.topic if schema else event.topic

    def line(self, event: Event) -> str:
        """Return the time and the words."""
        return f"{text.clock(event.ms)}  {self.words(event)}"

    def words(self, event: Event) -> str:
        """Return one line of plain text that is safe to print."""
        self.learn(event)
        schema = self._catalog.events.get(event.type)
        if schema is None:
            return text.one_line(event.type)
        templates = schema.log
        if isinstance(event, Said) and event.manner in _MANNERS:
            templates = (_MANNERS[event.manner],)
        elif isinstance(event, AuraApplied) and event.stacks > 1:
            templates = tuple(each.replace("{aura}", "{aura} ×{stacks}") for each in templates)
        elif isinstance(event, QuestUpdated) and (progress := self._progress(event)):
            state = self._fill("{actor}'s quest {quest}: {state}", event, schema)
            return text.one_line(text.plain(f"{state}, {progress}"))
        for template in templates:
            if template and (filled := self._fill(template, event, schema)) is not None:
                if isinstance(event, Said):
                    filled = self.fill_speech(event, filled)
                return text.one_line(text.plain(filled))
        fields = (f"{name}={getattr(event, name, None)}" for name in schema.fields)
        return text.one_line(" ".join((event.type, *fields)))

    def fill_speech(self, event: Said, words: str) -> str:
        """Put the speaker and the listener in place of a creature's line's placeholders."""
        if event.manner.endswith("emote"):
            words = words.replace("%s", self.value(event, "actor"))
        if event.listener is None or "$" not in words:
            return words
        name, spec = self.value(event, "listener"), self._actors.get(event.listener)
        if spec is None:
            return speech.expand(words, speech.Listener(name, 0))
        return speech.expand(words, speech.Listener(name, spec.class_id, spec.race, spec.gender))

    def value(self, event: Event, name: str) -> str:
        """Return one field in words, such as `Mage` or `2.5s`."""
        schema = self._catalog.events.get(event.type)
        field = schema.fields.get(name, _TEXT) if schema else _TEXT
        return text.one_line(self._spell_out(name, field, getattr(event, name, None)))

    def _progress(self, event: QuestUpdated) -> str:
        """Name each goal of a quest from SQL, where a count may be of items or of an event."""
        if event.accepted:
            return ""
        counts = zip(self._goals.get(event.quest, ()), event.kills, strict=False)
        return ", ".join(f"{goal.text} {done}/{goal.count}" for goal, done in counts)

    def _fill(self, template: str, event: Event, schema: EventSchema) -> str | None:
        def value_of(name: str) -> Any:
            return getattr(event, name, None) if name in schema.fields else None

        def field(name: str, silent: str) -> str:
            return "" if silent else self._spell_out(name, schema.fields[name], value_of(name))

        def part(found: re.Match[str]) -> str:
            if found[1] is None:
                return field(found[2], found[3])
            if all(value_of(name) for name, _ in _FIELD.findall(found[1])):
                return _FIELD.sub(lambda inner: field(inner[1], inner[2]), found[1])
            return ""

        for _, name, silent in _PART.findall(template):
            if name and (value_of(name) is None or (silent and not value_of(name))):
                return None
        return _PART.sub(part, template)

    def _spell_out(self, name: str, field: FieldSchema, value: Any) -> str:
        if field.many and isinstance(value, tuple | list):
            one = FieldSchema(field.kind)
            listed = [self._spell_out(name, one, each) for each in value[:_MAX_LISTED]]
            more = len(value) - len(listed)
            joint = " / " if field.kind == "text" else ", "
            return (joint.join(listed) or "none") + (f" and {more} more" if more else "")
        match value:
            case None:
                return "none"
            case bool():
                return str(value).lower()
            case int() if field.kind == "copper":
                return text.money(value)
            case int() if name.endswith("_ms"):
                return text.duration(value)
            case Decimal():
                with exact.arithmetic():
                    return f"{value:.4g}"
            case tuple() | list():
                return ",".join(map(str, value))
            case str() if field.choices:
                return value.replace("_", " ")
            case str():
                kind = "actor" if name == "subject" else field.kind
                return str(self._names.get(kind, {}).get(value, value))
        return str(value)
