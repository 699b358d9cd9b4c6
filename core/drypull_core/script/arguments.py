"""Reading a command's arguments by its verb's forms, which `verbs.py` describes."""

from __future__ import annotations

import re
from typing import Any

from drypull_core.engine.verbs import ActorRef, Verb
from drypull_core.script.names import Names
from drypull_core.script.words import is_quoted, unquote
from drypull_core.support import limits, text
from drypull_core.support.errors import BadInput, UnknownName, unknown
from drypull_core.support.keys import parse_setting

NAMED_SLOTS = {
    "ACTOR": "actor",
    "TARGET": "actor",
    "CREATURE": "actor",
    "SPELL": "spell",
    "AURA": "aura",
    "MAP": "map",
    "QUEST": "quest",
    "TEMPLATE": "template",
}
_NUMBER_SLOTS = ("N", "ID", "AMOUNT", "X", "Y")
_REST_SLOTS = ("TEXT", "KEY=VALUE")
_INTEGER = re.compile(r"-?[0-9]{1,13}")


def read_arguments(verb: Verb, words: list[str], names: Names) -> tuple[Any, ...]:
    """Return the arguments by the first form that takes this many words."""
    for form in verb.forms:
        slots = form.replace('"', "").split()
        least = next((n for n, slot in enumerate(slots) if slot.startswith("[")), len(slots))
        slots = [slot.strip("[]") for slot in slots]
        open_ended = bool(slots) and slots[-1] in _REST_SLOTS
        if least <= len(words) and (open_ended or len(words) <= len(slots)):
            return _read(slots, words, names)
    usage = " or ".join(f"`{verb.name} {form}".strip() + "`" for form in verb.forms)
    raise BadInput(f"write it as {usage}")


def whole_number(word: str, signed: bool = False) -> int:
    """Read a whole number."""
    if not _INTEGER.fullmatch(word) or abs(int(word)) > limits.NUMBER:
        raise BadInput(f"{word[:40]!r} is not a whole number within the limit of {limits.NUMBER}")
    if int(word) < 0 and not signed:
        raise BadInput(f"{word} is negative")
    return int(word)


def _read(slots: list[str], words: list[str], names: Names) -> tuple[Any, ...]:
    args: list[Any] = []
    for index, (slot, word) in enumerate(zip(slots, words, strict=False)):
        rest = words[index:]
        if slot == "TEXT":
            args.append(unquote(word) if len(rest) == 1 and is_quoted(word) else " ".join(rest))
        elif slot == "KEY=VALUE":
            args.append(tuple(map(parse_setting, rest)))
        elif slot == "Y":
            args[-1] = (args[-1], whole_number(word, signed=True))
        else:
            args.append(_one(slot, word, names))
    return tuple(args)


def _one(slot: str, word: str, names: Names) -> Any:
    if "|" in slot:
        return _alternative(slot.split("|"), word, names)
    if slot in NAMED_SLOTS:
        name = names.check(NAMED_SLOTS[slot], word)
        return ActorRef(name) if NAMED_SLOTS[slot] == "actor" else name
    if slot in _NUMBER_SLOTS:
        return whole_number(word.rstrip(",") if slot == "X" else word, signed=slot == "X")
    if slot == "TIME":
        return text.parse_duration(word)
    return unquote(word) if slot.isupper() else _alternative([slot], word, names)


def _alternative(options: list[str], word: str, names: Names) -> Any:
    literals = [option for option in options if not option.isupper()]
    if word.lower() in literals:
        return word.lower()
    for option in options:
        try:
            if option.isupper():
                return _one(option, word, names)
        except UnknownName:
            raise
        except BadInput:
            continue
    raise BadInput(unknown("choice", word, options).cause)
