"""A whole spell as content: its timing, cost and needs, its effects, and its linked spells."""

from __future__ import annotations

from decimal import Decimal

from drypull_core.azerothcore.spells import aims, auras, effects
from drypull_core.azerothcore.spells import reading as attributes
from drypull_core.azerothcore.spells.reading import (
    PERMANENT,
    EffectRecord,
    Reading,
    given,
    spell_key,
    within_a_run,
)
from drypull_core.support import limits
from drypull_core.support.keys import Table

CREATURE_TYPES = (
    "beast", "dragonkin", "demon", "elemental", "giant", "undead", "humanoid", "critter",
    "mechanical", "unspecified", "totem", "companion", "gas_cloud",
)  # fmt: skip
"""By the server's number, from 1."""

_ATTACK_CLASSES = {1: "magic", 2: "melee", 3: "ranged"}
_PREVENTED_BY = {1: "silence", 2: "pacify"}
_MANA, _HEALTH = 0, -2
_SELF_RANGE, _RANGE_KINDS = 1, {1: "melee", 2: "ranged"}
_DEAD_TARGETS = 0x8600
_CHARGE_SPEED_YARDS = 42
# InterruptFlags, and ChannelInterruptFlags.
_PUSHBACK, _INTERRUPTIBLE, _ABORTS_ON_DAMAGE = 0x2, 0x8, 0x10
_CHANNEL_ENDS_ON_DAMAGE, _CHANNEL_PUSHBACK = 0x2, 0x4000
# spell_custom_attr.
_SHARES_DAMAGE, _NO_CAST_THREAT, _TARGET_FACES_CASTER, _FROM_BEHIND = 0x8, 0x10, 0x10000, 0x20000
_IGNORES_ARMOR = 0x8000
_FIRST_HARMFUL, _FIRST_HELPFUL = 0x1000, 0x2000000

_WEAPON_EFFECTS = {17, 31, 58, 121}
_DAMAGE_EFFECTS = {2, 7, 9, *_WEAPON_EFFECTS}
_NO_THREAT_EFFECTS = {8, 9, 24, 30, 62, 67, 75, 136, 137}
_HARMFUL_AURAS = {7, 26, 27, 53, 60, 68, 89, 95}
_HARMFUL_WHEN_NEGATIVE = {13, 29, 30, 49, 79, 118, 135}
_HEALTH_STATES = {2: [0, 19], 13: [0, 34], 23: [76, 100]}
_TAG_STATES = {4: ["freeze", "aura_26"], 17: ["enrage"], 18: ["bleed"]}
_ON_CAST, _ON_HIT, _WITH_AURA = 0, 1, 2


def convert(spell: Reading) -> tuple[Table, Table]:
    """Return the keys of a spell and of its aura, which has none if there is no aura."""
    record, target = spell.record, aims.spell_target(spell)
    helpful = not any(_is_harmful(spell, each) for each in spell.effects)
    school, *other_schools = spell.schools or ["physical"]
    aura, lost = auras.aura_of(spell, not helpful)
    keys: Table = given(name=record.name) | {"id": record.id, "school": school, "target": target}
    keys["attack_class"] = _ATTACK_CLASSES.get(record.integer("defensetype"), "none")
    keys |= given(
        other_schools=other_schools,
        helpful=helpful and not any(each.kind == 38 for each in spell.effects),
        spell_tags=auras.spell_tags(spell),
        hits_dead=spell.has(attributes.ON_DEAD) or bool(record.flags("targets") & _DEAD_TARGETS),
        shares_damage=bool(spell.custom & _SHARES_DAMAGE),
        ignores_armor=bool(spell.custom & _IGNORES_ARMOR),
        caster_needs=_caster_needs(spell),
        target_needs=_target_needs(spell),
    )
    keys |= _range(spell, helpful) | _timing(spell) | _cooldowns(spell) | _cost(spell)
    keys |= _bonuses(spell, keys.get("cast_ms", 0))
    keys |= _obstacles(spell, "channel_ms" in keys)
    cast_threat, threat_factor = _threat(spell)
    keys |= given(cast_threat=cast_threat)
    keys["effects"] = {
        each.key: _effect(spell, each, target, threat_factor) | given(unmodelled=lost.get(each.key))
        for each in spell.effects
    } or {"none": {"to": "nobody"}}
    _add_links(spell, keys["effects"], aura)
    _add_scripts(spell, keys["effects"])
    return keys, aura


