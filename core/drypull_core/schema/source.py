"""Where a run's content comes from."""

from __future__ import annotations

import os
from pathlib import Path

import msgspec

PACK_PREFIX = "pack:"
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

        return msgspec.structs.replace(
            self,
            scenario=absolute(self.scenario) if is_path(self.scenario) else self.scenario,
            layers=tuple(absolute(each) if is_path(each) else each for each in self.layers),
            addons=tuple(map(absolute, self.addons)),
        )


def is_path(name: str) -> bool:
    """Tell a file's path from the name of a built-in scenario or pack."""
    return not name.startswith(PACK_PREFIX) and any(mark in name for mark in "./\\")


def builtin_scenarios() -> list[str]:
    """Return the built-in scenarios' names."""
    return sorted(path.stem for path in (BUILTIN_DIR / "scenarios").glob("*.toml"))


def builtin_packs() -> list[str]:
    """Return the built-in packs' names, as `pack:NAME`."""
    return sorted(PACK_PREFIX + path.stem for path in (BUILTIN_DIR / "packs").glob("*.toml"))
