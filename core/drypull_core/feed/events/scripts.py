"""What a SmartAI script does, and where its rows stand."""

from drypull_core.feed.events.base import ActorName, Event

REASONS = {
    "phase": "it is in another phase",
    "spent": "it has run, and does not repeat",
    "condition": "a condition does not hold",
    "casting": "it is casting",
    "cooldown": "its cooldown has not run out",
    "dropped": "the server drops this row",
    "unmodelled": "drypull cannot run this",
    "difficulty": "it is for another kind of map",
    "list_running": "another action list is running",
    "missing": "what it names does not exist",
    "no_effect": "it has no effect",
    "unwatched": "no player is near, so the server stops updating it",
    "controlled": "a player controls it",
    "loop": "the script loops without end",
}
ABOUT = ("row",)


class RowFired(Event, frozen=True, tag="row_fired"):
    """A SmartAI row acted. What it did follows."""

    actor: ActorName
    script: str
    """Such as `creature_1717`, `object_20`, `list_171700`, or `creature_guid_5` for one spawn."""
    row: int
    """The row's `id`."""
    action: int
    """The row's `action_type`."""
    targets: tuple[ActorName, ...]
    detail: str = ""
    """The action in words."""

    log = "{actor} runs {script} row {row}[: {detail}]"
    topic = "detail"


class RowTimer(Event, frozen=True, tag="row_timer"):
    """A row's timer was set, paused or resumed. Verifying does not compare these."""

    actor: ActorName
    script: str
    """As in `row_fired`, or `timed` for an event that a row has created."""
    row: int
    wait_ms: int
    """The whole wait that was drawn."""
    due_ms: int | None
    """When it runs out. Null while it is paused, and once it is removed."""
    left_ms: int | None
    """What is left of it while it is paused."""

    log = (
        "{actor}'s {script} row {row} is due at {due_ms}",
        "{actor}'s {script} row {row} is paused with {left_ms} left",
        "{actor}'s {script} row {row} has no timer",
    )
    topic = "detail"


class ScriptChanged(Event, frozen=True, tag="script_changed"):
    """A script began or was reset, or its action list moved on. Verifying does not compare it."""

    actor: ActorName
    scripts: tuple[str, ...]
    """Its own script, and its entry's when a single spawn runs both."""
    action_list: str | None
    list_row: int | None
    """The row that the action list is waiting on."""
    reset: bool
    """No row is held back any longer."""

    log = (
        "{reset?}{actor} starts {scripts} afresh",
        "{actor} is at row {list_row} of {action_list}",
        "{actor} runs no action list",
    )
    topic = "detail"


class Cosmetic(Event, frozen=True, tag="cosmetic"):
    """Something that players would only see or hear, such as an emote, a sound or a new model."""

    actor: ActorName
    kind: str
    """Such as `emote`, `sound`, `model` or `equipment`."""
    value: int
    """The id or number that goes with it."""
    detail: str

    log = "{actor} {detail}"


class ObjectChanged(Event, frozen=True, tag="object_changed"):
    """A door, a button or another game object was switched."""

    actor: ActorName
    state: str
    """`ready` (a closed door), `active` (an open one) or `alternative`."""

    log = "{actor} is now {state}"


class Emoted(Event, frozen=True, tag="emoted"):
    """A player made a text emote, such as /wave, at a creature."""

    actor: ActorName
    emote: int
    target: ActorName

    log = "{actor} makes emote {emote} at {target}"
    topic = "talk"
