"""The names that a script may use. A typo must never make `expect no` pass."""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import cached_property

from drypull_core.engine.scenario import Scenario
from drypull_core.feed.view import ActorView
from drypull_core.loading.verbs import verbs_of
from drypull_core.support import text
from drypull_core.support.errors import UnknownName, unknown

_SPAWNED = re.compile(r"(.+)_[1-9][0-9]*")
_KEY = re.compile(r"[a-z][a-z0-9_-]*")
_ABOUT_ACTORS = ("chain", "area", "push", "damage", "swing", "interrupt")
_ABOUT_KEYS = ("ai", "summon")


class Names:
    """Checks names against a scenario, in any letter case."""

    def __init__(self, scenario: Scenario) -> None:
        content, catalog = scenario.content, scenario.catalog
        self._scenario = scenario
        self._known: dict[str, Collection[str]] = {
            "actor": content.actors,
            "aura": content.auras,
            "gate": content.gates,
            "map": content.maps,
            "quest": content.quests,
            "spell": content.spells,
            "template": content.templates,
            "event": catalog.events,
            "reason": catalog.reasons,
            "about": catalog.about,
            "actor key": ActorView.__struct_fields__,
            "command": [
                *(verb.refused_as for verb in verbs_of(scenario).values()),
                *(name for each in scenario.plugins for name in each.hooks("dot_command")),
            ],
        }
        self._folded: dict[str, dict[str, str]] = {}
        self.promised: dict[tuple[str, str], None] = {}
        """Each (kind, name) let through only on a plugin's word that it may be made later."""
        self.spawned: dict[str, None] = {}
        """Each actor let through as `TEMPLATE_N`, which may or may not ever be spawned."""

    def covers(self, kind: str) -> bool:
        """Tell whether names of this kind can be checked."""
        return kind in self._known

    def check(self, kind: str, name: str) -> str:
        """Return the name as the content spells it, or raise `UnknownName`."""
        if (found := self._spelled(kind, name)) is not None:
            return found
        if kind == "actor" and (spawned := _SPAWNED.fullmatch(name)):
            template = self._spelled("template", spawned[1])
            if template is not None:
                key = template + name[spawned.end(1) :]
                self.spawned[key] = None
                return key
        if any(plugin.may_name(kind, name.lower()) for plugin in self._scenario.plugins):
            if name.lower() not in self._known["template"]:
                self.promised[kind, name.lower()] = None
            return name.lower()
        raise unknown(kind, name, self._known[kind])

    def check_subject(self, name: str, about: str | None, quoted: bool, whole: bool) -> str:
        """Check the subject of a `why`, or a part of it, as far as what it is about allows."""
        if about in _ABOUT_ACTORS and whole:
            return self.check("actor", name)
        may_be_text = about not in (None, *_ABOUT_ACTORS, *_ABOUT_KEYS)
        if may_be_text and (quoted or not whole or not _KEY.fullmatch(name)):
            return name
        if not whole and any(name in each for each in self._subjects):
            return name
        if (found := spelled(name, self._subjects)) is not None:
            return found
        try:
            return self.check("actor", name)
        except UnknownName as error:
            cause = unknown("subject", name, self._subjects).cause
            raise UnknownName(f"{cause} (for any other text, quote it and give about=)") from error

    @cached_property
    def _subjects(self) -> dict[str, None]:
        content = self._scenario.content
        specs = (*content.templates.values(), *content.actors.values())
        rows = (key for each in specs for key in each.ai_rows)
        options = (each.text for menu in content.menus.values() for each in menu.options.values())
        texts = (
            *(text.plain(each).strip() for each in options),
            *(each.name for each in content.quests.values()),
            *(each.name for each in content.maps.values()),
            *(each.region for each in content.flights.values() if each.region),
        )
        return dict.fromkeys((*content.actors, *content.spells, *content.templates, *rows, *texts))

    def _spelled(self, kind: str, name: str) -> str | None:
        if name in self._known[kind]:
            return name
        if kind not in self._folded:
            self._folded[kind] = {each.casefold(): each for each in self._known[kind]}
        return self._folded[kind].get(name.casefold())


def spelled(name: str, known: Collection[str]) -> str | None:
    """Return the one of `known` that is `name` in some letter case."""
    if name in known:
        return name
    return next((each for each in known if each.casefold() == name.casefold()), None)


def one_of(kind: str, name: str, known: Collection[str]) -> str:
    """Like `spelled`, but raise `UnknownName` when there is none."""
    found = spelled(name, known)
    if found is None:
        raise unknown(kind, name, known)
    return found