def _effect(spell: Reading, effect: EffectRecord, target: str, threat_factor: Decimal) -> Table:
    keys: Table = {"number": effect.number, "tags": auras.effect_tags(effect)}
    keys |= aims.reach(spell, effect, target) | effects.keys_for(spell, effect)
    if all(each.kind in _DAMAGE_EFFECTS for each in spell.effects):
        keys["tags"] += [f"{each}_damage" for each in spell.schools]
    if keys.get("lasts"):
        keys.pop("chain", None)
        keys.pop("objects", None)
    return keys if threat_factor == 1 else keys | {"threat_factor": threat_factor}


def _is_harmful(spell: Reading, effect: EffectRecord, nested: bool = False) -> bool:
    """Tell whether the server counts an effect against its target."""
    shift = effect.number - 1
    if spell.custom & _FIRST_HELPFUL << shift:
        return False
    if spell.custom & _FIRST_HARMFUL << shift or spell.has(attributes.IS_DEBUFF):
        return True
    if effect.kind in (10, 136, 137) or any(each.aura == 16 for each in spell.effects):
        return False
    if effect.kind in (2, 129) or aims.HOSTILE.intersection(effect.targets):
        return True
    if effect.kind in effects.AURA_EFFECTS and _is_harmful_aura(spell, effect):
        return True
    triggered = None if nested else spell.other(effect.trigger)
    if triggered is None or effect.aura not in (0, 23, 227):
        return False
    # What an aura casts at enemies is no harm to its bearer.
    felt = (e for e in triggered.effects if not (effect.aura and aims.HOSTILE & set(e.targets)))
    return any(_is_harmful(triggered, each, nested=True) for each in felt)


def _is_harmful_aura(spell: Reading, effect: EffectRecord) -> bool:
    on_caster = effect.targets[0] == 1
    return effect.aura in _HARMFUL_AURAS or {
        3: on_caster,
        12: len(spell.effects) == 1,
        14: effect.amount > 0,
        33: not on_caster,
    }.get(effect.aura, effect.aura in _HARMFUL_WHEN_NEGATIVE and effect.amount < 0)


def _range(spell: Reading, helpful: bool) -> Table:
    index, side = spell.record.integer("rangeindex"), 2 if helpful else 1
    keys: Table = {"range_yards": spell.figure("spellrange_dbc", index, f"rangemax_{side}", 30)}
    entry = spell.records.get("spellrange_dbc", index)
    least_yards = max(entry.real(f"rangemin_{side}"), Decimal(0)) if entry else Decimal(0)
    kind = _RANGE_KINDS.get(entry.integer("flags")) if entry else None
    # A creature's short least range is measured as a bow's is.
    kind = "unlimited" if index == _SELF_RANGE else "ranged" if 0 < least_yards <= 6 else kind
    keys |= given(min_range_yards=least_yards, range_kind=kind)
    return keys | ({"needs_sight": False} if spell.has(attributes.IGNORES_SIGHT) else {})


def _timing(spell: Reading) -> Table:
    record = spell.record
    index, repeats = record.integer("castingtimeindex"), spell.has(attributes.AUTO_REPEAT)
    cast_ms = int(spell.figure("spellcasttimes_dbc", index, "base", 0))
    if index and spell.has(attributes.USES_RANGED_SLOT) and not repeats:
        cast_ms += 500
    channel_ms = 0
    if spell.has(attributes.CHANNELLED):
        channel_ms = limits.RUN_MS if spell.duration_ms == PERMANENT else spell.duration_ms
    speed_yards = max(record.real("speed"), Decimal(0))
    if not record.integer("spellclassset") and any(
        e.kind in effects.CHARGES for e in spell.effects
    ):
        speed_yards = speed_yards or Decimal(_CHARGE_SPEED_YARDS)
    keeps_swing = spell.has(attributes.KEEPS_SWING) or (
        cast_ms <= 0 and spell.has(attributes.INSTANT_KEEPS_SWING)
    )
    keys = given(
        cast_ms=within_a_run(cast_ms),
        channel_ms=channel_ms,
        channel_holds_auras=bool(channel_ms),
        missile_speed_yards=not channel_ms and speed_yards,
        repeat_ms=repeats and 2000,
        next_swing=spell.has(attributes.ON_NEXT_SWING),
        resets_swing=bool(record.flags("interruptflags") & _INTERRUPTIBLE) and not keeps_swing,
    )
    if channel_ms:
        periods = (each.integer("effectauraperiod") for each in spell.effects)
        keys["tick_ms"] = within_a_run(next((ms for ms in periods if ms > 0), channel_ms))
        keys |= {"rooted": False} if spell.has(attributes.ACTS_WHILE_CHANNELLING) else {}
    return keys


