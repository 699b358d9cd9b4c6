"""What `expect actor` can ask about."""

from __future__ import annotations

from functools import cache
from types import SimpleNamespace

import msgspec
from msgspec import inspect

from drypull_core.feed.catalog import FieldSchema, field_schema
from drypull_core.feed.view import ActorView

_SIMPLIFIED = {
    "class": FieldSchema("int"),
    "team": FieldSchema("text", choices=("party", "enemy", "neutral")),
    "faction": FieldSchema("text", nullable=True, choices=("alliance", "horde")),
    "target": FieldSchema("actor", nullable=True),
    "auras": FieldSchema("aura", many=True),
    "cast": FieldSchema("spell", nullable=True),
    "progress": FieldSchema("text", nullable=True),
    "menu": FieldSchema("actor", nullable=True),
    "quests": FieldSchema("quest", many=True),
    "rewarded": FieldSchema("quest", many=True),
    "offers": FieldSchema("actor", many=True),
    "hand_ins": FieldSchema("actor", many=True),
}


@cache
def actor_fields() -> dict[str, FieldSchema]:
    """Return each key, with what it holds."""
    info = inspect.type_info(ActorView)
    assert isinstance(info, inspect.StructType)
    hidden = ("key", "cooldowns", "cvars")
    own = {each.name: field_schema(each.type) for each in info.fields if each.name not in hidden}
    return own | _SIMPLIFIED


def actor_values(actor: ActorView) -> SimpleNamespace:
    """Return an actor's value for each key. Nested things stand as their names."""
    quests = actor.quests.values()
    simplified = {
        "class": actor.class_id,
        "auras": tuple(actor.auras),
        "cast": actor.cast.spell if actor.cast else None,
        "progress": actor.progress.label if actor.progress else None,
        "menu": actor.menu.source if actor.menu else None,
        "quests": tuple(each.quest for each in quests if each.state in ("taken", "complete")),
        "rewarded": tuple(each.quest for each in quests if each.state == "rewarded"),
    }
    return SimpleNamespace(**(msgspec.structs.asdict(actor) | simplified))
