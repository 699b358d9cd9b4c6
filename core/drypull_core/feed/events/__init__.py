"""Events: the only way out of the core. A class in one of these modules is thereby declared.

Each module has the events of one topic, with their log lines. It may also have `REASONS` and
`ABOUT`, the words of its `why` events, which are gathered here.
"""

from drypull_core.feed.events import actors, casts, combat, movement, scripts, spells, talk, world
from drypull_core.feed.events.base import Event

_MODULES = (actors, movement, combat, casts, spells, talk, world, scripts)

CORE_EVENTS: dict[str, type[Event]] = {
    each.type: each
    for module in _MODULES
    for each in vars(module).values()
    if isinstance(each, type) and issubclass(each, Event) and each is not Event
}
REASONS: dict[str, str] = {
    reason: words for module in _MODULES for reason, words in getattr(module, "REASONS", {}).items()
}
"""Every `reason` that the general rules give, with its words for the log."""
ABOUT: tuple[str, ...] = tuple(each for m in _MODULES for each in getattr(m, "ABOUT", ()))
"""Everything that a general rule's `why` can be about."""
