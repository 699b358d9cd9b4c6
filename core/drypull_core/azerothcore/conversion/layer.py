"""One layer of content from a world database."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from drypull_core.azerothcore import checks, talk
from drypull_core.azerothcore.conversion import actors, factions, hero, picks, stage, templates
from drypull_core.azerothcore.conversion.edits import Edited
from drypull_core.azerothcore.conversion.embedding import Embedding
from drypull_core.azerothcore.conversion.introduction import introduction
from drypull_core.azerothcore.conversion.references import Thing
from drypull_core.azerothcore.conversion.selection import Selection
from drypull_core.azerothcore.conversion.sites import Planner, Site
from drypull_core.azerothcore.conversion.stand_ins import StandIns
from drypull_core.azerothcore.declarations.script_row import EventFlag
from drypull_core.azerothcore.sources.reading import Applied
from drypull_core.azerothcore.spells.spellbook import spell_key
from drypull_core.azerothcore.tables.embedded import EmbeddedTables
from drypull_core.azerothcore.tables.findings import Finding
from drypull_core.schema.azerothcore import AzerothCore, listed
from drypull_core.support.files import Origin
from drypull_core.support.keys import KeyPath, Table, merged

MAX_LEADS = 12

# Stand-ins for the map of a creature whose spawn is unknown: Utgarde Keep, and Icecrown Citadel.
_A_DUNGEON, _A_RAID = 574, 631


@dataclass
class Request:
    """What the scenario's other layers ask of its SQL."""

    options: AzerothCore = field(default_factory=AzerothCore)
    client_folder: Path | None = None
    others: Table = field(default_factory=dict)
    """Those layers, merged but not yet checked."""
    named: Sequence[Thing] = ()
    """What they mention by key, as in `template = "creature_1717"`."""


@dataclass
class Conversion:
    """A layer, and what is known of it beyond its content."""

    data: Table
    findings: list[Finding]
    origins: dict[KeyPath, Origin]
    """The file and line behind each row's key, and behind each entry that was made from a row."""
    selection: Selection
    leads: list[Thing]
    """What is played: the picks, or the things that the user's own files script."""


def convert(applied: Applied, request: Request) -> Conversion:
    """Return the content for what is picked, or else for all that the user's own files hold."""
    return _Converter(applied, request).convert()


class _Converter:
    def __init__(self, applied: Applied, request: Request) -> None:
        self.applied, self.request, self.options = applied, request, request.options
        tables = Edited(applied.tables, self.options.rows) if self.options.rows else applied.tables
        self.selection = Selection(tables, request.client_folder, self.options.difficulty)
        self.stand_ins = StandIns(self.selection, applied.tables.guessed_rows)
        self.findings = list(applied.findings)
        self.own_rows = picks.own_rows_of(applied.tables)

    def convert(self) -> Conversion:
        selection, others, mode = self.selection, self.request.others, self.options.difficulty
        chosen = picks.picked(self.options, self.applied.tables)
        selection.add_with_quests(chosen or picks.written(self.own_rows))
        selection.add([*self.request.named, *actors.spawns_named_in(others)])
        if stage.is_needed(others):
            leads = picks.leads(chosen, self.own_rows, self.stand_ins)
            sites = self._plan(leads[:MAX_LEADS])
            data, embedding = self._content()
            data = self._staged(data, embedding.tables, sites, leads)
        else:
            leads = picks.leads(chosen, self.own_rows, self.stand_ins, make_up=False)
            standing = actors.on_drawn_maps(selection, [*leads, *self.request.named], others, mode)
            self._check_and_fill()
            data, embedding = self._content()
            data["actors"] = actors.actors_for(standing, embedding.tables)
        return Conversion(data, self.findings, embedding.origins, selection, leads)

    def _plan(self, leads: Sequence[Thing]) -> list[Site]:
        planner = Planner(self.selection, self.options.difficulty)
        self.stand_ins.fill_spawns()
        planner.place_leads(leads)
        planner.place_the_needed()
        self._check_and_fill()
        planner.place_the_missing()
        for site in planner.sites:
            for placed in site.placed:
                for walker in placed.things:
                    self.stand_ins.paths_from(walker, placed.position)
            if site.world_map is None:
                site.world_map = self._likely_map()
        planner.measure()
        return planner.sites

    def _check_and_fill(self) -> None:
        selection, client_folder = self.selection, self.request.client_folder
        whole = self.options.whole
        self.findings += checks.findings(
            selection.tables, client_folder, whole=whole, selected=selection
        )
        self.stand_ins.fill()
        self.findings += factions.fill(selection, client_folder, whole)

    def _likely_map(self) -> int | None:
        """Rows that are flagged for a difficulty run only in an instance, so it must be in one."""
        flags = 0
        for row in self.selection.taken["smart_scripts"].values():
            flags |= row.integer("event_flags")
        if flags & EventFlag.RAIDS and self.options.difficulty > 1:
            return _A_RAID
        return _A_DUNGEON if flags & EventFlag.DIFFICULTIES else None

    def _content(self) -> tuple[Table, Embedding]:
        selection = self.selection
        self.findings += [*self.stand_ins.findings, *selection.spells.findings]
        embedding = Embedding(selection, self.findings)
        made = templates.Templates(embedding.tables, selection, self.options.difficulty)
        self.findings += made.findings
        embedding.origins |= made.origins
        data = {**selection.spells.data, "templates": made.data, "azerothcore": embedding.data}
        self.stand_ins.name_spells(data)
        return data | talk.content(embedding.tables), embedding

    def _staged(
        self, data: Table, held: EmbeddedTables, sites: Sequence[Site], leads: Sequence[Thing]
    ) -> Table:
        placed = [each for site in sites for each in map(site.holds, site.leads) if each]
        entries = [each.entry.id for each in placed if each.entry.kind == "creature"]
        rows = [row for entry in entries for row in held.rows("creature_template", entry=entry)]
        quests = hero.quests_for(held, rows, listed(self.options.quest))
        side = hero.side_for(held, rows, quests)
        own_spells = [] if leads else [spell_key(each) for each in self.selection.ids("spell")]
        data = merged(data, hero.content(rows, quests, side, own_spells))
        hostile = set()
        for row in held.rows("creature_template"):
            key, faction = f"creature_{row.integer('entry')}", row.integer("faction")
            friendly = factions.is_friendly(held, faction, side)
            data["templates"][key]["team"] = "neutral" if friendly else "enemy"
            if factions.is_hostile(held, faction, side):
                hostile.add(key)
        others = self.request.others
        if own_spells:
            others = merged({"actors": {"target": {}}}, others)
        data |= stage.build(sites, held, data["templates"], others, hostile)
        if own_spells:
            x, y = data["actors"]["target"]["at"]
            data["actors"]["target"] |= {"template": "dummy", "team": "enemy", "at": [x + 3, y]}
        if "player" not in others:
            data["player"] = hero.KEY
        # With someone to beat, `sweep` has odds to give.
        first = [actors.key_of(each.entry) for each in placed[:1]]
        if "win_when_dead" not in others and hostile.intersection(first, data["actors"]):
            data["win_when_dead"] = first
        words = introduction(data, placed, len(leads))
        return data | {key: text for key, text in words.items() if key not in others}
