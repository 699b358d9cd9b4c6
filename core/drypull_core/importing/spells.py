"""A spell's record, from Spell.dbc or `spell_dbc`, as a spell and its aura."""

from __future__ import annotations

from decimal import Decimal
from typing import NamedTuple, Protocol

from drypull_core.azerothcore.tables.dbc import shortest
from drypull_core.importing.client import Client
from drypull_core.importing.pack import Pack, Unsupported, given, span, within_a_run
from drypull_core.schema.tags import SCHOOLS
from drypull_core.support import limits
from drypull_core.support.files import Origin
from drypull_core.support.keys import Table

_CHANNELLED = 0x44
_IGNORES_SIGHT, _AUTO_REPEAT, _CHAINS_FROM_CASTER = 0x4, 0x20, 0x1000
_ABORTS_ON_DAMAGE = 0x10
_RANGED = 3
_PERMANENT = -1

_DAMAGE, _HEAL, _WEAPON_PCT = 2, 10, 31
_WEAPON = (17, 58, 121)
_AURA = (6, 27, 35, 65)
_SWITCHES = {68: "interrupt", 114: "taunt"}
_TICKS = {3: "damage", 8: "heal"}
_HOLDS = {12: "stuns", 26: "freezes"}
_PERCENTS = {
    31: ("speed_pct", -90, 1000),
    33: ("speed_pct", -90, 1000),
    79: ("damage_done_pct", -100, 10_000),
    87: ("damage_taken_pct", -100, 10_000),
    138: ("haste_pct", -90, 1000),
}

# Implicit targets: what the spell is cast on, and the centre of its area when it has one.
_AIMS: dict[int, tuple[str, str | None]] = {
    **dict.fromkeys((0, 1), ("self", None)),
    6: ("enemy", None),
    **dict.fromkeys((21, 35, 45, 57), ("friend", None)),
    **dict.fromkeys((15, 18, 22), ("self", "caster")),
    **dict.fromkeys((16, 28), ("ground", "target")),
    **dict.fromkeys((20, 30, 33, 56), ("friend", "caster")),
    53: ("enemy", "target"),
}
_FRIENDS_AROUND = (30, 31, 33, 34)

# What every stock client has at these indexes, for when the table itself is not given.
_STOCK = {("SpellCastTimes.dbc", 1): 0, ("SpellRange.dbc", 1): 0, ("SpellRange.dbc", 4): 30}


class Record(Protocol):
    """A spell's figures, by the names in `dbc`."""

    @property
    def id(self) -> int: ...
    @property
    def name(self) -> str: ...
    @property
    def origin(self) -> Origin: ...
    def integer(self, figure: str, effect: int = 0) -> int: ...
    def real(self, figure: str, effect: int = 0) -> float: ...


def key_for(spell_id: int) -> str:
    """Return the key of a spell, and of its aura."""
    return f"spell_{spell_id}"


def add(pack: Pack, record: Record, client: Client) -> str:
    """Add a spell, and its aura if it has one. Returns the key."""
    key, reading = key_for(record.id), _Reading(record, client, {}, {}, [], [])
    reading.read()
    pack.table("spells")[key] = reading.spell
    if reading.aura:
        pack.table("auras")[key] = reading.aura
    subject = f"spell {record.id}" + (f" ({record.name[:60]})" if record.name else "")
    pack.note_gaps(subject, reading.gaps, record.origin)
    if reading.guesses:
        guesses = "; ".join(dict.fromkeys(reading.guesses))
        pack.comments["spells", key] = f"Stand-in: {guesses}."
        pack.note("stand-in", subject, guesses, record.origin)
    return key


