"""Where a run's content comes from."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path

import msgspec

from drypull_core.errors import BadInput

PACK_PREFIX = "pack:"
BUILTIN_DIR = Path(__file__).parent / "builtin"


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
        return self._with_paths(lambda path: os.path.normpath(folder.absolute() / path))

    def relative_to(self, folder: Path) -> Source:
        """Return the source as a file in `folder` should hold it."""
        return self._with_paths(lambda path: _relative(path, folder))

    def _with_paths(self, change: Callable[[str], str]) -> Source:
        def changed(name: str) -> str:
            return change(name.replace("\\", "/")) if is_path(name) else name

        return msgspec.structs.replace(
            self,
            scenario=changed(self.scenario),
            layers=tuple(map(changed, self.layers)),
            addons=tuple(change(name.replace("\\", "/")) for name in self.addons),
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


def _relative(path: str, folder: Path) -> str:
    try:
        relative = Path(os.path.relpath(path, folder.absolute())).as_posix()
    except ValueError:
        raise BadInput(f"is on another drive than {folder}; record on its drive", path) from None
    return relative if is_path(relative) else f"./{relative}"
