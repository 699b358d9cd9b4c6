"""Where a run's content comes from."""

from __future__ import annotations

import os
from pathlib import Path

import msgspec

PACK_PREFIX = "pack:"
WORLD_DATABASE = "server:world"
"""Stands for the live database that a flag opens. A saved file never holds its address."""
BUILTIN_DIR = Path(__file__).parents[1] / "builtin"


class Source(msgspec.Struct, frozen=True):
    """Built-in names, and paths: absolute in memory, relative with `/` inside a saved file."""

    scenario: str
    layers: tuple[str, ...] = msgspec.field(default=(), name="with")
    sets: tuple[str, ...] = msgspec.field(default=(), name="set")
    plugins: tuple[str, ...] = ()
    """The plugins that the content named. Only names: a source never points at Python code."""
    addons: tuple[str, ...] = ()

    def anchored(self, folder: Path) -> Source:
        """Return the source with its relative paths made absolute from `folder`."""

        def absolute(path: str) -> str:
            return os.path.normpath(folder.absolute() / path.replace("\\", "/"))

        def layer(name: str) -> str:
            return absolute(name) if is_path(name) or is_folder(name, folder) else name

        return msgspec.structs.replace(
            self,
            scenario=layer(self.scenario),
            layers=tuple(map(layer, self.layers)),
            addons=tuple(map(absolute, self.addons)),
        )


def is_path(name: str) -> bool:
    """Tell a file's path from the name of a built-in scenario or pack."""
    return not name.startswith(PACK_PREFIX) and any(mark in name for mark in "./\\")


def is_folder(name: str, inside: Path) -> bool:
    """Tell whether a bare name means a folder of SQL. A built-in scenario of that name wins."""
    return bool(name) and os.path.isdir(inside / name) and name.lower() not in builtin_scenarios()  # noqa: PTH112


def is_sql(path: Path) -> bool:
    """Tell whether a layer is SQL: a `.sql` file, or a folder."""
    return path.suffix.lower() == ".sql" or os.path.isdir(path)  # noqa: PTH112


def builtin_scenarios() -> list[str]:
    """Return the built-in scenarios' names."""
    return sorted(path.stem for path in (BUILTIN_DIR / "scenarios").glob("*.toml"))


def builtin_packs() -> list[str]:
    """Return the built-in packs' names, as `pack:NAME`."""
    return sorted(PACK_PREFIX + path.stem for path in (BUILTIN_DIR / "packs").glob("*.toml"))
