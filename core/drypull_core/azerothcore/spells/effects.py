"""What each of the server's effects does, as the keys of an effect."""

from __future__ import annotations

from collections.abc import Callable
from decimal import Decimal

from drypull_core.azerothcore.spells import aims
from drypull_core.azerothcore.spells.reading import (
    EffectRecord,
    Reading,
    dispel_tag,
    given,
    mechanic_tag,
    within_a_run,
)
from drypull_core.support import limits
from drypull_core.support.keys import Table

APPLY_AURA, LASTING_AREA = 6, 27
RADIATING = {35: "party", 65: "party", 128: "friend", 129: "enemy"}
AURA_EFFECTS = {APPLY_AURA, LASTING_AREA, *RADIATING, 119, 143}
CHARGES = (41, 42, 96, 138, 149)

_MANA = 0
_WEAPON_BONUSES, _WEAPON_PCT = (17, 58, 121), 31
_ONLY_HITS = (3, 46, 77, 100, 131, 132)
"""A dummy, a script's effect, and what is only seen or heard. Rows hear the hit all the same."""
_ALL_DISPEL_TYPES, _GRAVITY = 7, Decimal("19.291105")
_NAMES = {
    18: "resurrect", 33: "open a lock", 36: "teach a spell", 40: "dual wield", 44: "skill step",
    61: "send an event", 79: "sanctuary", 80: "combo points", 86: "activate an object",
    123: "send on a flight",
}  # fmt: skip

# SummonProperties.dbc's ids. These take their count from the effect's amount.
_COUNTED = {61, 64, 66, 181, 629, 648, 713, 715, 833, 1061, 1101, 1161, 1261, 1562, 2301}
_STOCK_ROLES = {
    41: "guardian", 61: "guardian", 63: "totem", 64: "wild", 66: "ally", 67: "pet", 81: "totem",
    82: "totem", 83: "totem", 121: "totem",
}  # fmt: skip
_OWNED_TITLES, _TOTEM_TITLES, _GUARDIAN_FLAG = (1, 2, 3, 5, 6), (4, 11), 0x200


def keys_for(spell: Reading, effect: EffectRecord) -> Table:
    """Return the keys that say what an effect does."""
    if effect.kind in _ONLY_HITS:
        return {}
    if convert := _CONVERTERS.get(effect.kind):
        return convert(spell, effect)
    name = f" ({_NAMES[effect.kind]})" if effect.kind in _NAMES else ""
    return {"unmodelled": spell.lose(f"type {effect.kind}{name}", effect)}


def _rolled(key: str, scales: bool = True) -> Callable[[Reading, EffectRecord], Table]:
    def convert(spell: Reading, effect: EffectRecord) -> Table:
        return {key: effect.roll(), **spell.growth(effect, key, scales)}

    return convert


def _factor(effect: EffectRecord) -> Decimal:
    return max(effect.real("effectmultiplevalue"), Decimal(0))


def _leech(spell: Reading, effect: EffectRecord) -> Table:
    return _rolled("damage")(spell, effect) | given(leech_factor=_factor(effect))


def _mana(key: str, factor_key: str = "") -> Callable[[Reading, EffectRecord], Table]:
    def convert(spell: Reading, effect: EffectRecord) -> Table:
        if effect.misc != _MANA:
            return {"unmodelled": spell.lose(f"power type {effect.misc}", effect)}
        if key.endswith("_pct"):
            return {key: max(effect.amount, 0)}
        factor = {factor_key: _factor(effect)} if factor_key else {}
        return _rolled(key, bool(factor_key))(spell, effect) | factor

    return convert


def _weapon(spell: Reading, effect: EffectRecord) -> Table:
    """The last of a spell's weapon effects strikes once for them all."""
    own = [each for each in spell.effects if each.kind in (*_WEAPON_BONUSES, _WEAPON_PCT)]
    if effect is not own[-1]:
        return {}
    factor, bonus, bonus_factor = Decimal(1), None, Decimal(1)
    for each in own:
        if each.kind == _WEAPON_PCT:
            share = Decimal(min(max(each.amount, 0), 100_000)) / 100
            factor *= share
            bonus_factor *= share if bonus else 1
        else:
            bonus = each
    keys: Table = {"weapon_factor": factor}
    if bonus is not None:
        keys |= {"damage": bonus.roll(bonus_factor), **spell.growth(bonus, "damage")}
    return keys


