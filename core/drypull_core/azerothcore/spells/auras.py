"""A spell's aura: a part for each of the server's aura effects, and how the whole behaves."""

from __future__ import annotations

from collections.abc import Callable
from decimal import Decimal

from drypull_core.azerothcore.spells import aims, effects, rivals
from drypull_core.azerothcore.spells import reading as attributes
from drypull_core.azerothcore.spells.reading import (
    PERMANENT,
    EffectRecord,
    Reading,
    dispel_tag,
    given,
    mechanic_tag,
    schools_in,
    spell_key,
    within_a_run,
)
from drypull_core.rules.basics.growth import AMOUNT_KEYS
from drypull_core.schema import tags
from drypull_core.support.keys import Table
from drypull_core.support.limits import TICK_MS

Converter = Callable[[Reading, EffectRecord], Table]

_ONLY_SHOWN = {4, 56, 61, 68, 75, 78, 226, 244, 247, 279}
"""Dummies, which rows and conditions ask about, and changes of looks, size or language."""
_HEIGHT_AND_WATER = {58, 82, 104, 105, 106, 144, 201, 206, 207, 208, 209, 210, 211}
_NAMES = {
    6: "charm", 16: "stealth", 17: "see stealth", 18: "invisibility", 19: "see invisibility",
    51: "block", 67: "disarm", 80: "percent of a stat", 81: "split damage",
    124: "ranged attack power", 137: "percent of a stat",
    139: "force a reaction", 177: "charm", 236: "ride a vehicle", 261: "phase",
}  # fmt: skip
_SEPARATE_TICKS = {3, 8, 20, 21, 23, 24, 53, 64, 162, 226, 227}
"""Each caster has its own copy of a spell with one of these, unless it is for an area."""
_BREAKABLE_CONTROL = {5, 7, 12, 26, 56}
_ENDS_ON = {
    0x1: "spell_hit", 0x2: "damage", 0x4: "cast", 0x8: "move", 0x1000: "swing", 0x2000: "cast",
    0x1000000: "direct_damage",
}  # fmt: skip
# Each occasion's flag when the bearer deals it. The next bit up is for taking it.
_OCCASIONS = {
    0x4: "swing", 0x10: "melee_spell", 0x40: "ranged_spell", 0x100: "ranged_spell",
    0x400: "helpful_spell", 0x1000: "harmful_spell", 0x4000: "helpful_spell",
    0x10000: "harmful_spell", 0x40000: "tick",
}  # fmt: skip
_KILLED, _KILL, _ANY_DAMAGE_TAKEN, _DEATH = 0x1, 0x2, 0x100000, 0x1000000
_HURTING = ["swing", "melee_spell", "ranged_spell", "harmful_spell", "tick"]
_SHAPESHIFT, _INVISIBILITY = 36, 18
_STANCES = (13, 17, 18, 19, 22, 28, 30, 31)
"""The forms in which the spells of no form can still be cast."""
_FORM_BONUSES = {
    1: (3025,), 2: (34123,), 3: (5419,), 5: (1178, 21178), 8: (9635, 21178), 16: (67116,),
    17: (21156,), 18: (7376,), 19: (7381,), 22: (54817, 54879), 28: (49868, 71167),
    31: (24905, 69366),
}  # fmt: skip
"""The passive spells that the server gives with each form."""
_LOSS_OF_CONTROL = [
    "snare", "root", "fear", "stun", "sleep", "charm", "sap", "horror", "polymorph", "disorient",
    "freeze", "turn", "aura_5", "aura_7", "aura_12", "aura_26", "aura_33",
]  # fmt: skip
_MASK_BITS = {0: 26, 1: 56, 2: 5, 6: 33, 7: 67, 9: 7, 10: 12}
_SINGLE_STACK, _IGNORES_EVADE = 0x400000, 0x800


