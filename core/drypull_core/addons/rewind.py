"""For a client that has just come: the view as it was before the latest events.

Events carry their results, so folding those events again leads back to the view of now. On the
way, a value that they have not set yet, such as someone's health, shows what it will be.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from drypull_core.feed.events import actors, casts, combat
from drypull_core.feed.events.base import Event
from drypull_core.feed.fold import fold
from drypull_core.feed.view import View


def rewind(view: View, latest: Sequence[Event]) -> tuple[View, list[Event]]:
    """Return the earlier view, and those of the `latest` events that can be folded into it."""
    earlier = view.copy()
    for event in reversed(latest):
        earlier.ms = event.ms
        _undo(earlier, event)
    trial, foldable = earlier.copy(), []
    for event in latest:
        # It may be about someone who came before these events, and has left since.
        with suppress(LookupError):
            fold(trial, event)
            foldable.append(event)
    return earlier, foldable


def _undo(view: View, event: Event) -> None:
    actor = view.actors.get(getattr(event, "actor", None) or getattr(event, "caster", None) or "")
    if actor is None:
        return
    match event:
        case actors.Spawned():
            del view.actors[actor.key]
        case actors.Died():
            actor.alive = True
        case actors.CvarSet():
            actor.cvars.pop(event.name, None)
        case actors.Selected():
            actor.selected = None
        case casts.CastStarted():
            actor.cast = actor.repeating = None
        case combat.AuraApplied(copy=0):
            actor.auras.pop(event.aura, None)
        case combat.CombatChanged():
            actor.in_combat = not event.in_combat
        case combat.Targeted():
            actor.target = None
