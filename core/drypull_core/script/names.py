"""The names that a script may use. A typo must never make `expect no` pass."""

from __future__ import annotations

import re
from collections.abc import Collection

from drypull_core.content.build import Scenario
from drypull_core.errors import UnknownName, unknown
from drypull_core.view import ActorView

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
        }

    def covers(self, kind: str) -> bool:
        """Tell whether names of this kind can be checked."""
        return kind in self._known

    def check(self, kind: str, name: str) -> str:
        """Return the name as the content spells it, or raise `UnknownName`."""
        if name in self._known[kind]:
            return name
        if (found := spelled(name, self._known[kind])) is not None:
            return found
        if kind == "actor" and (spawned := _SPAWNED.fullmatch(name)):
            template = spelled(spawned[1], self._known["template"])
            if template is not None:
                return template + name[spawned.end(1) :]
        if any(plugin.may_name(kind, name.lower()) for plugin in self._scenario.plugins):
            return name.lower()
        raise unknown(kind, name, self._known[kind])

    def check_subject(self, name: str, about: str | None) -> str:
        """Check the subject of a `why`, as far as what it is about allows."""
        if about in _ABOUT_ACTORS:
            return self.check("actor", name)
        if about is not None and about not in _ABOUT_KEYS:
            return name
        content = self._scenario.content
        rows = (
            key
            for each in (*content.templates.values(), *content.actors.values())
            for key in each.ai_rows
        )
        menus = content.menus.values()
        options = (
            each
            for menu in menus
            for key, option in menu.options.items()
            for each in (key, option.text)
        )
        others = {*content.spells, *content.templates, *content.quests, *rows, *options}
        try:
            return name if name in others or not _KEY.fullmatch(name) else self.check("actor", name)
        except UnknownName as error:
            cause = unknown("subject", name, [*content.actors, *others]).cause
            raise UnknownName(f"{cause} (for any other text, give about= too)") from error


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
