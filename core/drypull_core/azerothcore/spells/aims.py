"""The server's implicit targets: what a spell is cast on, and whom each effect then reaches."""

from __future__ import annotations

from decimal import Decimal

from drypull_core.azerothcore.spells import reading as attributes
from drypull_core.azerothcore.spells.reading import EffectRecord, Reading, given
from drypull_core.support import limits
from drypull_core.support.keys import Table

_SINGLES = {
    1: "caster", 5: "pet", 27: "owner", 77: "channel_target", 92: "summoner",
    **dict.fromkeys((6, 21, 23, 25, 26, 35, 45, 57, 90), "target"),
}  # fmt: skip
# Whom each takes. `any` is narrowed by conditions, and `object` stands for game objects.
_NEAREST = {2: "enemy", 3: "friend", 4: "party", 38: "any", 40: "object", 58: "party"}
_AROUND_CASTER = {
    7: "any", 15: "enemy", 20: "party", 30: "friend", 33: "party", 51: "object", 56: "party",
}  # fmt: skip
_AROUND_PLACE = {
    8: "any", 16: "enemy", 31: "friend", 34: "party", 37: "party", 52: "object", 61: "party",
}  # fmt: skip
_CONES = {
    24: "enemy", 54: "enemy", 59: "friend", 60: "any", 93: "enemy", 104: "enemy", 108: "object",
}  # fmt: skip
_SIDE_OF_TARGET = {6: "enemy", 53: "enemy", 21: "friend", 35: "party", 45: "friend", 57: "party"}

# Places: where each is measured from, and its direction in degrees to the left.
_COMPASS = (0, 180, -90, 90, -45, -135, 135, 45)
_AT = {
    9: "home", 18: "caster", 36: "caster", 39: "caster", 46: "nearest", 53: "target",
    63: "target", 76: "channel_target", 106: "caster",
}  # fmt: skip
_OFFSETS = {
    32: ("caster", 45),
    55: ("caster", 0),
    **{
        n: ("caster", way)
        for n, way in zip((47, 48, 49, 50, 41, 42, 43, 44), _COMPASS, strict=True)
    },
    **{64 + n: ("target", way) for n, way in enumerate(_COMPASS)},
    **{78 + n: ("place", way) for n, way in enumerate(_COMPASS)},
}
_ON_A_CIRCLE = {73: "caster", 75: "target", 91: "place"}
_SCATTERED = {72: "caster", 74: "target", 86: "place"}
_FROM_DATABASE = 17
_KEEP_PLACE = (28, 29, 87, 88, 89)
_NOTHING = (0, 22)
_SUMMONERS_SIDE, _TOTEM_CORNERS = 32, (41, 42, 43, 44)
_CHAIN_HEAL = 45

_SETS_PLACE = {*_AT, *_OFFSETS, *_ON_A_CIRCLE, *_SCATTERED, _FROM_DATABASE, *_KEEP_PLACE}
_NEEDS_PLACE = {8, 16, 31, 34, 52, *_KEEP_PLACE, *range(78, 87), 91}
_NEEDS_ANY_ACTOR = {23, 25, 26, 61, 63, 90, 95, *range(64, 72), 74, 75}
_TAKES_ACTORS = {*_SINGLES, *_NEAREST, *_AROUND_CASTER, *_AROUND_PLACE, *_CONES}
_KNOWN = {*_TAKES_ACTORS, *_SETS_PLACE, *_NOTHING}
BY_ENTRY = {7, 8, 38, 40, 46, 60}
HOSTILE = {2, 6, 15, 16, 24, 28, 53, 54, 104}
AREAS = {*_AROUND_CASTER, *_AROUND_PLACE, *_CONES}

# Effects by what they act on when their targets do not say. All others act on an actor.
_ON_A_PLACE = {27, 28, 50, 56, 72, 76, 81, 104, 105, 106, 107, 109, 135, 149}
_ON_NOTHING = {
    3, 4, 12, 13, 14, 15, 20, 21, 22, 23, 25, 26, 30, 32, 34, 37, 39, 42, 46, 47, 48, 49, 51, 52,
    53, 54, 60, 61, 64, 74, 77, 78, 79, 84, 85, 93, 94, 97, 99, 101, 110, 118, 122, 127, 131, 134,
    148, 151, 152, 155, 156, 158,
}  # fmt: skip
# The `Targets` column.
_FLAGS = {0x80: "enemy", 0x100: "friend", 0xC: "friend", 0xCE02: "any", 0x40: "ground"}
_MELEE, _RANGED = 2, 3
_CONE_BEHIND = 0x2
_BODY_YARDS = Decimal("1.5")


def spell_target(spell: Reading) -> str:
    """Return what a spell has to be given to aim at, as its `target` key."""
    wanted = {name for mask, name in _FLAGS.items() if spell.record.flags("targets") & mask}
    has_place = False
    for effect in spell.effects:
        for number in effect.targets:
            if side := _SIDE_OF_TARGET.get(number):
                wanted.add("enemy" if side == "enemy" else "friend")
            elif number in _NEEDS_ANY_ACTOR:
                wanted.add("any")
            elif number in _NEEDS_PLACE and not has_place:
                wanted.add("ground")
            has_place = has_place or number in _SETS_PLACE
        unaimed = effect.kind not in _ON_NOTHING and _has_range(spell)
        if unaimed and effect.kind in _ON_A_PLACE and not has_place:
            wanted.add("ground")
        elif unaimed and effect.kind not in _ON_A_PLACE and not takes_actors(effect):
            wanted.add("any")
    if {"enemy", "friend"} <= wanted:
        return "any"
    return next((each for each in ("enemy", "friend", "any", "ground") if each in wanted), "self")