def _aura(spell: Reading, effect: EffectRecord) -> Table:
    keys: Table = {"aura": spell.key, "aura_part": effect.key}
    if effect.kind in RADIATING:
        keys |= given(radiates_yards=spell.radius_yards(effect), side=RADIATING[effect.kind])
    elif effect.kind == LASTING_AREA:
        side = {29: "friend", 31: "friend", 88: "any"}.get(effect.targets[1], "enemy")
        keys |= {"lasts": True, "side": side, "area": {"radius_yards": spell.radius_yards(effect)}}
    elif effect.kind != APPLY_AURA:
        keys["unmodelled"] = spell.lose("sharing an aura with a pet or its owner", effect)
    return keys


def _trigger(spell: Reading, effect: EffectRecord) -> Table:
    key, triggered = spell.spell(effect.trigger, effect), spell.other(effect.trigger)
    if key is None or triggered is None:
        return {}
    trigger: Table = {"spell": key}
    if effect.kind in (140, 141, 160):
        trigger |= {"by": "target", "on": "caster", "own_credit": True}
    else:
        each = aims.takes_actors(effect) and aims.needs_original_caster(spell, effect, triggered)
        missile = effect.kind in (32, 148)
        trigger |= given(once=not each, at_launch=not missile, on=missile and not each and "caster")
    if effect.kind in (141, 142, 148):
        trigger["amount"] = effect.amount
    return {"trigger": trigger}


def _summon_creature(spell: Reading, effect: EffectRecord) -> Table:
    properties = effect.integer("effectmiscvalueb")
    role = "pet" if effect.kind == 56 else _role(spell, effect, properties)
    count = effect.amount if effect.kind == 28 and properties in _COUNTED else 1
    if role is None or not _may_exist(spell, effect, "creature_template"):
        return {}
    spell.leads.creatures.add(effect.misc)
    spread_yards = spell.radius_yards(effect) if role in ("wild", "ally") else 5
    summon = _summon(spell, f"creature_{effect.misc}") | {
        "count": min(max(count, 1), limits.ACTORS),
        "radius_fields": min(int(spread_yards * 7 / 10), limits.MAP_SIDE_FIELDS),
        "role": role,
    }
    return {"summon": summon | given(ends_with_summoner=role == "totem")}


def _summon_object(spell: Reading, effect: EffectRecord) -> Table:
    if not _may_exist(spell, effect, "gameobject_template"):
        return {}
    spell.leads.objects.add(effect.misc)
    return {"summon": _summon(spell, f"object_{effect.misc}")}


def _summon(spell: Reading, template: str) -> Table:
    lifetime = given(lifetime_ms=max(spell.duration_ms, 0))
    return {"template": template, "around": "target", "joins_fight": False, **lifetime}


def _may_exist(spell: Reading, effect: EffectRecord, table: str) -> bool:
    """Tell whether there is something to summon, or may well be on the user's server."""
    if effect.misc <= 0:
        return False
    if spell.rows(table, entry=effect.misc) or not spell.records.tables.is_whole(table):
        return True
    words = f"{table} has no entry {effect.misc}, so nothing is summoned"
    spell.note("warning", "missing_summon", words, effect)
    return False


