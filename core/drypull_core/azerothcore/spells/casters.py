"""What a server's creature brings to spells: its immunities, its mana, and its level."""

from __future__ import annotations

from fractions import Fraction

from drypull_core.azerothcore.spells.reading import dispel_tag, mechanic_tag, schools_in, spell_key
from drypull_core.azerothcore.spells.spell_keys import CREATURE_TYPES
from drypull_core.azerothcore.tables.embedded import tables_of
from drypull_core.azerothcore.tables.rows import Row, Tables
from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.rules.basics.immunity import Granted
from drypull_core.support.keys import Table

_COMBAT_MANA_GAIN = 17
_REGENERATES_POWER = 0x800
"""In `unit_flags2`."""
_NO_TAUNT, _NO_KNOCKBACK = 0x100, 0x40000000
"""In `flags_extra`."""
_BOSS_TYPE_FLAG, _GIANT = 0x4, 5
_DAMAGE_COLUMNS = ("damage_base", "damage_exp1", "damage_exp2")


def template_keys(tables: Tables, row: Row, base_mana: int) -> Table:
    """Return the keys that spells ask of the template for a row of `creature_template`."""
    keys: Table = {"base_mana": max(base_mana, 0)}
    if row.integer("unit_flags2") & _REGENERATES_POWER:
        keys["mana_regen"] = _COMBAT_MANA_GAIN
    if 0 < (kind := row.integer("type")) <= len(CREATURE_TYPES):
        keys["creature_type"] = CREATURE_TYPES[kind - 1]
    names = [name for each in _immunity_rows(tables, row) for name in _immunities(each)]
    # Older layouts keep these in the template, and count mechanics from bit 0.
    names += _bits(row.integer("mechanic_immune_mask") << 1) + schools_in(
        row.integer("spell_school_immune_mask")
    )
    flags = row.integer("flags_extra")
    names += ["aura_11", "effect_114", "taunt"] if flags & _NO_TAUNT else []
    is_boss = row.integer("type_flags") & _BOSS_TYPE_FLAG or is_dungeon_boss(tables, row)
    if flags & _NO_KNOCKBACK or is_boss or kind == _GIANT:
        names.append("being_thrown")
    return keys | ({"immune_to": list(dict.fromkeys(names))} if names else {})


def is_dungeon_boss(tables: Tables, template: Row) -> bool:
    """Return whether its death completes an encounter, which is how the server knows one."""
    entry = template.integer("entry")
    return bool(tables.rows("instance_encounters", credittype=0, creditentry=entry))


def change_immunity(actor: Actor, kind: int, value: int, immune: bool) -> None:
    """Give or take an immunity, by the server's numbers for its kind and its subject."""
    by_kind: dict[int, list[str]] = {
        0: [f"effect_{value}"],
        1: [f"aura_{value}"],
        2: [*schools_in(value)],
        3: [f"{school}_damage" for school in schools_in(value)],
        4: [dispel_tag(value)],
        5: [mechanic_tag(value)],
        6: [spell_key(value)],
    }
    granted = actor.state[Granted].names
    (granted.update if immune else granted.difference_update)(by_kind.get(kind, ()))


def level_factor(world: World, caster: Actor, level: int) -> Fraction | None:
    """Return a creature's base damage over that of its kind at another level, if both are known."""
    tables, spec = tables_of(world), caster.spec
    template = tables.first("creature_template", entry=spec.entry)
    if template is None or not spec.npc or level == spec.level:
        return None
    column = _DAMAGE_COLUMNS[min(max(template.integer("exp"), 0), 2)]
    unit_class = {"class": spec.class_id or 1}
    own, other = (
        tables.first("creature_classlevelstats", level=each, **unit_class)
        for each in (spec.level, level)
    )
    if own is None or other is None or other.real(column) <= 0:
        return None
    return Fraction(own.real(column)) / Fraction(other.real(column))


def _immunity_rows(tables: Tables, template: Row) -> list[Row]:
    number = template.integer("creatureimmunitiesid")
    return list(tables.rows("creature_immunities", id=number)) if number else []


def _immunities(row: Row) -> list[str]:
    mechanics, dispel_types = row.get("mechanicsmask"), row.integer("dispeltypemask")
    names: list[str] = [*schools_in(row.integer("schoolmask"))]
    names += _bits(mechanics if isinstance(mechanics, int) else 0)
    names += [dispel_tag(bit) for bit in range(1, 16) if dispel_types >> bit & 1]
    for column, prefix in (("effects", "effect"), ("auras", "aura")):
        listed = (each.strip() for each in row.text(column).split(","))
        names += [f"{prefix}_{int(each)}" for each in listed if each.isdecimal()]
    switches = (("immuneaoe", "area"), ("immunechain", "chain"))
    return names + [name for column, name in switches if row.integer(column)]


def _bits(mask: int) -> list[str]:
    return [mechanic_tag(bit) for bit in range(1, 37) if mask >> bit & 1]
