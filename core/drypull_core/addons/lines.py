"""What an addon puts in the log."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from drypull_core.support import text
from drypull_core.support.errors import short_path


@dataclass(frozen=True, slots=True)
class AddonLine:
    """A chat line, an error, or a note from us about something that the addon asked for."""

    ms: int
    kind: Literal["chat", "error", "note"]
    text: str
    """As the addon wrote it, with any of the game's colour codes."""
    file: str
    number: int | None = None
    is_typo: bool = False
    """The note is about a misspelt event or cvar, so a test of the addon may pass on nothing."""
    is_listing: bool = False
    """The note only lists what drypull does not model, and finds no fault with the addon."""

    @property
    def lead(self) -> str:
        """Where the line comes from."""
        if self.kind == "chat":
            return f"[{Path(self.file).stem}]"
        place = short_path(self.file) + (f":{self.number}" if self.number else "")
        return f"addon {self.kind}: {place}:"

    @property
    def words(self) -> str:
        """One line of plain text that is safe to print."""
        return text.one_line(f"{self.lead} {text.plain(self.text)}")

    def __str__(self) -> str:
        return f"{text.clock(self.ms)}  {self.words}"
