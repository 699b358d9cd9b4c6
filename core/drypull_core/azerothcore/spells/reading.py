"""One spell being read: its figures, what it leads to, and what cannot be carried over."""

from __future__ import annotations

from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from drypull_core.azerothcore.spells.records import Record, Records
from drypull_core.azerothcore.tables.findings import Finding, Level
from drypull_core.azerothcore.tables.rows import Row
from drypull_core.schema import tags
from drypull_core.schema.base import School
from drypull_core.support import limits
from drypull_core.support.keys import Table

PERMANENT = -1


class Attribute(NamedTuple):
    """One bit of a spell's eight columns of attributes."""

    column: int
    bit: int


USES_RANGED_SLOT = Attribute(0, 0x2)
ON_NEXT_SWING = Attribute(0, 0x4)
PASSIVE = Attribute(0, 0x40)
NOT_SHAPESHIFTED = Attribute(0, 0x10000)
ONLY_STEALTHED = Attribute(0, 0x20000)
SCALES_WITH_LEVEL = Attribute(0, 0x80000)
WHILE_DEAD = Attribute(0, 0x800000)
IS_DEBUFF = Attribute(0, 0x4000000)
ONLY_OUT_OF_COMBAT = Attribute(0, 0x10000000)
NO_IMMUNITIES = Attribute(0, 0x20000000)
CHANNELLED = Attribute(1, 0x44)
ONLY_PEACEFUL_TARGETS = Attribute(1, 0x100)
NO_THREAT = Attribute(1, 0x400)
NEVER_RESTARTS = Attribute(1, 0x800)
IMMUNITY_PURGES = Attribute(1, 0x8000)
NOT_ON_CASTER = Attribute(1, 0x80000)
OUTLASTS_EVADE = Attribute(1, 0x2000000)
ON_DEAD = Attribute(2, 0x1)
IGNORES_SIGHT = Attribute(2, 0x4)
AUTO_REPEAT = Attribute(2, 0x20)
CHAINS_FROM_CASTER = Attribute(2, 0x1000)
KEEPS_SWING = Attribute(2, 0x20000)
IN_ANY_FORM = Attribute(2, 0x80000)
NO_SCHOOL_IMMUNITIES = Attribute(2, 0x4000000)
COPY_FOR_EACH_CASTER = Attribute(3, 0x80)
ONLY_ON_PLAYERS = Attribute(3, 0x100)
NO_INITIAL_AGGRO = Attribute(3, 0x20000)
OUTLASTS_DEATH = Attribute(3, 0x100000)
BOUNCES_FAR = Attribute(4, 0x40000)
ACTS_WHILE_CHANNELLING = Attribute(5, 0x1)
WHILE_STUNNED = Attribute(5, 0x8)
ONE_BEARER = Attribute(5, 0x20)
NOT_ON_PLAYERS = Attribute(5, 0x80)
TICKS_AT_ONCE = Attribute(5, 0x200)
WHILE_FLEEING = Attribute(5, 0x20000)
WHILE_CONFUSED = Attribute(5, 0x40000)
NOT_AN_ATTACK = Attribute(6, 0x4)
INSTANT_KEEPS_SWING = Attribute(6, 0x200000)

_ATTRIBUTE_COLUMNS = ("attributes", "attributesex", *(f"attributesex{n}" for n in range(2, 8)))
_SIDE_TABLES = {
    "spellcasttimes_dbc": ("SpellCastTimes.dbc", "a cast time"),
    "spellduration_dbc": ("SpellDuration.dbc", "a duration"),
    "spellradius_dbc": ("SpellRadius.dbc", "a radius"),
    "spellrange_dbc": ("SpellRange.dbc", "a range"),
}
# What every stock client has at these indexes, for when the table itself is not given.
_STOCK = {("spellcasttimes_dbc", 1): 0, ("spellrange_dbc", 1): 0, ("spellrange_dbc", 4): 30}


def spell_key(spell_id: int) -> str:
    """Return the key of a spell, and of its aura."""
    return f"spell_{spell_id}"