def _cooldowns(spell: Reading) -> Table:
    record, category = spell.record, spell.record.integer("category")
    own_ms, shared_ms = record.integer("recoverytime"), record.integer("categoryrecoverytime")
    for row in spell.rows("spell_cooldown_overrides", id=record.id):
        own_ms, shared_ms = row.integer("recoverytime"), row.integer("categoryrecoverytime")
    keys = given(cooldown_ms=within_a_run(own_ms))
    if category and shared_ms > 0:
        keys |= {
            "cooldown_group": f"category_{category}",
            "group_cooldown_ms": within_a_run(shared_ms),
        }
    gcd_ms = within_a_run(record.integer("startrecoverytime"))
    return keys | ({"gcd_ms": gcd_ms} if gcd_ms else {"gcd": False})


def _cost(spell: Reading) -> Table:
    record, power = spell.record, spell.record.integer("powertype")
    keys = given(mana=max(record.integer("manacost"), 0))
    if power in (_MANA, _HEALTH):
        keys |= given(mana_pct=max(record.integer("manacostpct"), 0))
    if keys and power != _MANA:
        keys["paid_in"] = "health" if power == _HEALTH else "other"
    return keys


def _bonuses(spell: Reading, cast_ms: int) -> Table:
    """Return how much a spell gains from flat bonuses. A weapon's blow gains them in full."""
    direct = [each for each in spell.effects if each.kind in (2, 9, 10)]
    if not direct:
        return {}
    done = max(direct[0].real("effectbonusmultiplier"), Decimal(0))
    counted_ms = min(max(cast_ms, 1500), 7000)
    spread = 2 if any(aims.AREAS.intersection(each.targets) for each in spell.effects) else 1
    spread *= 2 if any(each.kind == 9 for each in direct) else 1
    taken = round(Decimal(counted_ms) / 3500 / spread, 4)
    keys = {"bonus_done_factor": done, "bonus_taken_factor": taken}
    # A creature's instant spell gains them in full.
    return keys if cast_ms else keys | {"npc_bonus_taken_factor": Decimal(1)}


def _obstacles(spell: Reading, channelled: bool) -> Table:
    """Return the keys for what stops a spell, and what it goes through."""
    record, free = spell.record, spell.has(attributes.NOT_AN_ATTACK)
    prevented_by = (
        "nothing" if free else _PREVENTED_BY.get(record.integer("preventiontype"), "nothing")
    )
    flags = record.flags("channelinterruptflags" if channelled else "interruptflags")
    states = {
        "dead": spell.has(attributes.WHILE_DEAD) or spell.has(attributes.PASSIVE),
        "stunned": free or spell.has(attributes.WHILE_STUNNED),
        "feared": free or spell.has(attributes.WHILE_FLEEING),
        "confused": free or spell.has(attributes.WHILE_CONFUSED),
    }
    keys = given(
        usable_while=[state for state, allowed in states.items() if allowed],
        damage_aborts=bool(flags & (_CHANNEL_ENDS_ON_DAMAGE if channelled else _ABORTS_ON_DAMAGE)),
    )
    if spell.has(attributes.NO_IMMUNITIES):
        keys["ignores_immunity"] = "all"
    elif spell.has(attributes.NO_SCHOOL_IMMUNITIES):
        keys["ignores_immunity"] = "schools"
    usually_true = {
        "usable_in_combat": not spell.has(attributes.ONLY_OUT_OF_COMBAT),
        "interruptible": flags & _INTERRUPTIBLE and prevented_by == "silence",
        "pushback": flags & (_CHANNEL_PUSHBACK if channelled else _PUSHBACK),
        "provokes": not (spell.has(attributes.NO_THREAT) or spell.has(attributes.NO_INITIAL_AGGRO)),
    }
    keys |= {key: False for key, holds in usually_true.items() if not holds}
    return keys | {"prevented_by": prevented_by}


def _threat(spell: Reading) -> tuple[int, Decimal]:
    """Return the threat of the cast itself, and for each point of damage."""
    if spell.has(attributes.NO_THREAT):
        return 0, Decimal(0)
    for row in spell.rows("spell_threat", entry=spell.record.id):
        factor = min(max(row.real("pctmod", 1), 0), 10_000)
        return row.integer("flatmod"), round(Decimal(factor), 4).normalize() + 0
    quiet = any(each.kind in _NO_THREAT_EFFECTS for each in spell.effects)
    return 0 if quiet or spell.custom & _NO_CAST_THREAT else spell.record.integer(
        "spelllevel"
    ), Decimal(1)


