"""How far drypull plays each event, action and target, and on what evidence."""

from __future__ import annotations

from typing import Literal

from drypull_core.azerothcore.declarations.notation import Role

Mark = Literal["recorded", "read", "unmodelled"]
"""Played as in a recording of a real server; played as its source reads; not played."""


def _numbers(text: str) -> frozenset[int]:
    return frozenset(map(int, text.split()))


RECORDED = {
    "event": _numbers("""
        0 1 2 3 4 5 6 7 8 9 10 11 13 14 15 17 19 20 21 22 23 24 25 26 31 32 33 34 35 37
        38 39 40 52 54 55 56 57 58 59 60 61 62 63 64 66 67 70 72 74 75 76 77 82 101 102
        103 104 105 106 107 108 109 110
        """),
    "action": _numbers("""
        1 2 3 5 6 7 8 9 10 11 12 13 14 15 17 18 19 20 21 22 23 24 25 26 27 28 29 32 33
        37 38 39 40 41 42 43 45 46 48 49 50 53 54 55 59 62 63 64 65 66 67 69 71 72 73 74
        75 78 80 81 82 83 84 86 87 88 90 91 92 97 98 99 100 101 102 103 107 113 117 118
        123 125 134 136 142 201 207 208 209 211 212 218 223 224 228 232
        """),
    "target": _numbers("""
        0 1 2 3 4 6 7 8 9 11 12 13 15 16 17 18 19 20 21 23 24 25 26 28 201
        """),
}

UNMODELLED = {
    "event": _numbers("27 28 29 30 41 42 43 44 45 46 47 48 49 50 51 73"),
    "action": _numbers("34 35 52 76 77 203 237"),
    "target": _numbers("22 29 205"),
}


def mark_of(role: Role, number: int) -> Mark:
    """Return the mark of a declared event, action or target."""
    if number in UNMODELLED[role]:
        return "unmodelled"
    return "recorded" if number in RECORDED[role] else "read"
