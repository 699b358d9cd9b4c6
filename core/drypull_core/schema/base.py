"""What every table of the schema is made of."""

from decimal import Decimal
from typing import Annotated, Literal

from msgspec import Meta, Struct

from drypull_core.support import limits

Count = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=limits.NUMBER)]
Ms = Annotated[int, Meta(ge=0, le=limits.RUN_MS)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Fields = Annotated[int, Meta(ge=0, le=limits.MAP_SIDE_FIELDS)]
Point = tuple[int, int]

Amount = Annotated[Decimal, "amount"]
"""An exact decimal that is not negative."""
# The validator bounds these: msgspec 0.23 crashes on a union of a bounded int and a tuple.
Roll = Annotated[int | tuple[int, int], "span"]
"""A number, or `[least, most]` to draw from."""
RollMs = Annotated[int | tuple[int, int], "span"]

Team = Literal["party", "enemy", "neutral"]
Faction = Literal["alliance", "horde"]
School = Literal["physical", "holy", "fire", "nature", "frost", "shadow", "arcane"]


def key_of(table: str) -> Meta:
    """Mark a string as a key of one of the content's tables, so that loading checks it."""
    return Meta(extra={"table": table})


ActorKey = Annotated[str, key_of("actors")]
AuraKey = Annotated[str, key_of("auras")]
MapKey = Annotated[str, key_of("maps")]
MenuKey = Annotated[str, key_of("menus")]
QuestKey = Annotated[str, key_of("quests")]
SpellKey = Annotated[str, key_of("spells")]
TemplateKey = Annotated[str, key_of("templates")]


class Spec(Struct, frozen=True, forbid_unknown_fields=True):
    """A table of content. The docstring under each key is its entry in the reference."""