def schools_in(mask: int) -> list[School]:
    """Return the schools of a mask."""
    return [name for bit, name in enumerate(tags.SCHOOLS) if mask >> bit & 1]


def mechanic_tag(number: int) -> str:
    """Return the tag for one of the server's mechanics."""
    known = 0 < number < len(tags.MECHANICS)
    return tags.MECHANICS[number] if known else f"mechanic_{abs(number)}"


def dispel_tag(number: int) -> str:
    """Return the tag for one of the server's dispel types."""
    return tags.DISPEL_TYPES.get(number, f"dispel_{abs(number)}")


def given(**keys: object) -> Table:
    """Return the keys that are not 0, false or empty."""
    return {key: value for key, value in keys.items() if value}


def within_a_run(time_ms: int) -> int:
    """Return a time within what content allows."""
    return min(max(time_ms, 0), limits.RUN_MS)


class EffectRecord:
    """One of a record's three effects."""

    def __init__(self, record: Record, number: int) -> None:
        self.record, self.number = record, number
        self.kind = self.integer("effect")
        self.aura = self.integer("effectaura")
        self.misc = self.integer("effectmiscvalue")
        self.targets = self.integer("implicittargeta"), self.integer("implicittargetb")
        self.trigger = self.integer("effecttriggerspell")
        self.key = f"effect_{number}"

    def integer(self, column: str) -> int:
        """Return one of the effect's columns, named without its number."""
        return self.record.integer(f"{column}_{self.number}")

    def real(self, column: str) -> Decimal:
        """Like `integer`, for a float32."""
        return self.record.real(f"{column}_{self.number}")

    @cached_property
    def span(self) -> tuple[int, int]:
        """Its least and greatest amount: the base points, and a roll from 1 to the die's sides."""
        base, sides = self.integer("effectbasepoints"), self.integer("effectdiesides")
        least, most = sorted((1, sides)) if sides else (0, 0)
        return base + least, base + most

    @property
    def amount(self) -> int:
        """Its amount, for a key that holds only one."""
        return sum(self.span) // 2

    def roll(self, factor: Decimal = Decimal(1)) -> int | list[int]:
        """Return its amount for a key that takes a roll."""
        least, most = (min(max(int(each * factor), 0), limits.NUMBER) for each in self.span)
        return least if least == most else [least, most]


@dataclass
class Leads:
    """The other things that a spell needs."""

    spells: list[int] = field(default_factory=list)
    auras: set[int] = field(default_factory=set)
    """The spells that it names as auras."""
    creatures: set[int] = field(default_factory=set)
    objects: set[int] = field(default_factory=set)
    quests: set[int] = field(default_factory=set)


