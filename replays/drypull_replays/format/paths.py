"""A source's paths, as a file holds them: relative, so that a project can be moved or cloned."""

from __future__ import annotations

import json
import os
from collections.abc import Callable
from pathlib import Path

import msgspec

from drypull_core.schema.source import Source, is_path
from drypull_core.support import keys
from drypull_core.support.errors import BadInput


def real(path: Path) -> Path:
    """Return the file itself, however it was reached by links."""
    return Path(os.path.realpath(path))


def anchored(source: Source, folder: Path) -> Source:
    """Return a source that a file in `folder` holds, with absolute paths."""
    return _with_set_files(source.anchored(folder), folder, str)


def stored(source: Source, file: Path) -> Source:
    """Return `source` as `file` should hold it."""
    folder = real(file).parent

    def relative(name: str) -> str:
        try:
            path = Path(os.path.relpath(_nearest(Path(name), folder), folder)).as_posix()
        except ValueError:
            # Windows has no relative path between drives. `keep` mends it, on the project's drive.
            return Path(name).as_posix()
        return path if is_path(path) else f"./{path}"

    def in_a_setting(name: str) -> str:
        return path if _is_plainly_a_path(path := relative(name)) else f"./{path}"

    return msgspec.structs.replace(
        _with_set_files(source, Path.cwd(), in_a_setting),
        scenario=relative(source.scenario) if is_path(source.scenario) else source.scenario,
        layers=tuple(relative(each) if is_path(each) else each for each in source.layers),
        addons=tuple(map(relative, source.addons)),
    )


def _nearest(path: Path, folder: Path) -> Path:
    """Follow the links in `path` that lead to `folder`'s tree, and keep those that lead out of it.

    A link inside a project moves with it, but the way to where the link points does not.
    """

    def shared_parts(other: Path) -> int:
        return sum(parent == folder or parent in folder.parents for parent in other.parents)

    ways = (real(parent) / path.relative_to(parent) for parent in reversed(path.parents))
    return max(ways, key=shared_parts)


def _with_set_files(source: Source, folder: Path, change: Callable[[str], str]) -> Source:
    """Change each file that a `--set` names from `folder`: a terrain, a client, a plugin's data."""

    def changed(word: str) -> str:
        try:
            setting = keys.parse_setting(word)
        except BadInput:
            return word
        match setting.path, setting.value:
            case ("maps", _, "terrain") | ("plugins", _, _), str(value):
                name = value.replace("\\", "/")
                path = os.path.normpath(folder.absolute() / name)
                if Path(name).suffix and (_is_plainly_a_path(name) or os.path.isfile(path)):  # noqa: PTH113
                    return f"{setting.key}={json.dumps(change(path), ensure_ascii=False)}"
            case ("azerothcore", "dbc"), str(value) if value:
                path = os.path.normpath(folder.absolute() / value.replace("\\", "/"))
                return f"{setting.key}={json.dumps(change(path), ensure_ascii=False)}"
        return word

    return msgspec.structs.replace(source, sets=tuple(map(changed, source.sets)))


def _is_plainly_a_path(name: str) -> bool:
    return name.startswith(("./", "../")) or Path(name).is_absolute()
