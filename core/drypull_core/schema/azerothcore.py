"""The keys under `[azerothcore]`: what to take from the SQL, and the rows that were taken."""

from typing import Annotated

from msgspec import Meta, field

from drypull_core.schema.base import Spec

Ids = int | tuple[int, ...]
# A row is a plain table. Were its cells typed, checking a large script would take seconds.
Rows = dict[str, dict[str, dict]]  # type: ignore[type-arg]


class AzerothCore(Spec, frozen=True):
    """What to play of the scenario's SQL. With no pick, it is all that your own files hold."""

    creature: Ids = ()
    """Pick a creature by its entry, or several."""
    guid: Ids = ()
    """Pick one spawn of a creature, or several."""
    object: Ids = ()
    """Pick a game object by its entry, or several."""
    object_guid: Ids = ()
    """Pick one spawn of a game object, or several."""
    menu: Ids = ()
    """Pick a gossip menu, with someone who opens it."""
    action_list: Ids = ()
    """Pick a timed action list, with someone who runs it."""
    quest: Ids = ()
    """Pick a quest, with those who give it, end it and count for it."""
    difficulty: Annotated[int, Meta(ge=0, le=3)] = 0
    """The map's mode: 0 normal or 10 players, 1 heroic or 25, 2 heroic 10, 3 heroic 25."""
    dbc: str = ""
    """A folder with the client's Spell.dbc and the files beside it."""
    whole: bool = False
    """The SQL is all that the server has, so whatever it lacks is missing there too."""
    rows: Rows = field(default_factory=dict)
    """Filled in from the SQL: `rows.TABLE.KEY.COLUMN`, less what is 0 or empty. You may set one."""
    columns: dict[str, dict] = field(default_factory=dict)  # type: ignore[type-arg]
    """Filled in: each table's columns, with the 0 or empty text that a cell left out stands for."""
    dropped: Rows = field(default_factory=dict)
    """Filled in: the rows that the server leaves out, each with `level`, `code` and `message`."""
    corrected: Rows = field(default_factory=dict)
    """Filled in: the cells in which the server puts another value than the author's."""
    whole_tables: tuple[str, ...] = ()
    """Filled in: the tables whose missing rows are known to be missing on the server too."""


def listed(ids: Ids) -> tuple[int, ...]:
    """Return one id or several as a tuple."""
    return (ids,) if isinstance(ids, int) else ids
