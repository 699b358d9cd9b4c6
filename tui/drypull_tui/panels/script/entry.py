"""A row of a script, as the panel lists it."""

from __future__ import annotations

from typing import NamedTuple


class Entry(NamedTuple):
    """What never changes about a row."""

    script: str
    """Such as `creature_1717` or `list_171700`."""
    row: int
    when: str
    what: str
    phases: tuple[int, ...] = ()
    """Those in which it runs, or none if it runs in all."""
    once: bool = False
    """Its flags let it fire only once."""
    linked: bool = False
    """It runs when another row does."""
    other_difficulty: str = ""
    """The difficulty that its flags keep it to, when that is not the one being played."""
    key: str = ""
    """Its key in the content's `smart_scripts`."""
    comment: str = ""
    dropped: str = ""
    """Why the server leaves it out, if it does."""
    unmodelled: str = ""
    """The parts of it that drypull cannot run, if any."""

    @property
    def name(self) -> str:
        """Its key in a `ScriptView`, and the subject of its `why`s."""
        return f"{self.script}:{self.row}"

    @property
    def identity(self) -> tuple[str, str]:
        """What stays the same through an edit. Rows whose links differ may share an id."""
        return self.name, self.key

    @property
    def in_list(self) -> bool:
        return self.script.startswith("list_")