def aura_of(spell: Reading, harmful: bool) -> tuple[Table, dict[str, str]]:
    """Return a spell's aura, and for each effect that is not modelled the words that say so."""
    own = [each for each in spell.effects if each.kind in effects.AURA_EFFECTS]
    if not own:
        return {}, {}
    parts = {each.key: _part(spell, each) for each in own}
    lost = {key: part.pop("unmodelled") for key, part in parts.items() if "unmodelled" in part}
    record, duration_ms = spell.record, spell.duration_ms
    interrupt_flags = record.flags("aurainterruptflags")
    ends_on = {name for bit, name in _ENDS_ON.items() if interrupt_flags & bit}
    ends_on.update(["cast"] if any(each.aura == _INVISIBILITY for each in own) else [])
    stacks = min(max(record.integer("cumulativeaura"), 0), 10_000)
    aura = given(
        name=record.name,
        duration_ms=0 if duration_ms == PERMANENT else duration_ms or TICK_MS,
        harmful=harmful,
        school=next(iter(spell.schools), None),
        max_stacks=stacks > 1 and stacks,
        casters=_casters(spell, own),
        first_tick_at_once=spell.has(attributes.TICKS_AT_ONCE),
        ends_on=sorted(ends_on),
        outlasts=_outlasts(spell),
        purges=spell.has(attributes.IMMUNITY_PURGES),
        one_bearer=spell.has(attributes.ONE_BEARER),
        **rivals.groups(spell),
    )
    if spell.has(attributes.NEVER_RESTARTS) and not stacks:
        aura["restarts"] = False
    aura |= {"tags": spell_tags(spell), **_proc(spell, own, parts), **_form(spell, own)}
    return aura | {"parts": parts}, lost


def spell_tags(spell: Reading) -> list[str]:
    """Return the tags for a spell's own mechanic and dispel type."""
    mechanic, dispel = spell.record.integer("mechanic"), spell.record.integer("dispeltype")
    return [
        *([mechanic_tag(mechanic)] if mechanic else []),
        *([dispel_tag(dispel)] if dispel else []),
    ]


def effect_tags(effect: EffectRecord) -> list[str]:
    """Return the tags for an effect's type, mechanic and aura type."""
    found = [f"effect_{abs(effect.kind)}"]
    if mechanic := effect.integer("effectmechanic"):
        found.append(mechanic_tag(mechanic))
    if effect.aura and effect.kind in effects.AURA_EFFECTS:
        found.append(f"aura_{abs(effect.aura)}")
    return found


def _part(spell: Reading, effect: EffectRecord) -> Table:
    part: Table = {"tags": effect_tags(effect)}
    if effect.aura == _SHAPESHIFT:
        part["tags"].append(f"form_{abs(effect.misc)}")
        part["tags"] += [] if effect.misc in _STANCES else ["shapeshifted"]
    elif convert := _CONVERTERS.get(effect.aura):
        part |= convert(spell, effect)
    elif effect.aura and effect.aura not in _ONLY_SHOWN | _HEIGHT_AND_WATER:
        name = f" ({_NAMES[effect.aura]})" if effect.aura in _NAMES else ""
        part["unmodelled"] = spell.lose(f"aura type {effect.aura}{name}", effect)
    return part


def _casters(spell: Reading, own: list[EffectRecord]) -> str:
    if spell.custom & _SINGLE_STACK:
        return "share"
    ticks = any(e.aura in _SEPARATE_TICKS and aims.AREAS.isdisjoint(e.targets) for e in own)
    apart = spell.has(attributes.CHANNELLED) or spell.has(attributes.COPY_FOR_EACH_CASTER)
    return "separate" if ticks or apart else "replace"


def _outlasts(spell: Reading) -> list[str]:
    death = spell.has(attributes.PASSIVE) or spell.has(attributes.OUTLASTS_DEATH)
    evade = spell.has(attributes.OUTLASTS_EVADE) or spell.custom & _IGNORES_EVADE
    return [name for name, outlasts in (("death", death), ("evade", evade)) if outlasts]


def _proc(spell: Reading, own: list[EffectRecord], parts: Table) -> Table:
    """Return the keys for what sets an aura off, or wears it out."""
    record = spell.record
    flags, chance_pct = record.flags("proctypemask"), record.integer("procchance")
    charges, cooldown_ms = record.integer("proccharges"), 0
    for row in spell.rows("spell_proc", spellid=record.id):
        flags, chance_pct = row.integer("procflags") or flags, row.integer("chance") or chance_pct
        charges, cooldown_ms = row.integer("charges") or charges, row.integer("cooldown")
    if flags and not spell.procs_work:
        words = "spell_proc has no rows, so the server never sets off this aura or any other"
        spell.note("warning", "no_procs", words)
        flags = 0
    acts = any("proc_trigger" in part or "proc_damage" in part for part in parts.values())
    if not acts and any(each.aura in _BREAKABLE_CONTROL for each in own):
        return given(ends_after_damage_pct=flags and 10)
    if not acts and charges <= 0:
        return {}
    dealing = [name for bit, name in _OCCASIONS.items() if flags & bit] + ["kill"] * bool(
        flags & _KILL
    )
    taking = [name for bit, name in _OCCASIONS.items() if flags & bit << 1]
    taking += _HURTING if flags & _ANY_DAMAGE_TAKEN else []
    taking += ["kill"] if flags & (_KILLED | _DEATH) else []
    proc = given(
        dealing=list(dict.fromkeys(dealing)),
        taking=list(dict.fromkeys(taking)),
        charges=max(charges, 0),
        cooldown_ms=within_a_run(cooldown_ms),
    )
    return {"proc": proc | {"chance_pct": min(max(chance_pct, 0), 100)}}


