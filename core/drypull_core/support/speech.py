"""The game's placeholders in dialogue, and money written with its coin icons."""

from __future__ import annotations

import re
from typing import NamedTuple

from drypull_core.support import text

_PLACEHOLDER = re.compile(r"\$(?:([bncr])|g([^:;$]*):([^:;$]*)(?::[^;$]*)?;)", re.IGNORECASE)
CLASSES = {
    1: "warrior", 2: "paladin", 3: "hunter", 4: "rogue", 5: "priest", 6: "death knight",
    7: "shaman", 8: "mage", 9: "warlock", 11: "druid",
}  # fmt: skip
_COINS = str.maketrans(
    {
        name[0].lower(): rf"|TInterface\MoneyFrame\UI-{name}Icon:0|t"
        for name in ("Gold", "Silver", "Copper")
    }
)


class Listener(NamedTuple):
    """Whom a text is spoken to."""

    name: str
    class_id: int
    race: str = "human"
    gender: str = "male"


def expand(words: str, listener: Listener) -> str:
    """Fill in `$B`, `$N`, `$C`, `$R` and `$G a : b;`, written in either case."""

    def filled(found: re.Match[str]) -> str:
        if found[1] is None:
            return found[2 if listener.gender == "male" else 3].strip()
        class_name = CLASSES.get(listener.class_id, "adventurer")
        values = {"b": "\n", "n": listener.name, "c": class_name, "r": listener.race}
        return values[found[1].lower()]

    return _PLACEHOLDER.sub(filled, words)


def coins(copper: int) -> str:
    """Return money with `|T…|t` coin icons, which `text.plain` turns into `1g 2s 3c`."""
    return text.money(copper).translate(_COINS)