def _role(spell: Reading, effect: EffectRecord, properties: int) -> str | None:
    """Return a summon's `role`, or None when the server summons nothing."""
    record = spell.records.get("summonproperties_dbc", properties)
    if record is not None:
        control, title = record.integer("control"), record.integer("title")
        if control in (3, 4):
            spell.lose("controlling or riding what it summons", effect)
        if title in _TOTEM_TITLES:
            return "totem"
        if title in _OWNED_TITLES or record.flags("flags") & _GUARDIAN_FLAG:
            return "pet" if control == 2 else "guardian"
        return {1: "ally", 2: "pet"}.get(control, "wild")
    if not properties or spell.records.client_has("summonproperties_dbc"):
        words = f"there are no summon properties {properties}, so nothing is summoned"
        spell.note("warning", "missing_summon", words, effect)
        return None
    if properties not in _STOCK_ROLES:
        words = f"the input lacks summon properties {properties}, so its summon is wild"
        spell.note("stand_in", "missing_figure", words, effect)
    return _STOCK_ROLES.get(properties, "wild")


def _knock_back(spell: Reading, effect: EffectRecord) -> Table:
    """The target flies for as long as its upward speed keeps it in the air."""
    across, upward = Decimal(abs(effect.misc)) / 10, Decimal(abs(effect.amount)) / 10
    yards = min(round(across * 2 * upward / _GRAVITY, 1), Decimal(limits.NUMBER))
    if effect.misc < 0:
        return {"pull": True}
    return given(knockback_yards=yards, knockback_ms=within_a_run(int(2000 * upward / _GRAVITY)))


def _dispel(spell: Reading, effect: EffectRecord) -> Table:
    types = (1, 2, 3, 4) if effect.misc == _ALL_DISPEL_TYPES else (effect.misc,)
    count = min(max(effect.amount, 1), limits.ACTORS)
    return {"dispel": {"tags": [dispel_tag(each) for each in types], "count": count}}


def _quest(spell: Reading, effect: EffectRecord) -> Table:
    if effect.misc > 0:
        spell.leads.quests.add(effect.misc)
    return given(quest_credit=max(effect.misc, 0))


def _fixed(**keys: object) -> Callable[[Reading, EffectRecord], Table]:
    return lambda spell, effect: dict(keys)


_CONVERTERS: dict[int, Callable[[Reading, EffectRecord], Table]] = {
    1: _fixed(kill=True),
    2: _rolled("damage"),
    5: _fixed(teleport=True),
    7: _rolled("damage", scales=False),
    8: _mana("mana_drain", "leech_factor"),
    9: _leech,
    10: _rolled("heal"),
    16: _quest,
    19: lambda spell, effect: {"extra_swings": min(max(effect.amount, 0), 100)},
    24: lambda spell, effect: given(give_item=max(effect.integer("effectitemtype"), 0)),
    28: _summon_creature,
    29: _fixed(teleport=True),
    30: _mana("mana_gain"),
    38: _dispel,
    43: _fixed(teleport=True),
    56: _summon_creature,
    62: _mana("mana_drain", "burn_factor"),
    63: lambda spell, effect: {"threat": effect.amount},
    67: _fixed(heal_max_pct=100),
    68: lambda spell, effect: {"interrupt": True, "lockout_ms": max(spell.duration_ms, 0)},
    75: _rolled("heal", scales=False),
    108: lambda spell, effect: {"dispel": {"tags": [mechanic_tag(effect.misc)], "whole": True}},
    114: _fixed(match_threat=True),
    125: lambda spell, effect: {"threat_pct": min(max(effect.amount, -100), 10_000)},
    136: lambda spell, effect: {"heal_max_pct": max(effect.amount, 0)},
    137: _mana("mana_gain_pct"),
    164: lambda spell, effect: given(remove_aura=spell.aura(effect.trigger)),
    **dict.fromkeys((*_WEAPON_BONUSES, _WEAPON_PCT), _weapon),
    **dict.fromkeys(AURA_EFFECTS, _aura),
    **dict.fromkeys((32, 64, 140, 141, 142, 148, 151, 160), _trigger),
    **dict.fromkeys((41, 42, 96, 149), _fixed(charge=True)),
    **dict.fromkeys((50, 76, 104, 105, 106, 107), _summon_object),
    **dict.fromkeys((90, 134), lambda spell, effect: given(kill_credit=max(effect.misc, 0))),
    **dict.fromkeys((98, 144), _knock_back),
    **dict.fromkeys((124, 145), _fixed(pull=True)),
}