def _form(spell: Reading, own: list[EffectRecord]) -> Table:
    forms = [each.misc for each in own if each.aura == _SHAPESHIFT]
    if not forms:
        return {}
    bonuses = [each for each in _FORM_BONUSES.get(forms[0], ()) if spell.other(each)]
    keys = [spell.aura(each) for each in bonuses]
    triggers = {spell_key(each): {"spell": spell_key(each), "by": "target"} for each in bonuses}
    return given(group="form", start_triggers=triggers, end_removes=keys)


def _every(effect: EffectRecord) -> Table:
    period_ms = effect.integer("effectauraperiod")
    return {"tick_ms": within_a_run(period_ms) if period_ms > 0 else 1000}


def _ticking(key: str, factor_key: str = "", scales: bool = True) -> Converter:
    def convert(spell: Reading, effect: EffectRecord) -> Table:
        if key.startswith("mana") and effect.misc not in (0, -1):
            return {"unmodelled": spell.lose(f"power type {effect.misc}", effect)}
        amount = max(effect.amount, 0) if key.endswith("_pct") else effect.roll()
        keys = {key: amount, **_every(effect), **spell.growth(effect, key, scales)}
        if factor_key:
            keys[factor_key] = max(effect.real("effectmultiplevalue"), Decimal(0))
        return keys

    return convert


def _periodic_trigger(spell: Reading, effect: EffectRecord) -> Table:
    key, triggered = spell.spell(effect.trigger, effect), spell.other(effect.trigger)
    if key is None or triggered is None:
        return {}
    by = "caster" if aims.needs_original_caster(spell, effect, triggered) else "target"
    return {"trigger": {"spell": key, "by": by, **_with_value(effect)}, **_every(effect)}


def _proc_trigger(spell: Reading, effect: EffectRecord) -> Table:
    key = spell.spell(effect.trigger, effect)
    return {} if key is None else {"proc_trigger": {"spell": key, **_with_value(effect)}}


def _with_value(effect: EffectRecord) -> Table:
    return {"amount": effect.amount} if effect.aura in (227, 231) else {}


def _amount(
    *keys: str, sign: int = 1, least: int = -100, most: int = 10_000, by_school: bool = False
) -> Converter:
    """Return a converter for an aura whose amount goes under these keys, within their bounds."""

    def convert(spell: Reading, effect: EffectRecord) -> Table:
        if not keys[0].endswith("_pct"):
            part = {keys[0]: effect.amount, **spell.growth(effect, keys[0], scales=False)}
        else:
            part = dict.fromkeys(keys, min(max(sign * effect.amount, least), most))
            if len(keys) == 1 and keys[0] in AMOUNT_KEYS:
                part |= spell.growth(effect, keys[0], scales=False)
        if by_school:
            return part | _schools(effect) if schools_in(effect.misc) else {}
        return part

    return convert


def _schools(effect: EffectRecord) -> Table:
    schools = schools_in(effect.misc)
    return {} if len(schools) == len(tags.SCHOOLS) else {"schools": schools}


def _haste(*keys: str) -> Converter:
    return _amount(*keys, least=-10_000)


def _chance(key: str, sign: int = 1, least: int = -100, by_school: bool = False) -> Converter:
    return _amount(key, sign=sign, least=least, most=100, by_school=by_school)


def _healing_taken(spell: Reading, effect: EffectRecord) -> Table:
    return _amount("healing_taken_pct")(spell, effect) | {"strongest_only": True}


def _speed(spell: Reading, effect: EffectRecord) -> Table:
    return _amount("speed_pct", most=1000)(spell, effect) | given(strongest_only=effect.aura != 129)


def _more_health(spell: Reading, effect: EffectRecord) -> Table:
    return _amount("max_health")(spell, effect) | given(gives_health=effect.aura != 230)


def _rolled(key: str) -> Converter:
    return lambda spell, effect: {key: effect.roll(), **spell.growth(effect, key)}


def _absorb(spell: Reading, effect: EffectRecord) -> Table:
    return _rolled("absorb")(spell, effect) | _schools(effect) if schools_in(effect.misc) else {}


