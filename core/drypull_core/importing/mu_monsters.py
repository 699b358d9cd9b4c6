"""An OpenMU monster's definition, as a template."""

from __future__ import annotations

from decimal import Decimal

from drypull_core.importing.pack import Pack, given
from drypull_core.openmu.model import Monster
from drypull_core.schema.actors import MONSTER_AI
from drypull_core.support import limits
from drypull_core.support.files import Origin
from drypull_core.support.keys import Table

_KEYS = {
    "Level": "level",
    "Maximum Health": "max_health",
    "Base Defense": "defence",
    "Attack Rate (PvM)": "attack_rate",
    "Defense Rate (PvM)": "defence_rate",
}
_DAMAGE = ("Minimum Physical Base Damage", "Maximum Physical Base Damage")
_TO_BE_BROKEN = ("Gate", "Statue", "Destructible")
_STAND_IN: Table = {
    "level": 10, "max_health": 100, "attack_damage": [10, 20], "attack_rate": 50, "swing_ms": 1600,
    "attack_range_fields": 1, "aggro_yards": 5, "wander_fields": 3, "speed_yards": Decimal("2.5"),
    "respawn_ms": 10_000, "ai": MONSTER_AI,
}  # fmt: skip


def key_for(number: int) -> str:
    """Return a monster's template key."""
    return f"monster_{number}"


def add_stand_in(pack: Pack, number: int, origin: Origin) -> None:
    """Make up a monster that no file defines."""
    reason = "no file defines it; add the configuration's JSON for its own numbers"
    pack.stand_in("templates", key_for(number), {"entry": number} | _STAND_IN, reason, origin)


def add(pack: Pack, monster: Monster) -> None:
    """Add a monster's template, once, and report what it loses."""
    key = key_for(monster.number)
    if pack.has("templates", key):
        return
    keys = given(name=monster.name, entry=monster.number)
    gaps = []
    if monster.kind == "Monster":
        keys |= _body(monster) | _fighting(monster)
    elif monster.kind in _TO_BE_BROKEN:
        keys |= _body(monster) | {"speed_yards": 0, "ai": "none"}
    else:
        keys |= {"team": "neutral", "speed_yards": 0, "ai": "none"}
        if monster.kind != "PassiveNpc":
            gaps.append(f"a {monster.kind} only stands there")
    if keys.get("team") != "neutral":
        gaps += _losses(monster)
    pack.table("templates")[key] = keys
    pack.note_gaps(f"templates.{key}", gaps, Origin(monster.file))


def _body(monster: Monster) -> Table:
    values = {key: max(int(monster.attributes.get(name, 0)), 0) for name, key in _KEYS.items()}
    return given(**values) | {"respawn_ms": min(monster.respawn_ms, limits.RUN_MS)}


def _fighting(monster: Monster) -> Table:
    least, most = (max(int(monster.attributes.get(name, 0)), 0) for name in _DAMAGE)
    walks = monster.move_range and monster.move_ms
    return {
        "attack_damage": [least, most] if least < most else least,
        "swing_ms": min(monster.attack_ms, limits.RUN_MS),
        "attack_range_fields": monster.attack_range,
        "aggro_yards": monster.view_range,
        "wander_fields": monster.move_range,
        "speed_yards": round(Decimal(1000) / monster.move_ms, 3) if walks else 0,
        "ai": MONSTER_AI,
    }


def _losses(monster: Monster) -> list[str]:
    gaps = []
    if monster.attributes.get("Maximum Health", 0) < 1:
        gaps.append("it has no Maximum Health, so it gets 100")
    known = (*_KEYS, *_DAMAGE)
    if others := [
        name for name, value in monster.attributes.items() if value and name not in known
    ]:
        gaps.append(f"not modelled: {', '.join(others)}")
    if monster.skill:
        gaps.append(f"its attack is a plain hit, without the effect of {monster.skill}")
    if monster.intelligence:
        gaps.append(f"it has the basic AI in place of {monster.intelligence.rpartition('.')[2]}")
    return gaps