def takes_actors(effect: EffectRecord) -> bool:
    """Tell whether an effect's targets name any actors."""
    return not _TAKES_ACTORS.isdisjoint(effect.targets)


def needs_original_caster(spell: Reading, effect: EffectRecord, triggered: Reading) -> bool:
    """Tell whether a triggered spell is cast at each target, rather than by it or just once."""
    if spell_target(triggered) in ("enemy", "friend", "any"):
        return True
    others = [number for each in triggered.effects for number in each.targets]
    if BY_ENTRY.intersection(effect.targets) and BY_ENTRY.intersection(others):
        return True
    outward = (takes_actors(each) and each.targets[0] not in (1, 18) for each in triggered.effects)
    return spell.has(attributes.CHANNELLED) and any(outward)


def reach(spell: Reading, effect: EffectRecord, target: str) -> Table:
    """Return the keys that say whom an effect reaches, and where. `target` is the spell's."""
    keys: Table = {}
    if effect.kind in _ON_NOTHING or effect.kind in _ON_A_PLACE:
        keys["to"] = "nobody"
    elif target in ("self", "ground"):
        keys["to"] = "caster"
    for number in effect.targets:
        if number in _TAKES_ACTORS:
            keys = given(spot=keys.get("spot")) | _actors(spell, effect, number)
        elif number not in _KNOWN:
            keys |= {"to": "nobody", "unmodelled": spell.lose(f"target {number}", effect)}
        elif spot := _spot(spell, effect, number, keys.get("spot")):
            keys["spot"] = spot
            if spot.get("origin") == "nearest":
                keys.setdefault("side", "any")
    return keys


def _has_range(spell: Reading) -> bool:
    index = spell.record.integer("rangeindex")
    return any(spell.figure("spellrange_dbc", index, f"rangemax_{n}", 30) for n in (1, 2))


def _side(name: str) -> Table:
    return {"objects": True} if name == "object" else {"side": name}


def _actors(spell: Reading, effect: EffectRecord, number: int) -> Table:
    if number in _NEAREST:
        return {"to": "nearest", **_side(_NEAREST[number]), **_chain(spell, effect, number)}
    if _SINGLES.get(number) == "target":
        chain = _chain(spell, effect, number)
        return chain and chain | {"side": _SIDE_OF_TARGET.get(number, "any")}
    if number in _SINGLES:
        return {"to": _SINGLES[number]}
    most = min(max(spell.record.integer("maxtargets"), 0), limits.ACTORS)
    area = {"radius_yards": spell.radius_yards(effect), **given(max_targets=most)}
    if number in _CONES:
        area |= {"shape": "cone", **given(behind=bool(spell.custom & _CONE_BEHIND))}
    elif number in _AROUND_CASTER:
        area["around"] = "caster"
    return {"area": area, **_side({**_CONES, **_AROUND_CASTER, **_AROUND_PLACE}[number])}


def _chain(spell: Reading, effect: EffectRecord, number: int) -> Table:
    targets = min(effect.integer("effectchaintargets"), limits.ACTORS)
    if targets <= 1:
        return {}
    attack_class, heals = spell.record.integer("defensetype"), number == _CHAIN_HEAL
    usual = {_MELEE: "5", _RANGED: "7.5"}.get(attack_class, "12.5" if heals else "10")
    rows = spell.rows("spell_jump_distance", id=spell.record.id)
    own = rows[0].real("jumpdistance") if rows else 0
    chain = {
        "targets": targets,
        "jump_yards": round(Decimal(own), 3) if 0 < own < limits.NUMBER else Decimal(usual),
        "factor": max(effect.real("effectchainamplitude"), Decimal(0)),
    }
    chain |= given(
        from_caster=spell.has(attributes.CHAINS_FROM_CASTER),
        pick=heals and "most_hurt",
        in_front=attack_class in (_MELEE, _RANGED) and not spell.has(attributes.BOUNCES_FAR),
    )
    return {"chain": chain}


def _spot(spell: Reading, effect: EffectRecord, number: int, earlier: Table | None) -> Table:
    """Return the `spot` for one target. One that moves the place adds to the effect's earlier."""
    if number in _AT:
        return {"origin": _AT[number]}
    if number == _FROM_DATABASE:
        return _from_database(spell, effect)
    if number in _SCATTERED:
        spot = {"origin": _SCATTERED[number], "scatter_yards": spell.radius_yards(effect)}
    elif number in _ON_A_CIRCLE:
        spot = {"origin": _ON_A_CIRCLE[number], "any_direction": True}
        spot["yards"] = spell.radius_yards(effect)
    elif number in _OFFSETS:
        origin, degrees = _OFFSETS[number]
        yards = Decimal(0) if number == _SUMMONERS_SIDE else spell.radius_yards(effect)
        if origin == "caster":
            yards = max(yards or Decimal(3 if number in _TOTEM_CORNERS else 0), _BODY_YARDS)
        spot = {"origin": origin, "yards": yards, "degrees": degrees}
    else:
        return {}
    if earlier is not None and spot["origin"] == "place":
        return earlier | spot | {"origin": earlier.get("origin", "target")}
    return spot


def _from_database(spell: Reading, effect: EffectRecord) -> Table:
    rows = spell.rows("spell_target_position", id=spell.record.id, effectindex=effect.number - 1)
    if rows:
        position = (min(max(rows[0].real(f"position{axis}"), -1e6), 1e6) for axis in "xy")
        return {
            "world": [round(Decimal(each), 3) for each in position],
            "world_map": max(rows[0].integer("mapid"), 0),
        }
    if not spell.records.tables.is_whole("spell_target_position"):
        words = "spell_target_position has no row for it here, so it is aimed at its target"
        spell.note("stand_in", "missing_position", words, effect)
    return {"origin": "target"}
