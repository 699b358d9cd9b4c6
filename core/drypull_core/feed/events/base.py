"""What every event is made of."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

Topic = Literal["combat", "casts", "why", "talk", "world", "detail"]
"""The log's filters. `detail` is bookkeeping, hidden unless it is asked for."""


def names(kind: str) -> Meta:
    """Mark a string as a name, so that the log can spell it out and a script can check it."""
    return Meta(extra={"names": kind})


ActorName = Annotated[str, names("actor")]
AuraName = Annotated[str, names("aura")]
GateName = Annotated[str, names("gate")]
MapName = Annotated[str, names("map")]
QuestName = Annotated[str, names("quest")]
SpellName = Annotated[str, names("spell")]
TemplateName = Annotated[str, names("template")]
Reason = Annotated[str, names("reason")]
About = Annotated[str, names("about")]
Copper = Annotated[int, names("copper")]
Point = tuple[int, int]


class Event(Struct, frozen=True, kw_only=True, gc=False, tag_field="type"):
    """Something that happened. A subclass gives its type as `tag="..."`.

    A field added after a release needs a default, so that older replays still open.
    """

    ms: int = 0
    """Game time. `World.emit` fills it in."""

    log: ClassVar[str | tuple[str, ...]] = ""
    """The log line, or several of which the first that fits is used.

    `{field}` is the field in words, and a template does not fit when the field is null.
    `{field?}` prints nothing, and fits only when the field is true or not empty.
    `[...]` is left out unless every field inside it is true or not empty.
    """
    topic: ClassVar[Topic] = "world"
    type: ClassVar[str] = ""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.type = _Tag()  # type: ignore[assignment]


class _Tag:
    """Reads the tag on first use: msgspec sets it only after `__init_subclass__` has run."""

    def __get__(self, instance: object, owner: "type[Event]") -> str:
        owner.type = str(owner.__struct_config__.tag)
        return owner.type
