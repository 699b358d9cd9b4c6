"""The shape of a table, and the shapes that a server has before any module runs."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from drypull_core.azerothcore.tables.dbc import WRATH
from drypull_core.azerothcore.tables.rows import Value
from drypull_core.support.errors import BadInput, unknown

DESTINATIONS = "mod_waygate_network_locations"
PRIMARY = "primary"


class Column(NamedTuple):
    """A column. Names are kept in lower case, since MySQL ignores theirs."""

    name: str
    kind: Literal["number", "text", "any"] = "any"
    default: Value = None
    nullable: bool = True
    counts_up: bool = False
    choices: tuple[str, ...] = ()
    """An ENUM's values."""
    listed: bool = True
    """False for one that is known only because a statement named it, so its place is not."""

    def chosen(self, value: Value) -> Value:
        """Return an ENUM's value as it was declared, given in any case or by its number."""
        if value is None or not self.choices:
            return value
        by_text = {str(number): each for number, each in enumerate(self.choices, 1)}
        by_text |= {each.lower(): each for each in self.choices}
        if (choice := by_text.get(str(value).lower())) is None:
            raise unknown(self.name, str(value), self.choices)
        return choice


@dataclass
class Shape:
    """A table's columns, in the order that an INSERT without names fills them."""

    columns: list[Column]
    keys: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The primary key and the unique ones."""
    assumed: bool = False
    """The input uses the table without creating it, so it may have columns that these lack."""
    next_id: int = 1

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def position(self, name: str) -> int:
        """Return where a column is."""
        if name not in (names := self.names):
            raise unknown("column", name, names)
        return names.index(name)

    def copy(self) -> Shape:
        return replace(self, columns=list(self.columns), keys=dict(self.keys))

    def check(self) -> None:
        """Refuse what MySQL would."""
        if not self.columns:
            raise BadInput("a table needs a column")
        once_each(self.names)
        if "_rowid_" in self.names:
            raise BadInput("a column cannot be named _rowid_ in an import")
        for key in self.keys.values():
            for name in key:
                self.position(name)


def once_each(names: Iterable[str]) -> None:
    """Refuse a list of columns that has one twice."""
    seen = set()
    for name in names:
        if name in seen:
            raise BadInput(f"the column {name!r} is named twice")
        seen.add(name)


def _numbered(stem: str, last: int) -> str:
    return " ".join(f"{stem}{number}" for number in range(1, last + 1))


def _stock(key_length: int, words: str) -> Shape:
    """Make a shape from words: `name$` is text, and `name=1` has a default other than 0."""
    columns = []
    for word in words.lower().split():
        name, _, default = word.partition("=")
        if name.endswith("$"):
            columns.append(Column(name[:-1], "text", ""))
        else:
            columns.append(Column(name, "number", float(default or 0), name == "verifiedbuild"))
    key = tuple(column.name for column in columns[:key_length])
    return Shape(columns, {PRIMARY: key}, assumed=True)


SPELL_COLUMNS = {
    "attributes_1": "attributesex",
    "attributes_2": "attributesex2",
    "cast_index": "castingtimeindex",
    "cooldown_ms": "recoverytime",
    "category_cooldown_ms": "categoryrecoverytime",
    "interrupt_flags": "interruptflags",
    "duration_index": "durationindex",
    "power_type": "powertype",
    "cost": "manacost",
    "range_index": "rangeindex",
    "effect": "effect_{}",
    "die_sides": "effectdiesides_{}",
    "base_points": "effectbasepoints_{}",
    "target_a": "implicittargeta_{}",
    "target_b": "implicittargetb_{}",
    "radius_index": "effectradiusindex_{}",
    "aura": "effectaura_{}",
    "period_ms": "effectauraperiod_{}",
    "chain_targets": "effectchaintargets_{}",
    "name": "name_lang_enus",
    "cost_pct": "manacostpct",
    "gcd_ms": "startrecoverytime",
    "damage_class": "defensetype",
    "chain_factor": "effectchainamplitude_{}",
    "school_mask": "schoolmask",
}
"""The column of `spell_dbc` for each figure in `dbc`; `{}` is the effect, from 1."""


def _spell_shape() -> Shape:
    """The columns that are read stand at their fields, and the rest only hold their places."""
    columns = [Column(f"field_{number}") for number in range(WRATH.field_count)]
    columns[0] = Column("id", "number", 0, nullable=False)
    for figure, name in SPELL_COLUMNS.items():
        for effect in range(3 if "{}" in name else 1):
            column = Column(name.format(effect + 1), "text" if figure == "name" else "number")
            columns[WRATH.fields[figure] + effect] = column
    return Shape(columns, {PRIMARY: ("id",)}, assumed=True)


_NPC_TEXTS = " ".join(
    f"text{n}_0$ text{n}_1$ BroadcastTextID{n} lang{n} Probability{n} em{n}_0"
    f" {_numbered(f'em{n}_', 5)}"
    for n in range(8)
)

STOCK = {
    "gossip_menu": _stock(2, "MenuID TextID"),
    "gossip_menu_option": _stock(
        2,
        """MenuID OptionID OptionIcon OptionText$ OptionBroadcastTextID OptionType OptionNpcFlag
        ActionMenuID ActionPoiID BoxCoded BoxMoney BoxText$ BoxBroadcastTextID VerifiedBuild""",
    ),
    "npc_text": _stock(1, f"ID {_NPC_TEXTS} VerifiedBuild"),
    "conditions": _stock(
        10,
        f"""SourceTypeOrReferenceId SourceGroup SourceEntry SourceId ElseGroup
        ConditionTypeOrReference ConditionTarget {_numbered("ConditionValue", 3)}
        NegativeCondition ErrorType ErrorTextId ScriptName$ Comment$""",
    ),
    "smart_scripts": _stock(
        4,
        f"""entryorguid source_type id link event_type event_phase_mask event_chance=100
        event_flags {_numbered("event_param", 6)} action_type {_numbered("action_param", 6)}
        target_type {_numbered("target_param", 4)} target_x target_y target_z target_o comment$""",
    ),
    "creature_text": _stock(
        3,
        """CreatureID GroupID ID Text$ Type Language Probability Emote Duration Sound
        BroadcastTextId TextRange comment$""",
    ),
    "creature_template": _stock(
        1,
        f"""entry {_numbered("difficulty_entry_", 3)} KillCredit1 KillCredit2 name$ subname$
        IconName$ gossip_menu_id minlevel=1 maxlevel=1 exp faction npcflag speed_walk=1
        speed_run=1.14286 speed_swim=1 speed_flight=1 detection_range=20 scale=1 rank dmgschool
        DamageModifier=1 BaseAttackTime RangeAttackTime BaseVariance=1 RangeVariance=1 unit_class
        unit_flags unit_flags2 dynamicflags family trainer_type trainer_spell trainer_class
        trainer_race type type_flags lootid pickpocketloot skinloot PetSpellDataId VehicleId
        mingold maxgold AIName$ MovementType HoverHeight=1 HealthModifier=1 ManaModifier=1
        ArmorModifier=1 ExperienceModifier=1 RacialLeader movementId RegenHealth=1
        mechanic_immune_mask spell_school_immune_mask flags_extra ScriptName$ VerifiedBuild""",
    ),
    "spell_dbc": _spell_shape(),
    DESTINATIONS: Shape(
        [Column("id", "number", counts_up=True)], {PRIMARY: ("id",)}, assumed=True, next_id=75
    ),
}
"""Every table that an import uses."""

LISTED_IN_PART = ("spell_dbc", DESTINATIONS)
"""The tables whose shape above does not name every column."""
