"""`gossip_menu`, `gossip_menu_option` and `npc_text`, as menus."""

from __future__ import annotations

import re
from collections import defaultdict, deque
from collections.abc import Iterable

from drypull_core.azerothcore.tables.codes import ConditionSource
from drypull_core.azerothcore.tables.rows import Row
from drypull_core.importing.conditions import Conditions
from drypull_core.importing.ordered import OrderedTables
from drypull_core.importing.pack import Pack, given
from drypull_core.support import limits
from drypull_core.support.files import Origin
from drypull_core.support.keys import Table

DEFAULT_TEXT = "Greetings, $N."

_GOSSIP = 1
_LEAD_ON = (_GOSSIP, 18, 19, 20)
_SERVICES = {
    2: "quests", 3: "vendor", 4: "flights", 5: "trainer", 6: "spirit healer", 7: "spirit guide",
    8: "innkeeper", 9: "bank", 10: "petition", 11: "tabard", 12: "battleground", 13: "auction",
    14: "stable", 15: "repair", 16: "talent reset", 17: "pet talent reset",
}  # fmt: skip
_TEXT_VARIANTS = 8
_STRANGE_CODE = re.compile(r"\$(?:\d+\w?|[^bncrg\W\d])", re.IGNORECASE)


def key_for(menu_id: int) -> str:
    """Return a menu's key."""
    return f"menu_{menu_id}"


class Gossip:
    """Adds menus to the pack."""

    def __init__(self, database: OrderedTables, pack: Pack, conditions: Conditions) -> None:
        self.pack, self.conditions = pack, conditions
        self._texts = {row.integer("id"): row for row in database.rows("npc_text")}
        self._pages: dict[int, list[Row]] = defaultdict(list)
        self._options: dict[int, list[Row]] = defaultdict(list)
        self._texts_used: set[int] = set()
        for row in database.rows("gossip_menu", "menuid", "textid"):
            self._pages[row.unsigned("menuid")].append(row)
        for row in database.rows("gossip_menu_option", "menuid", "optionid"):
            self._options[row.unsigned("menuid")].append(row)
        self.ids = sorted({*self._pages, *self._options})

    def first(self) -> int:
        """Return the lowest menu that no other leads to. Menu 0 is the server's default list."""
        led_to = {row.integer("actionmenuid") for rows in self._options.values() for row in rows}
        return min(self.ids, key=lambda each: (each == 0, each in led_to))

    def add(self, menu_ids: Iterable[int], origin: Origin | None = None) -> None:
        """Add these menus, and every menu that they lead to."""
        waiting = deque((each, origin or Origin()) for each in menu_ids)
        while waiting:
            menu_id, named_at = waiting.popleft()
            if self.pack.has("menus", key := key_for(menu_id)):
                continue
            rows = self._options.get(menu_id, [])
            if not rows and menu_id not in self._pages:
                reason = "the input lacks this menu"
                self.pack.stand_in("menus", key, {"text": f"[menu {menu_id}]"}, reason, named_at)
                continue
            options = {str(row.unsigned("optionid")): self._option(menu_id, row) for row in rows}
            self.pack.table("menus")[key] = self._greetings(menu_id) | given(options=options)
            waiting += ((onward, row.origin) for row in rows if (onward := _leads_to(row)))
            if len(rows) > limits.MENU_OPTIONS:
                reason = f"it has {len(rows)} options, and a page shows {limits.MENU_OPTIONS}"
                self.pack.note("warning", f"menu {menu_id}", reason, rows[0].origin)

    def note_unused_texts(self) -> None:
        """Report the texts that no menu shows; a script may, on the server."""
        for text_id, row in self._texts.items():
            if text_id not in self._texts_used:
                self.pack.note("left out", f"npc_text {text_id}", "no menu shows it", row.origin)

    def _greetings(self, menu_id: int) -> Table:
        """The server shows the last text whose conditions hold, and a menu here its first."""
        texts: Table = {}
        plain = None
        for row in reversed(self._pages.get(menu_id, [])):
            text_id = row.unsigned("textid")
            if plain is not None:
                self._texts_used.add(text_id)
                self.conditions.take_rows(ConditionSource.MENU_TEXT, menu_id, text_id)
                reason = "it is never shown, since a text with a higher id has no condition"
                self.pack.note("left out", f"menu {menu_id} text {text_id}", reason, row.origin)
            elif when := self.conditions.take(ConditionSource.MENU_TEXT, menu_id, text_id):
                texts[str(text_id)] = {"text": self._text(text_id, row.origin), "when": when}
            else:
                plain = self._text(text_id, row.origin)
        return {"text": DEFAULT_TEXT if plain is None else plain} | given(texts=texts)

    def _text(self, text_id: int, origin: Origin) -> str:
        subject, row = f"npc_text {text_id}", self._texts.get(text_id)
        if row is None:
            self.pack.note("stand-in", subject, "the input lacks this text", origin)
            return f"[{subject}]"
        every = (row.text(f"text{n}_0") or row.text(f"text{n}_1") for n in range(_TEXT_VARIANTS))
        text, *others = list(dict.fromkeys(filter(None, every))) or [""]
        gaps = _strange_codes(text)
        if others:
            gaps.append(f"the first of its {len(others) + 1} random variants is always shown")
        if not text and (broadcast := row.integer("broadcasttextid0")):
            text = f"[broadcast_text {broadcast}]"
            gaps.append("its words are only in broadcast_text, which is not imported")
        if text_id not in self._texts_used:
            self.pack.note_gaps(subject, gaps, row.origin)
        self._texts_used.add(text_id)
        return text

    def _option(self, menu_id: int, row: Row) -> Table:
        option_id, text = row.unsigned("optionid"), row.text("optiontext")
        gaps = _strange_codes(text) + _option_gaps(row)
        if not text.strip():
            text = f"[option {option_id}]"
            gaps.append("it has no OptionText")
        self.pack.note_gaps(f"menu {menu_id} option {option_id}", gaps, row.origin)
        onward = _leads_to(row)
        return {"text": text} | given(
            when=self.conditions.take(ConditionSource.MENU_OPTION, menu_id, option_id),
            cost_copper=row.unsigned("boxmoney"),
            goto=onward and key_for(onward),
        )


def _leads_to(row: Row) -> int:
    return row.unsigned("actionmenuid") if row.integer("optiontype") in _LEAD_ON else 0


def _option_gaps(row: Row) -> list[str]:
    gaps, kind = [], row.integer("optiontype")
    if kind in _SERVICES:
        gaps.append(f"type {kind} ({_SERVICES[kind]}) is not modelled, so it closes the menu")
    elif kind not in _LEAD_ON:
        gaps.append(f"type {kind} is not gossip (1), so it only closes the menu")
    elif kind != _GOSSIP:
        gaps.append(f"type {kind} (dual talents) is taken as gossip")
    if poi := row.integer("actionpoiid"):
        gaps.append(f"map marker {poi} is not shown")
    if row.text("boxtext") or row.integer("boxcoded"):
        gaps.append("its pop-up box is not shown")
    return gaps


def _strange_codes(text: str) -> list[str]:
    return [f"{code} is not expanded" for code in _STRANGE_CODE.findall(text)]
