"""Speech, gossip, quests, money and journeys."""

from typing import Literal

from drypull_core.feed.events.base import ActorName, Copper, Event, MapName, Point, QuestName

REASONS = {
    "unknown_command": "there is no such command",
    "nothing_to_say": "it has no menu",
    "no_menu": "no menu is open",
    "not_offered": "the menu has no such option",
    "ambiguous": "several options start like that",
    "menu_full": "the menu is full",
    "wrong_faction": "the wrong faction",
    "wrong_class": "the wrong class",
    "level_too_low": "the level is too low",
    "level_too_high": "the level is too high",
    "cannot_afford": "not enough money",
    "quest_state": "the wrong quest state",
    "missing_aura": "an aura is missing",
    "missing_item": "an item is missing",
    "missing_flag": "a flag is missing",
    "excluded": "ruled out",
    "no_credit": "no part in the kill",
    "flying": "on a flight",
    "wrong_race": "the wrong race",
    "unmet_condition": "a condition does not hold",
    "no_npcflag": "its npcflag does not allow it",
    "hostile": "it is hostile",
    "option_type": "the server does not list this type of option here",
    "quest_chain": "another quest stands in the way",
    "quest_log_full": "the quest log is full",
    "unfinished": "a goal is not reached",
    "busy": "another wait is under way",
}
ABOUT = ("option", "quest")


class Said(Event, frozen=True, tag="said"):
    """An actor spoke aloud."""

    actor: ActorName
    text: str
    manner: Literal["say", "yell", "emote", "boss_emote", "whisper"] = "say"
    listener: ActorName | None = None
    """Whom a creature's line is for. The log fills in its `$N` and the like, as a client does."""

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


class OptionChosen(Event, frozen=True, tag="option_chosen"):
    """A player chose a row of `gossip_menu_option`."""

    actor: ActorName
    source: ActorName
    menu: int
    option: int

    log = "{actor} chooses option {option} of {source}'s menu {menu}"
    topic = "detail"


class GossipClosed(Event, frozen=True, tag="gossip_closed"):
    """A player's menu closed."""

    actor: ActorName
    source: ActorName
    text: str
    options: tuple[str, ...]

    log = "{actor} leaves {source}'s menu"
    topic = "detail"


class QuestUpdated(Event, frozen=True, tag="quest_updated"):
    """A character took, advanced, completed, handed in, failed or abandoned a quest."""

    actor: ActorName
    quest: QuestName
    state: Literal["none", "taken", "complete", "rewarded", "failed"]
    kills: tuple[int, ...]
    """The count so far for each of the quest's `kills`, or of its `goals`, in order."""
    accepted: bool = False
    """It has just been taken from its giver. One with no kills is `complete` at once."""

    log = (
        "{accepted?}{actor} accepts {quest}",
        "{actor}'s quest {quest}: {state}[, kills {kills}]",
    )
    topic = "talk"


class QuestsLoaded(Event, frozen=True, tag="quests_loaded"):
    """A character entered the world with these quests already finished."""

    actor: ActorName
    rewarded: tuple[QuestName, ...]

    log = "{actor} has already finished {rewarded}"
    topic = "detail"

    def updates(self) -> dict[str, QuestUpdated]:
        """Return each quest's entry in the character's log."""
        return {
            key: QuestUpdated(self.actor, key, "rewarded", (), ms=self.ms) for key in self.rewarded
        }


class QuestMarks(Event, frozen=True, tag="quest_marks"):
    """Who shows a player a `!` or a `?` changed."""

    actor: ActorName
    offers: tuple[ActorName, ...]
    hand_ins: tuple[ActorName, ...]

    log = "{actor}'s quest marks change[: ! {offers}][: ? {hand_ins}]"
    topic = "detail"


class FlightStarted(Event, frozen=True, tag="flight_started"):
    """A character took off."""

    actor: ActorName
    map: MapName
    """Where it will land."""
    over: tuple[MapName, ...]
    """The maps that it crosses on the way."""
    duration_ms: int

    log = "{actor} takes a flight to {map}[, over {over}]"


class FlightEnded(Event, frozen=True, tag="flight_ended"):
    """A flight landed, or was cut short by death or a teleport."""

    actor: ActorName
    map: MapName
    landed: bool

    log = ("{landed?}{actor} lands in {map}", "{actor}'s flight is cut short")


class Arrived(Event, frozen=True, tag="arrived"):
    """`go to` reached its end."""

    actor: ActorName
    map: MapName
    target: ActorName | None
    """Whom it walked up to."""

    log = ("{actor} reaches {target}", "{actor} reaches {map}")
