"""The network's events and reasons."""

from typing import Literal

from drypull_core.feed.events.base import ActorName, Copper, Event

Outcome = Literal[
    "arrived",
    "moved",
    "changed_map",
    "in_combat",
    "dead",
    "disabled",
    "not_attuned",
    "wrong_faction",
    "cannot_afford",
    "destination_gone",
]

REASONS = {
    "disabled": "the waygate network is switched off",
    "dormant": "the waygate network is dormant",
    "not_attuned": "not attuned",
    "already_attuned": "already attuned",
    "destination_gone": "there is no such destination",
    "already_travelling": "a journey is under way",
    "not_gm": "it needs the gm rank",
    "bad_table": "the table cannot be used",
    "bot": "a bot",
    "just_hinted": "the last hint was for the same stone",
}
ABOUT = ("waygate", "hint")


class Attuned(Event, frozen=True, tag="attuned"):
    """A character attuned a stone."""

    actor: ActorName
    destination: int
    """Its id."""
    name: str

    log = "{actor} is attuned to {name}"


class TravelStarted(Event, frozen=True, tag="travel_started"):
    """A pick passed its checks, and the wait began."""

    actor: ActorName
    destination: int
    """Its id."""
    name: str
    duration_ms: int
    cost: Copper
    """As things stand now. It is worked out again, and charged, on arrival."""

    log = "{actor} opens a waygate to {name}[, for {cost}]"


class TravelEnded(Event, frozen=True, tag="travel_ended"):
    """The wait is over."""

    actor: ActorName
    destination: int
    """Its id."""
    name: str
    outcome: Outcome
    detail: str

    log = "{actor}'s journey to {name}: {outcome}[ ({detail})]"
