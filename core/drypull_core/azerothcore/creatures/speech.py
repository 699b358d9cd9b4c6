"""What creatures say, and what else players would only see or hear."""

from __future__ import annotations

from bisect import bisect_right
from itertools import accumulate
from typing import Literal

from drypull_core.azerothcore.creatures.units import Creature, Player, Unit
from drypull_core.azerothcore.tables.embedded import tables_of
from drypull_core.azerothcore.tables.rows import Row
from drypull_core.feed.events.scripts import Cosmetic
from drypull_core.feed.events.talk import Said

Manner = Literal["say", "yell", "emote", "boss_emote", "whisper"]

_MANNERS: dict[int, Manner] = {
    14: "yell", 15: "whisper", 16: "emote", 41: "boss_emote", 42: "whisper",
}  # fmt: skip


def has_text(me: Creature, group: int) -> bool:
    """Tell whether a creature has a group of `creature_text`."""
    return bool(tables_of(me.world).rows("creature_text", creatureid=me.entry, groupid=group))


def talk(me: Creature, group: int, listener: Unit | None, speaker: Unit | None = None) -> None:
    """Say a line of a group, drawn by its probability. None comes again until all have come."""
    lines = tables_of(me.world).rows("creature_text", creatureid=me.entry, groupid=group)
    speaker = speaker or me
    if not (lines and speaker.present):
        return
    said = me.lines_said.setdefault(group, set())
    fresh = [line for line in lines if line.integer("id") not in said]
    if not fresh:
        said.clear()
        fresh = list(lines)
    line = _draw(me, fresh)
    said.add(line.integer("id"))
    manner = _MANNERS.get(line.integer("type"), "say")
    if manner != "whisper" or isinstance(listener, Player) or line.integer("textrange"):
        to = listener.actor.key if listener else None
        me.world.emit(Said(speaker.actor.key, _words(speaker, line), manner, to))
    for kind in ("emote", "sound"):
        if number := line.integer(kind):
            show(speaker, kind, number, f"plays {kind} {number}")


def show(unit: Unit, kind: str, value: int, words: str) -> None:
    """Log something that changes nothing but what players see or hear."""
    if unit.present:
        unit.world.emit(Cosmetic(unit.actor.key, kind, value, words))


def _draw(me: Creature, lines: list[Row]) -> Row:
    if len(lines) == 1:
        return lines[0]
    weights = [max(round(line.real("probability") * 100), 0) for line in lines]
    if not any(weights):
        return me.world.dice.pick(me.actor.key, "text", lines)
    roll = me.world.dice.below(me.actor.key, "text", sum(weights))
    return lines[bisect_right(list(accumulate(weights)), roll)]


def _words(speaker: Unit, line: Row) -> str:
    """A `broadcast_text` wins over the line's own text."""
    shared = tables_of(speaker.world).first("broadcast_text", id=line.integer("broadcasttextid"))
    if shared is None:
        return line.text("text")
    male, female = shared.text("maletext"), shared.text("femaletext")
    return (female or male) if speaker.actor.spec.gender == "female" else (male or female)