class _Reading(NamedTuple):
    record: Record
    client: Client
    spell: Table
    aura: Table
    gaps: list[str]
    guesses: list[str]

    def read(self) -> None:
        record = self.record
        effects = [each for each in range(3) if record.integer("effect", each)] or [0]
        first = effects[0]
        self.spell.update(given(name=record.name), id=record.id, school=self._school())
        self._aim(first)
        self._timing()
        self._cost()
        for effect in effects:
            try:
                if self._targets(effect) != self._targets(first):
                    raise Unsupported("it has other targets than the first")
                self._effect(effect)
            except Unsupported as error:
                self.gaps.append(f"effect {effect + 1}: {error}")
        self._chain(first)

    def _targets(self, effect: int) -> tuple[int, int]:
        return self.record.integer("target_a", effect), self.record.integer("target_b", effect)

    def _school(self) -> str:
        mask = self.record.integer("school_mask")
        schools = [name for bit, name in enumerate(SCHOOLS) if mask >> bit & 1] or ["physical"]
        if len(schools) > 1 or mask >> len(SCHOOLS):
            self.gaps.append(f"school mask {mask} is taken as {schools[0]}")
        return schools[0]

    def _aim(self, effect: int) -> None:
        target_a, target_b = self._targets(effect)
        helps = self.record.integer("effect", effect) == _HEAL
        radius_index = self.record.integer("radius_index", effect)
        guess = ("friend" if helps else "enemy", "target" if radius_index else None)
        target, around = _AIMS.get(target_a, guess)
        if target_a not in _AIMS:
            self.gaps.append(f"target {target_a} is not modelled, and is taken as {target}")
        if target_b in _FRIENDS_AROUND:
            target, around = "friend", around or "target"
        elif target_b in (15, 16) and target == "enemy":
            around = "target"
        elif target_b not in (0, 15, 16):
            self.gaps.append(f"second target {target_b} is not modelled")
        self.spell["target"] = target
        if target != "self":
            index = self.record.integer("range_index")
            self.spell["range_yards"] = self._look_up("SpellRange.dbc", index, 30, "yd")
        if around:
            radius = self._look_up("SpellRadius.dbc", radius_index, 8, "yd")
            self.spell["area"] = {"radius_yards": radius, "around": around}
        if self.record.integer("attributes_2") & _IGNORES_SIGHT:
            self.spell["needs_sight"] = False

    def _timing(self) -> None:
        record, spell = self.record, self.spell
        cast_ms = int(self._look_up("SpellCastTimes.dbc", record.integer("cast_index"), 0, "ms"))
        cooldown_ms = max(record.integer("cooldown_ms"), record.integer("category_cooldown_ms"))
        spell.update(given(cast_ms=within_a_run(cast_ms, "a cast time", self.gaps)))
        if record.integer("attributes_1") & _CHANNELLED:
            duration_ms = self._duration_ms()
            if duration_ms:
                channel_ms = limits.RUN_MS if duration_ms == _PERMANENT else duration_ms
                spell["channel_ms"] = spell["tick_ms"] = channel_ms
            else:
                self.gaps.append("a channel with no duration is a plain cast")
        if record.integer("attributes_2") & _AUTO_REPEAT:
            spell["repeat_ms"] = 2000
            self.guesses.append("2000 ms between shots, which the weapon decides")
        spell.update(given(cooldown_ms=within_a_run(cooldown_ms, "a cooldown", self.gaps)))
        if not record.integer("gcd_ms"):
            spell["gcd"] = False
        if record.integer("interrupt_flags") & _ABORTS_ON_DAMAGE:
            spell["damage_aborts"] = True

    def _cost(self) -> None:
        cost, power_type = self.record.integer("cost"), self.record.integer("power_type")
        if cost > 0 and not power_type:
            self.spell["mana"] = cost
        elif cost:
            self.gaps.append(f"a cost of {cost} in power type {power_type} is not modelled")
        if percent := self.record.integer("cost_pct"):
            self.gaps.append(f"a cost of {percent}% of base power is not modelled")

    def _effect(self, effect: int) -> None:
        kind = self.record.integer("effect", effect)
        if kind in _AURA:
            self._aura(effect)
            if kind != _AURA[0] and "channel_ms" not in self.spell:
                raise Unsupported("an area aura is applied once, to those who are hit")
            return
        if kind in (_DAMAGE, _HEAL):
            _put(self.spell, "damage" if kind == _DAMAGE else "heal", self._roll(effect))
        elif kind in _WEAPON:
            self.spell.setdefault("weapon_factor", 1)
            if bonus := self._roll(effect):
                _put(self.spell, "damage", bonus)
        elif kind == _WEAPON_PCT:
            self.spell["weapon_factor"] = Decimal(max(self._amounts(effect)[1], 0)) / 100
        elif kind in _SWITCHES:
            self.spell[_SWITCHES[kind]] = True
        elif kind:
            raise Unsupported(f"type {kind} is not modelled")
        if kind and "channel_ms" in self.spell:
            raise Unsupported("it lands with the channel's ticks, not at its start")

    def _aura(self, effect: int) -> None:
        kind, period_ms = (
            self.record.integer("aura", effect),
            self.record.integer("period_ms", effect),
        )
        if kind in _TICKS and period_ms > 0 and "channel_ms" in self.spell:
            _put(self.spell, _TICKS[kind], self._roll(effect))
            self.spell["tick_ms"] = within_a_run(period_ms, "a period", self.gaps)
            return
        self._begin_aura()
        if kind in _TICKS and period_ms > 0:
            _put(self.aura, _TICKS[kind], self._roll(effect))
            self.aura["school"] = self.spell["school"]
            self.aura["tick_ms"] = within_a_run(period_ms, "a period", self.gaps)
        elif kind in _HOLDS:
            self.aura[_HOLDS[kind]] = True
        elif kind in _PERCENTS:
            (key, least, most), percent = _PERCENTS[kind], self._amounts(effect)[1]
            _put(self.aura, key, max(least, min(percent, most)))
            if self.aura[key] != percent:
                raise Unsupported(f"{percent}% is cut to {self.aura[key]}%")
        else:
            raise Unsupported(f"aura type {kind} is not modelled, so it shows but does nothing")

    def _begin_aura(self) -> None:
        if self.aura:
            return
        spell, duration_ms = self.spell, self._duration_ms()
        spell["aura"] = key_for(self.record.id)
        if not duration_ms:
            self.gaps.append("an aura with no duration lasts until death")
        if "channel_ms" in spell:
            self.gaps.append("its aura lands with the channel's ticks, not at its start")
        hostile = spell["target"] != "friend" and (spell["target"] != "self" or "area" in spell)
        self.aura.update(given(name=self.record.name), duration_ms=max(duration_ms, 0))
        self.aura.update(given(harmful=hostile))

    def _chain(self, effect: int) -> None:
        record, spell = self.record, self.spell
        targets = record.integer("chain_targets", effect)
        if targets <= 1:
            return
        factor = shortest(record.real("chain_factor", effect))
        if "area" in spell or spell["target"] == "self":
            self.gaps.append("a chain that does not start on one target is not modelled")
        elif factor is None or factor < 0 or targets > limits.ACTORS:
            self.gaps.append(f"a chain of {targets} targets at factor {factor} cannot be played")
        else:
            heals = record.integer("effect", effect) == _HEAL
            jump = "12.5" if heals else "7.5" if record.integer("damage_class") == _RANGED else "10"
            spell["chain"] = {"targets": targets, "jump_yards": Decimal(jump), "factor": factor}
            from_caster = bool(record.integer("attributes_2") & _CHAINS_FROM_CASTER)
            spell["chain"] |= given(from_caster=from_caster, pick=heals and "most_hurt")
            self.guesses.append(f"a jump of {jump} yd, which the server decides")

    def _amounts(self, effect: int) -> tuple[int, int]:
        """Base points plus a roll up to the die's sides: from 1, or from 1.12's base dice."""
        base, sides, dice = (
            self.record.integer(figure, effect)
            for figure in ("base_points", "die_sides", "base_dice")
        )
        least, most = sorted((dice or 1, sides)) if sides else (dice, dice)
        return base + least, base + most

    def _roll(self, effect: int) -> int | list[int]:
        least, most = self._amounts(effect)
        if least < 0:
            raise Unsupported(f"an amount of {least} is negative")
        return span(least, most)

    def _duration_ms(self) -> int:
        index = self.record.integer("duration_index")
        duration_ms = int(self._look_up("SpellDuration.dbc", index, 10_000, "ms"))
        if duration_ms == _PERMANENT:
            return _PERMANENT
        return within_a_run(abs(duration_ms), "a duration", self.gaps)

    def _look_up(self, file: str, index: int, stand_in: int, unit: str) -> int | Decimal:
        """Return a time or a distance from one of the tables beside Spell.dbc."""
        table = self.client.tables.get(file)
        if not index or (table is None and (file, index) in _STOCK):
            return _STOCK.get((file, index), 0)
        if table is not None and index in table.starts:
            if unit == "ms":
                return table.integer(index, 1)
            is_range = file == "SpellRange.dbc"
            if is_range and (least := shortest(table.real(index, 1))):
                self.gaps.append(f"a least range of {least} yd is not modelled")
            yards = shortest(table.real(index, self.client.max_range_field() if is_range else 1))
            if yards is not None and yards >= 0:
                return yards
        lack = "was not given" if table is None else "has no such figure"
        self.guesses.append(f"{stand_in} {unit} for index {index} of {file}, which {lack}")
        return stand_in


def _put(table: Table, key: str, value: object) -> None:
    if key in table:
        raise Unsupported(f"an earlier effect already gives {key}")
    table[key] = value
