"""`drypull show`"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import click

from drypull.cli import options
from drypull_core.support import text

_USUAL_SPELL_KEYS = """
name id school target range_yards needs_sight cast_ms channel_ms tick_ms repeat_ms cooldown_ms gcd
mana item usable_in_combat damage_aborts chain area damage weapon_factor threat_factor heal
heal_current_pct interrupt taunt push aura summon teleport_home effect
""".split()  # noqa: SIM905
_USUAL_AURA_KEYS = """
name duration_ms harmful school tick_ms damage heal haste_pct speed_pct damage_done_pct
damage_taken_pct stuns freezes
""".split()  # noqa: SIM905


@click.command("show")
@click.argument("scenario")
@click.argument("key", required=False)
@options.layers
@options.sets
@options.sql
@options.plugins
@click.option("--json", "as_json", is_flag=True, help="Print JSON in place of TOML.")
def command(
    scenario: str,
    key: str | None,
    layers: tuple[str, ...],
    sets: tuple[str, ...],
    plugin_files: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Print a scenario's content with every layer and default applied, or one dotted KEY of it.

    These are the keys that scripts and --set can name. Try `show stockade spells.chain_lightning`.
    The rarer keys of spells and auras are left out while they have their defaults; --json has all.
    """
    import msgspec

    from drypull_core.loading import build, loader
    from drypull_core.schema.source import Source
    from drypull_core.support import keys

    content = loader.load(Source(scenario, layers, sets), plugin_files).content
    path = keys.split_key(key) if key else ()
    data = build.plain_data(content)
    value = keys.look_up(data, path)
    if isinstance(value, dict) and not as_json and len(path) <= 2:
        value = keys.look_up(data | _brief_spells(data), path)
    if as_json:
        encoded = msgspec.json.Encoder(decimal_format="number").encode(value)
        shown = text.safe_json(msgspec.json.format(encoded).decode())
    else:
        shown = "\n".join(_table(value, path)).strip() if isinstance(value, dict) else _toml(value)
    click.echo(text.safe(shown))


def _brief_spells(data: Mapping[str, Any]) -> dict[str, Any]:
    """Return the spells and auras with their usual keys, and then only those that were changed."""
    from drypull_core.loading.build import plain_data
    from drypull_core.schema.spells import Aura, Spell

    def brief(entry: dict[str, Any], defaults: dict[str, Any], usual: list[str]) -> dict[str, Any]:
        changed = {key: each for key, each in entry.items() if each != defaults[key]}
        for key in changed.keys() & {"effects", "parts"}:
            changed[key] = {name: brief(each, defaults, []) for name, each in entry[key].items()}
        return {key: entry[key] for key in usual} | changed

    kinds = (("spells", Spell(), _USUAL_SPELL_KEYS), ("auras", Aura(), _USUAL_AURA_KEYS))
    return {
        table: {key: brief(each, plain_data(blank), usual) for key, each in data[table].items()}
        for table, blank, usual in kinds
    }


def _table(table: Mapping[str, Any], path: tuple[str, ...]) -> Iterator[str]:
    inner = {key: value for key, value in table.items() if isinstance(value, dict) and value}
    if path and (len(inner) < len(table) or not table):
        yield f"\n[{'.'.join(map(_key, path))}]"
    for key, value in table.items():
        if value is None:
            yield f"# {_key(key)} is not set"
        elif key == "terrain" and "rows" in table:
            yield from [f"# the rows are from {_toml(value)}"] * bool(value)
        elif key not in inner:
            yield f"{_key(key)} = {_toml(value)}"
    for key, value in inner.items():
        yield from _table(value, (*path, key))


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else json.dumps(key, ensure_ascii=False)


def _toml(value: Any) -> str:
    """Write a value on one line, but for a map's rows. tomli-w gives each item of a list a line."""
    match value:
        case str() if "\n" in value and re.fullmatch(r"[.#~s\n]+", value):
            return f'"""\n{value}"""'
        case str() | bool() | None:
            return json.dumps(value, ensure_ascii=False)
        case list() | tuple():
            return f"[{', '.join(map(_toml, value))}]"
        case dict():
            pairs = (f"{_key(k)} = {_toml(each)}" for k, each in value.items() if each is not None)
            return f"{{ {', '.join(pairs)} }}" if value else "{}"
    return str(value)
