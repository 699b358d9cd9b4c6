"""`creature_template`, with its scripts and lines, as a template."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal

from drypull_core.azerothcore.tables.rows import Row
from drypull_core.importing import gossip, smart
from drypull_core.importing.ordered import OrderedTables
from drypull_core.importing.pack import Pack, given, span, within_a_run
from drypull_core.importing.spellbook import Spellbook
from drypull_core.support import limits
from drypull_core.support.files import Origin
from drypull_core.support.keys import Table

STAND_IN_LEVEL = 25
HEALTH_A_LEVEL = 100
DAMAGE_A_LEVEL = (2, 3)

_FRIEND_OF_ALL = 35
_RUN_YARDS = 7


def key_for(entry: int) -> str:
    """Return a creature's key."""
    return f"creature_{entry}"


class Creatures:
    """Adds creatures to the pack."""

    def __init__(
        self,
        database: OrderedTables,
        pack: Pack,
        spellbook: Spellbook,
        menus: gossip.Gossip,
        difficulty: str,
    ) -> None:
        self.pack, self.spellbook, self.menus, self.difficulty = pack, spellbook, menus, difficulty
        self._templates = {row.unsigned("entry"): row for row in database.rows("creature_template")}
        self._scripts: dict[int, list[Row]] = defaultdict(list)
        self._other_scripts: list[Row] = []
        self._lines: dict[int, dict[int, list[Row]]] = defaultdict(lambda: defaultdict(list))
        for row in database.rows("smart_scripts", "entryorguid", "source_type", "id"):
            ours = row.integer("source_type") == 0 and row.integer("entryorguid") > 0
            (self._scripts[row.integer("entryorguid")] if ours else self._other_scripts).append(row)
        for row in database.rows("creature_text", "id"):
            self._lines[row.integer("creatureid")][row.integer("groupid")].append(row)
        self.entries = sorted({*self._templates, *self._scripts})

    def add(self, entry: int) -> None:
        """Add a creature, with the spells that it casts and the menus that it opens."""
        key, rows, row = key_for(entry), self._scripts.get(entry, []), self._templates.get(entry)
        name = (row and row.text("name")) or _name_in_comments(rows) or f"Creature {entry}"
        lines = self._lines.pop(entry, {})
        script = smart.Script(
            self.pack, self.spellbook, self.menus.conditions, self.difficulty, key, name, lines
        )
        template = {"name": name, "entry": entry}
        if row is None:
            template |= _stats(Row((), {}, Origin()), STAND_IN_LEVEL, [])
            reason = (
                f"it has no creature_template, so its stats are made up for level {STAND_IN_LEVEL}"
            )
            self.pack.stand_in("templates", key, template, reason, rows[0].origin)
        else:
            self.pack.table("templates")[key] = template
            template |= self._from_row(key, f"creature {entry} ({name[:60]})", row, bool(rows))
        template |= given(ai_rows=script.ai_rows(rows))
        self._note_unsaid(each for group, each in lines.items() if group not in script.groups_said)

    def note_the_rest(self) -> None:
        """Report the rows that belong to no creature."""
        for row in self._other_scripts:
            kind = row.integer("source_type")
            what = f"source type {kind}" if kind else "a script for one spawn"
            self.pack.note("left out", smart.subject_of(row), f"{what} is not modelled", row.origin)
        self._note_unsaid(rows for lines in self._lines.values() for rows in lines.values())

    def _from_row(self, key: str, subject: str, row: Row, scripted: bool) -> Table:
        menu_id, services = row.unsigned("gossip_menu_id"), row.integer("npcflag")
        talks = bool(services or (menu_id and not scripted))
        team = "neutral" if talks or row.integer("faction") == _FRIEND_OF_ALL else "enemy"
        gaps: list[str] = []
        template = {"team": team} | _stats(row, max(row.unsigned("minlevel", 1), 1), gaps)
        reason = (
            f"health and damage are made from its level and modifiers, and it is taken as {team}"
        )
        self.pack.comments["templates", key] = f"Stand-in: {reason}."
        self.pack.note("stand-in", subject, reason, row.origin)
        if script_name := row.text("scriptname"):
            gaps.append(f"its C++ script {script_name} is not run")
        self.pack.note_gaps(subject, gaps, row.origin)
        if menu_id:
            self.menus.add([menu_id], row.origin)
        return template | given(menu=menu_id and gossip.key_for(menu_id))

    def _note_unsaid(self, groups: Iterable[list[Row]]) -> None:
        for row in (row for rows in groups for row in rows):
            subject = f"creature_text {row.integer('creatureid')} group {row.integer('groupid')}"
            self.pack.note("left out", subject, "no imported row says it", row.origin)


def _name_in_comments(rows: Iterable[Row]) -> str:
    """By custom a comment reads `Name - Event - Action`."""
    parts = (row.text("comment").partition(" - ") for row in rows)
    return next((name.strip() for name, dash, _ in parts if dash), "")


def _stats(row: Row, level: int, gaps: list[str]) -> Table:
    def scaled(base: int, column: str, default: float = 1) -> Decimal:
        factor = Decimal(str(row.real(column, default)))
        return max(Decimal(0), min(base * factor, Decimal(limits.NUMBER)))

    if row.integer("maxlevel") > level:
        gaps.append(f"it is always level {level}, never up to {row.integer('maxlevel')}")
    damage = (int(scaled(level * each, "damagemodifier")) for each in DAMAGE_A_LEVEL)
    return {
        "level": level,
        **given(**{"class": row.unsigned("unit_class")}),
        "max_health": max(int(scaled(level * HEALTH_A_LEVEL, "healthmodifier")), 1),
        "attack_damage": span(*damage),
        **given(swing_ms=within_a_run(row.unsigned("baseattacktime"), "a swing", gaps)),
        "speed_yards": round(scaled(_RUN_YARDS, "speed_run", 8 / _RUN_YARDS), 2),
        "aggro_yards": round(scaled(1, "detection_range", 20), 2),
    }
