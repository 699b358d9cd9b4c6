"""The words of a menu and of its options. A `broadcast_text` wins over a row's own text."""

from __future__ import annotations

from drypull_core.azerothcore.conditions import judging
from drypull_core.azerothcore.tables.codes import ConditionSource
from drypull_core.azerothcore.tables.embedded import tables_of
from drypull_core.azerothcore.tables.rows import Row
from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.rules.dialogue import menus

_NO_TEXT = "Greetings $N"
_VARIANTS = 8


def text_id_of(world: World, player: Actor, source: Actor, menu_id: int) -> int:
    """Return a menu's `npc_text` id: of those whose conditions hold the highest, or else 0."""
    chosen = 0
    for row in tables_of(world).rows("gossip_menu", menuid=menu_id) if menu_id else ():
        text_id = row.integer("textid")
        unmet = judging.unmet(
            world, ConditionSource.MENU_TEXT, menu_id, text_id, 0, (player, source)
        )
        if unmet is None:
            chosen = text_id
        else:
            world.why("option", f"text {text_id}", *unmet, player)
    return chosen


def greeting(world: World, player: Actor, source: Actor, text_id: int) -> str:
    """Return one variant of an `npc_text`, drawn by their probabilities as a client draws it."""
    row = tables_of(world).first("npc_text", id=text_id)
    if row is None:
        return menus.spoken_to(player, _NO_TEXT)
    weights = [max(round(row.real(f"probability{n}") * 1000), 0) for n in range(_VARIANTS)]
    variant = 0
    if any(weights):
        drawn = world.dice.below(source.key, "greeting", sum(weights))
        variant = next(n for n in range(_VARIANTS) if drawn < sum(weights[: n + 1]))
    male, female = row.text(f"text{variant}_0"), row.text(f"text{variant}_1")
    if broadcast := _broadcast(world, row.integer(f"broadcasttextid{variant}")):
        male, female = broadcast.text("maletext"), broadcast.text("femaletext")
    words = (female or male) if source.spec.gender == "female" else (male or female)
    return menus.spoken_to(player, words.strip())


def option_text(world: World, player: Actor, option: Row) -> str:
    """Return what an option reads. A broadcast text has a form for each gender of player."""
    words = option.text("optiontext")
    if broadcast := _broadcast(world, option.integer("optionbroadcasttextid")):
        words = broadcast.text(f"{player.spec.gender}text") or words
    return menus.spoken_to(player, words)


def _broadcast(world: World, text_id: int) -> Row | None:
    return tables_of(world).first("broadcast_text", id=text_id) if text_id else None