class Reading:
    """A spell's record, with the tables beside it."""

    def __init__(self, records: Records, record: Record) -> None:
        self.records, self.record = records, record
        self.key = spell_key(record.id)
        every = (EffectRecord(record, number) for number in (1, 2, 3))
        self.effects = [each for each in every if each.kind]
        self.leads = Leads()
        self.findings: list[Finding] = []
        self._attributes = [record.flags(column) for column in _ATTRIBUTE_COLUMNS]

    def has(self, attribute: Attribute) -> bool:
        """Tell whether the spell has an attribute."""
        return bool(self._attributes[attribute.column] & attribute.bit)

    def rows(self, table: str, **equal: int) -> list[Row]:
        """Return rows of one of the world database's tables about spells."""
        return list(self.records.tables.rows(table, **equal))

    def other(self, spell_id: int) -> Reading | None:
        """Return another spell to look at, if there is one."""
        record = self.records.get("spell_dbc", spell_id)
        return Reading(self.records, record) if record else None

    def spell(self, spell_id: int, effect: EffectRecord | None = None) -> str | None:
        """Return the key of a spell that this one casts, or None when there is no such spell."""
        if self.records.get("spell_dbc", spell_id) is not None:
            self.leads.spells.append(spell_id)
            return spell_key(spell_id)
        if spell_id and not self.records.client_has("spell_dbc"):
            words = f"the input lacks spell {spell_id}, so that is not cast"
            self.note("stand_in", "missing_spell", words, effect)
        return None

    def aura(self, spell_id: int) -> str | None:
        """Return the key of an aura that this spell asks about or removes."""
        if spell_id <= 0:
            return None
        self.leads.spells.append(spell_id)
        self.leads.auras.add(spell_id)
        return spell_key(spell_id)

    def note(self, level: Level, code: str, words: str, effect: EffectRecord | None = None) -> None:
        """Add a finding about the spell, or about one of its effects."""
        record = self.record
        name = f" ({record.name[:60]})" if record.name else ""
        part = f", effect {effect.number}" if effect else ""
        message = f"spell {record.id}{name}{part}: {words}"
        finding = Finding(level, code, message, record.origin, "spell_dbc", (record.id,))
        if finding not in self.findings:
            self.findings.append(finding)

    def lose(self, words: str, effect: EffectRecord | None = None) -> str:
        """Note something that is not modelled, and return the words for a run that reaches it."""
        self.note("unmodelled", "unmodelled_spell", f"{words} is not modelled", effect)
        return f"effect {effect.number}: {words}" if effect else words

    def figure(self, table: str, index: int, column: str, stand_in: int) -> Decimal:
        """Return a time or a distance from a table beside Spell.dbc. The server's for none is 0."""
        if found := self.records.get(table, index):
            is_time = table in ("spellcasttimes_dbc", "spellduration_dbc")
            return (
                Decimal(found.integer(column)) if is_time else max(found.real(column), Decimal(0))
            )
        if not index or self.records.client_has(table):
            return Decimal(0)
        if (table, index) in _STOCK:
            return Decimal(_STOCK[table, index])
        file, what = _SIDE_TABLES[table]
        words = f"{what} of {stand_in} stands in for index {index} of {file}, which the input lacks"
        self.note("stand_in", "missing_figure", words)
        return Decimal(stand_in)

    def radius_yards(self, effect: EffectRecord) -> Decimal:
        """Return an effect's radius."""
        return self.figure("spellradius_dbc", effect.integer("effectradiusindex"), "radius", 8)

    @cached_property
    def duration_ms(self) -> int:
        """How long its aura, channel or summon lasts, or `PERMANENT`."""
        index = self.record.integer("durationindex")
        duration_ms = int(self.figure("spellduration_dbc", index, "duration", 10_000))
        if duration_ms == PERMANENT or (not index and self.has(PASSIVE)):
            return PERMANENT
        return within_a_run(abs(duration_ms))

    @cached_property
    def schools(self) -> list[School]:
        """Its schools. One that is both physical and magic counts as magic alone."""
        mask = self.record.flags("schoolmask")
        return schools_in(mask & ~1) or schools_in(mask)

    @cached_property
    def custom(self) -> int:
        """Its flags in `spell_custom_attr`."""
        rows = self.rows("spell_custom_attr", spell_id=self.record.id)
        return rows[0].integer("attributes") if rows else 0

    @cached_property
    def procs_work(self) -> bool:
        """A server whose `spell_proc` is empty gives no aura its proc, not even the default one."""
        tables = self.records.tables
        return not tables.is_whole("spell_proc") or bool(tables.rows("spell_proc"))

    def growth(self, effect: EffectRecord, key: str, scales: bool = True) -> Table:
        """Return the keys that say where an effect's amount is, and how it grows."""
        record = self.record
        level, base_level = (
            min(max(record.integer(c), 0), 255) for c in ("spelllevel", "baselevel")
        )
        if per_level := effect.real("effectrealpointsperlevel"):
            most = min(max(record.integer("maxlevel"), 0), 255) or 255
            growth = {"from_level": max(level, base_level), "per_level": per_level}
            return {"amount_key": key, "growth": growth | {"levels": [min(base_level, most), most]}}
        if scales and level and self.has(SCALES_WITH_LEVEL):
            # Reading the rows has them taken along, for `casters.level_factor` to find in play.
            self.rows("creature_classlevelstats", level=level)
            return {"amount_key": key, "growth": {"from_level": level}}
        return {"amount_key": key}