def _needs(spell: Reading, whose: str) -> Table:
    """Return what the record asks of the `caster` or the `target`: auras, and aura states."""
    record = spell.record
    needs = given(
        aura=spell.aura(record.integer(f"{whose}auraspell")),
        no_aura=spell.aura(record.integer(f"exclude{whose}auraspell")),
    )
    if state := record.integer(f"{whose}aurastate"):
        if state in _HEALTH_STATES:
            needs["health_pct"] = _HEALTH_STATES[state]
        else:
            needs["tags"] = _TAG_STATES.get(state, [f"state_{abs(state)}"])
        if state not in _HEALTH_STATES and state not in _TAG_STATES:
            spell.lose(f"the {whose}'s aura state {state}, without which it fails,")
    return needs | given(no_tags=_TAG_STATES.get(record.integer(f"exclude{whose}aurastate")))


def _caster_needs(spell: Reading) -> Table:
    needs, forms = _needs(spell, "caster"), _forms(spell, "shapeshiftmask")
    if forms and not spell.has(attributes.IN_ANY_FORM):
        needs.setdefault("tags", forms)
    if spell.has(attributes.ONLY_STEALTHED):
        needs.setdefault("tags", ["aura_16"])
    barred = [*needs.get("no_tags", ()), *_forms(spell, "shapeshiftexclude")]
    if spell.has(attributes.NOT_SHAPESHIFTED) and not forms:
        barred.append("shapeshifted")
    if spell.record.integer("requiresspellfocus"):
        spell.lose("needing a spell focus nearby")
    return needs | given(no_tags=barred)


def _forms(spell: Reading, column: str) -> list[str]:
    return [f"form_{bit + 1}" for bit in range(32) if spell.record.flags(column) >> bit & 1]


def _target_needs(spell: Reading) -> Table:
    types = spell.record.flags("targetcreaturetype")
    facings = {_TARGET_FACES_CASTER: "caster", _FROM_BEHIND: "away"}
    needs = _needs(spell, "target") | given(
        creature_types=[name for bit, name in enumerate(CREATURE_TYPES) if types >> bit & 1],
        not_caster=spell.has(attributes.NOT_ON_CASTER),
        out_of_combat=spell.has(attributes.ONLY_PEACEFUL_TARGETS),
        facing=next((name for bit, name in facings.items() if spell.custom & bit), None),
        npc=spell.has(attributes.NOT_ON_PLAYERS),
    )
    return needs | ({"npc": False} if spell.has(attributes.ONLY_ON_PLAYERS) else {})


def _add_links(spell: Reading, listed: Table, aura: Table) -> None:
    """Add what `spell_linked_spell` has the spell do. A negative id is an aura's end or removal."""
    for sign in (1, -1):
        for row in spell.rows("spell_linked_spell", spell_trigger=sign * spell.record.id):
            linked, kind = row.integer("spell_effect"), row.integer("type")
            if spell.spell(abs(linked)) is None:
                continue
            if sign > 0 and kind in (_ON_CAST, _ON_HIT):
                name = f"linked_{kind}_{linked}".replace("-", "off_")
                listed[name] = _linked_effect(spell, linked, kind)
            elif aura and (sign, kind) in ((1, _WITH_AURA), (-1, _ON_CAST)):
                _link_aura(spell, aura, linked, at_end=sign < 0)


def _linked_effect(spell: Reading, linked: int, kind: int) -> Table:
    if linked < 0:
        on_hit = {"to": "hit", "remove_aura": spell.aura(-linked)}
        return on_hit if kind == _ON_HIT else {"to": "nobody", "caster_loses": spell.aura(-linked)}
    if kind == _ON_HIT:
        return {"to": "hit", "trigger": {"spell": spell_key(linked), "by": "target"}}
    return {"to": "nobody", "trigger": {"spell": spell_key(linked), "once": True}}


def _link_aura(spell: Reading, aura: Table, linked: int, at_end: bool) -> None:
    key = spell_key(abs(linked))
    if at_end and linked > 0:
        aura.setdefault("end_triggers", {})[key] = {"spell": key, "by": "target"}
    elif at_end:
        aura.setdefault("end_removes", []).append(spell.aura(-linked))
    elif linked > 0:
        aura.setdefault("brings", []).append(spell.aura(linked))
    else:
        aura.setdefault("immune_to", []).append(key)


def _add_scripts(spell: Reading, listed: Table) -> None:
    """A negative id in `spell_script_names` stands for every rank of a spell."""
    spell_id = spell.record.id
    rows = [
        row for n in (spell_id, -spell_id) for row in spell.rows("spell_script_names", spell_id=n)
    ]
    for number, row in enumerate(rows, 1):
        words = spell.lose(f"its C++ script {row.text('scriptname')[:64]}")
        listed[f"script_{number}"] = {"to": "nobody", "unmodelled": words}
