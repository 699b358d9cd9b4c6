"""Which rows of `gossip_menu_option` the server lists, and why not the others."""

from __future__ import annotations

from drypull_core.azerothcore.conditions import judging
from drypull_core.azerothcore.tables.codes import ConditionSource
from drypull_core.azerothcore.tables.embedded import tables_of
from drypull_core.azerothcore.tables.rows import Row
from drypull_core.azerothcore.talk import speakers
from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.rules.dialogue.conditions import Unmet

GOSSIP, VENDOR, TRAINER, SPIRIT_GUIDE, STABLE = 1, 3, 5, 7, 14
RESET_TALENTS, LEARN_DUAL_TALENTS, ABOUT_DUAL_TALENTS = 16, 18, 20

SERVICES = {
    VENDOR: "goods",
    4: "flight map",
    TRAINER: "training",
    8: "inn",
    9: "bank",
    10: "guild charter",
    11: "tabard design",
    12: "battleground queue",
    13: "auction house",
    STABLE: "stable",
    RESET_TALENTS: "talent reset",
}
"""The option types that open one of the client's own windows."""
OPENS_A_MENU = (GOSSIP, LEARN_DUAL_TALENTS, ABOUT_DUAL_TALENTS)

_NEVER_LISTED = {
    2: "quests are listed by themselves",
    6: "it is for the dead",
    15: "repairs are part of a vendor's window",
    17: "it is for a hunter's pet",
    19: "it is for outdoor PvP",
}
_LEAST_LEVELS = {TRAINER: 1, RESET_TALENTS: 10, LEARN_DUAL_TALENTS: 40, ABOUT_DUAL_TALENTS: 40}
"""The types that only a trainer has."""
_HUNTER = 3


def why_hidden(world: World, player: Actor, source: Actor, option: Row) -> Unmet | None:
    """Return why the server leaves an option out for this player, or None when it lists it."""
    menu_id, option_id = option.integer("menuid"), option.integer("optionid")
    if unmet := judging.unmet(
        world, ConditionSource.MENU_OPTION, menu_id, option_id, 0, (player, source)
    ):
        return unmet
    kind = option.integer("optiontype")
    if source.spec.object:
        if kind == GOSSIP and speakers.object_type(world, source) in speakers.MENU_COLUMNS:
            return None
        return Unmet("option_type", "an object needs type 2 or 10, and OptionType 1")
    wanted, npcflag = option.integer("optionnpcflag"), speakers.npcflag(world, source)
    if not wanted & npcflag:
        return Unmet("no_npcflag", f"OptionNpcFlag is {wanted}, and {source.name} has {npcflag}")
    detail = _wrong_type(world, player, source, option, kind)
    return Unmet("option_type", f"OptionType {kind}: {detail}") if detail else None


def _wrong_type(world: World, player: Actor, source: Actor, option: Row, kind: int) -> str | None:
    entry = source.spec.entry
    if kind in _NEVER_LISTED:
        return _NEVER_LISTED[kind]
    if kind not in (*SERVICES, *OPENS_A_MENU, SPIRIT_GUIDE):
        return "there is no such type"
    if kind == STABLE and player.spec.class_id != _HUNTER:
        return "it is for hunters"
    if kind == VENDOR and _lacks(
        world, "npc_vendor", entry=option.integer("actionmenuid") or entry
    ):
        return "npc_vendor has nothing to sell"
    if kind in _LEAST_LEVELS and _lacks(world, "creature_default_trainer", creatureid=entry):
        return f"{source.name} is no trainer"
    if player.spec.level < _LEAST_LEVELS.get(kind, 1):
        return f"it is for level {_LEAST_LEVELS[kind]} and up"
    return None


def _lacks(world: World, table: str, **equal: int) -> bool:
    tables = tables_of(world)
    return tables.is_whole(table) and not tables.rows(table, **equal)