def _stat(spell: Reading, effect: EffectRecord) -> Table:
    """Creatures have no stats. A player's count for what they give a warrior."""
    amount = effect.amount
    worth: list[Table] = [
        {"attack_power": 2 * amount},
        {"defence": 2 * amount, "schools": ["physical"]},
        {"max_health": 10 * amount},
    ]
    part: Table = {"players_only": True}
    for stat, keys in enumerate(worth):
        part |= keys if effect.misc in (stat, -1) else {}
    if effect.misc not in range(len(worth)):
        part["unmodelled"] = spell.lose("a player's intellect or spirit", effect)
    return part


def _immunity_mask(spell: Reading, effect: EffectRecord) -> Table:
    """Some values of this mask are codes for a set of immunities, and the rest are bits."""
    code, amount = effect.misc, effect.amount
    if code == 27:
        names = ["silence", "aura_27"]
    elif code in (1614, 1694):
        names = ["effect_114", "aura_11"]
    elif code in (679, 1557, 1630) or (code in (96, 1615) and amount):
        names = _LOSS_OF_CONTROL
    elif code in (477, 1733) and not amount:
        names = [*_LOSS_OF_CONTROL, "effect_98", "effect_144"]
    else:
        names = [f"aura_{aura}" for bit, aura in _MASK_BITS.items() if code >> bit & 1]
    return {"immune_to": names}


def _immune(names: Callable[[int], list[str]]) -> Converter:
    return lambda spell, effect: {"immune_to": names(effect.misc)}


def _switch(*keys: str) -> Converter:
    return lambda spell, effect: dict.fromkeys(keys, True)


_CONVERTERS: dict[int, Converter] = {
    3: _ticking("damage"),
    5: _switch("confuses"),
    7: _switch("fears"),
    8: _ticking("heal"),
    10: _amount("threat_pct", by_school=True),
    11: _switch("taunts"),
    12: _switch("stuns"),
    13: _amount("damage_done", by_school=True),
    14: _amount("damage_taken", by_school=True),
    15: _rolled("thorns"),
    20: _ticking("heal_max_pct", scales=False),
    21: _ticking("mana_gain_pct", scales=False),
    24: _ticking("mana_gain", scales=False),
    25: _switch("pacifies"),
    26: _switch("freezes"),
    27: _switch("silences"),
    28: _chance("reflect_pct", least=0),
    29: _stat,
    37: _immune(lambda kind: [f"effect_{abs(kind)}"]),
    38: _immune(lambda kind: [f"aura_{abs(kind)}"]),
    39: _immune(lambda mask: [*schools_in(mask)]),
    40: _immune(lambda mask: [f"{school}_damage" for school in schools_in(mask)]),
    41: _immune(lambda kind: [dispel_tag(kind)]),
    43: _rolled("proc_damage"),
    53: _ticking("damage", "leech_factor"),
    54: _chance("miss_pct", sign=-1),
    55: _chance("spell_miss_pct", sign=-1),
    60: _switch("pacifies", "silences"),
    64: _ticking("mana_drain", "leech_factor"),
    69: _absorb,
    72: _amount("cost_pct", by_school=True),
    74: _chance("reflect_pct", least=0, by_school=True),
    77: _immune(lambda kind: [mechanic_tag(kind)]),
    79: _amount("damage_done_pct", by_school=True),
    87: _amount("damage_taken_pct", by_school=True),
    89: _ticking("damage_max_pct", scales=False),
    99: _amount("attack_power"),
    115: _amount("healing_taken"),
    118: _healing_taken,
    133: _amount("max_health_pct"),
    135: _amount("healing_done"),
    136: _amount("healing_done_pct"),
    147: _immunity_mask,
    162: _ticking("mana_drain", "burn_factor", scales=False),
    **dict.fromkeys((9, 138, 192, 217), _haste("swing_haste_pct")),
    **dict.fromkeys((22, 83, 143), _amount("defence", by_school=True)),
    **dict.fromkeys((23, 48, 227), _periodic_trigger),
    **dict.fromkeys((31, 33, 129, 171), _speed),
    **dict.fromkeys((34, 230, 250), _more_health),
    **dict.fromkeys((42, 231), _proc_trigger),
    **dict.fromkeys((47, 49), _chance("avoid_pct")),
    **dict.fromkeys((52, 57, 290), _chance("crit_pct")),
    **dict.fromkeys((65, 216), _haste("cast_haste_pct")),
    **dict.fromkeys((101, 142), _amount("defence_pct", by_school=True)),
    **dict.fromkeys((179, 187, 197), _chance("crit_taken_pct")),
    **dict.fromkeys((193, 252), _haste("swing_haste_pct", "cast_haste_pct")),
}
