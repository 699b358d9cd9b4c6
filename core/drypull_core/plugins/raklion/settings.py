"""The `raklion` table, and the spell keys that follow from it. `pack:raklion` holds the values."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, field

from drypull_core.schema.base import (
    Count,
    Fields,
    MapKey,
    Ms,
    Percent,
    Point,
    Positive,
    Spec,
    SpellKey,
)
from drypull_core.support import limits
from drypull_core.support.keys import KeyFault

BOSS = "selupan"
"""His template, his brain, and his key when the event brings him in."""
EGG = "egg"
FALL = "selupan_fall"
FREEZE = "selupan_freeze"
ICE_STRIKE = "ice_strike"

Jump = Literal["off", "eggs", "battle", "closed"]


class Pattern(Spec, frozen=True):
    """One of Selupan's patterns after the first."""

    health_pct: Percent
    """It holds at this share of his health, and below."""
    bonus_damage: Count = 0
    """Added to each roll of his attack damage, before a skill's multiplier."""


class Skill(Spec, frozen=True):
    """A spell that Selupan may draw."""

    weight: Count = 1
    """Its share of the draw."""
    from_pattern: Positive = 1
    """The first pattern in which he uses it."""


class RaklionSettings(Spec, frozen=True):
    """Selupan and the hatchery. Distances are in fields."""

    fall_radius: Fields = 0
    """The fall hits players closer than this."""
    fall_push_distance: Fields = 0
    """How far the fall pushes."""
    ice_strike_push_distance: Fields = 0
    """How far the ice strike pushes."""
    fully_pushed_classes: tuple[int, ...] = ()
    """The classes that go a push's full distance."""
    limited_push_distance: Fields = 0
    """The most that any other class goes."""
    action_ms: Annotated[int, Meta(ge=limits.TICK_MS, le=limits.RUN_MS)] = limits.TICK_MS
    """The time between Selupan's actions."""
    target_radius: Fields = 0
    """With no attacker, he acts on the nearest player within this."""
    teleport_distance: Annotated[tuple[Fields, Fields], "span"] = (0, 0)
    """How far he teleports along a diagonal, from and to."""
    patterns: dict[str, Pattern] = field(default_factory=dict)
    """His patterns after the first, numbered from 2 in falling order of `health_pct`."""
    skills: dict[SpellKey, Skill] = field(default_factory=dict)
    """What he draws each action from, by spell."""

    hatchery_map: MapKey = "hatchery"
    """The map that the event guards. Without such a map there is no event."""
    first_state: Jump | None = None
    """The state at the start. Left out: `eggs` if the hatchery holds any, else `off`."""
    egg_count: Annotated[int, Meta(ge=0, le=limits.ACTORS)] = 0
    """How many eggs are laid when the scenario places none."""
    egg_radius: Fields = 0
    """They lie at most this far from `landing`, along each axis."""
    egg_notice: Count = 0
    """Everyone is told when this many eggs are left."""
    landing: Point | None = None
    """Where Selupan falls, or the nearest free field. When left out: amid the eggs."""
    fall_after_ms: Ms = 0
    """From the last egg to the fall."""
    close_after_ms: Ms = 0
    """From the fall to the closing of the hatchery."""
    send_out_after_ms: Ms = 0
    """From the end of the battle until those still inside are sent out."""
    reopen_after_ms: Ms = 0
    """From the end of the battle until the hatchery opens with new eggs."""
    closed_text: str = ""
    """What a player is told at the closed gate."""


def derive(settings: RaklionSettings, data: Mapping[str, Any]) -> dict[str, Any]:
    """Return the fall's radius and both pushes as spell keys, or raise for what is missing."""
    _check(settings, data)
    limit = {
        "limited_distance_fields": settings.limited_push_distance,
        "fully_pushed_classes": list(settings.fully_pushed_classes),
    }
    fall = {
        "area": {"radius_fields": settings.fall_radius},
        "push": {"distance_fields": settings.fall_push_distance, **limit},
    }
    ice_strike = {"push": {"distance_fields": settings.ice_strike_push_distance, **limit}}
    return {"spells": {FALL: fall, ICE_STRIKE: ice_strike}}


def _check(settings: RaklionSettings, data: Mapping[str, Any]) -> None:
    def lacks(table: str, key: str) -> bool:
        return not isinstance(data.get(table), dict) or key not in data[table]

    needs = (("templates", BOSS), ("templates", EGG), ("spells", FALL), ("spells", ICE_STRIKE))
    for table, key in needs:
        if lacks(table, key):
            cause = f'it needs {table}.{key}, which include = ["pack:raklion"] gives'
            raise KeyFault(("plugins", "raklion"), cause)
    if settings.first_state not in (None, "off") and lacks("maps", settings.hatchery_map):
        cause = f"there is no map {settings.hatchery_map!r}; name one in raklion.hatchery_map"
        raise KeyFault(("plugins", "raklion", "first_state"), cause)
