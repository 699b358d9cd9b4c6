"""Speech, gossip, quests and money."""

from typing import Literal

from drypull_core.events.base import ActorName, Copper, Event, Point, QuestName

REASONS = {"unknown_command": "there is no such command"}
ABOUT: tuple[str, ...] = ()


class Said(Event, frozen=True, tag="said"):
    """An actor spoke aloud."""

    actor: ActorName
    text: str

    log = "{actor} says: {text}"
    topic = "talk"


class Message(Event, frozen=True, tag="message"):
    """The server told a player something, or everyone when `actor` is null."""

    actor: ActorName | None
    text: str

    log = ("To {actor}: {text}", "{text}")
    topic = "talk"


class Money(Event, frozen=True, tag="money"):
    """A character's money changed."""

    actor: ActorName
    change: Copper
    copper: Copper
    """What they have now."""

    log = "{actor}'s money changes by {change}, to {copper}"
    topic = "talk"


class GossipShown(Event, frozen=True, tag="gossip_shown"):
    """A menu was sent to a player, in place of any before it."""

    actor: ActorName
    source: ActorName
    text: str
    options: tuple[str, ...]
    """The options' plain text."""
    labels: tuple[str, ...]
    """The same with the game's colours and icons."""
    codes: tuple[int, ...]
    """Each option's action code, which `choose CODE` takes."""
    chart: str
    """The title of a map to draw beside the options, or nothing."""
    pins: tuple[Point | None, ...]
    """Each option's place on that map, x to the right and y down."""
    landmarks: tuple[Point, ...]
    """Other places that give the map its shape."""

    log = "{source} to {actor}: {text}[ ({options})]"
    topic = "talk"


class GossipClosed(Event, frozen=True, tag="gossip_closed"):
    """A player's menu closed."""

    actor: ActorName
    source: ActorName
    text: str
    options: tuple[str, ...]

    log = "{actor} leaves {source}'s menu"
    topic = "detail"


class QuestUpdated(Event, frozen=True, tag="quest_updated"):
    """A character took, advanced, completed or handed in a quest."""

    actor: ActorName
    quest: QuestName
    state: Literal["none", "taken", "complete", "rewarded"]
    kills: tuple[int, ...]
    """The count so far for each of the quest's `kills`, in order."""

    log = "{actor}'s quest {quest}: {state}"
    topic = "talk"


class QuestMarks(Event, frozen=True, tag="quest_marks"):
    """Who shows a player a `!` or a `?` changed."""

    actor: ActorName
    offers: tuple[ActorName, ...]
    hand_ins: tuple[ActorName, ...]

    log = "{actor}'s quest marks change[: ! {offers}][: ? {hand_ins}]"
    topic = "detail"
