"""The start-up tests of menus and of what creatures say."""

from __future__ import annotations

from drypull_core.azerothcore.checks.inspection import KEPT, Inspection

LAST_OPTION_TYPE = 20

_LAST_ICON = 20
_LAST_CHAT_TYPE = 51
_LANGUAGES = {0, 1, 2, 3, *range(6, 15), 33, *range(35, 39)}
_CREATURE_CHAT_TYPES = {12, 13, 14, 15, 16, 41, 42}


def check_npc_texts(inspection: Inspection) -> None:
    """Test `npc_text`."""
    for text in inspection.each("npc_text"):
        text.within("ID", 1, 2**32 - 1)
        for number in range(8):
            text.clear_if_missing(f"BroadcastTextID{number}", "broadcast_text")


def check_menus(inspection: Inspection) -> None:
    """Test `gossip_menu` and `gossip_menu_option`."""
    for menu in inspection.each("gossip_menu"):
        menu.need("TextID", "npc_text")
    for option in inspection.each("gossip_menu_option"):
        option.within("OptionIcon", 0, _LAST_ICON, {"OptionIcon": 0})
        option.within("OptionType", 0, LAST_OPTION_TYPE, KEPT)
        option.clear_if_missing("OptionBroadcastTextID", "broadcast_text")
        option.clear_if_missing("BoxBroadcastTextID", "broadcast_text")
        option.clear_if_missing("ActionPoiID", "point_of_interest")


def check_creature_texts(inspection: Inspection) -> None:
    """Test `creature_text`."""
    for text in inspection.each("creature_text"):
        text.clear_if_missing("Sound", "sound")
        text.clear_if_missing("Emote", "emote")
        text.clear_if_missing("BroadcastTextId", "broadcast_text")
        text.within("TextRange", 0, 4, {"TextRange": 0})
        if text["Language"] not in _LANGUAGES:
            problem = f"language {text['Language']} does not exist"
            text.error("bad_value", problem, "Use 0, which everyone reads", {"Language": 0})
        valid = text.within("Type", 0, _LAST_CHAT_TYPE, {"Type": 1})
        if valid and text["Type"] not in _CREATURE_CHAT_TYPES:
            mend = "Use 12 (say), 14 (yell), 15 (whisper), 16 (emote) or 41 (boss emote)"
            text.warn(
                "odd_text_type", f"Type {text['Type']} is no way for a creature to talk", mend
            )
