"""Which addons load, and in what order."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from drypull_core.addons.loading import paths, source_bytes
from drypull_core.support.errors import BadInput

MAX_ADDONS = 500
_METADATA = re.compile(r"##\s*([^:]*):(.*)")


@dataclass(frozen=True)
class Addon:
    """An addon's .toc, or a lone Lua file."""

    path: Path
    metadata: dict[str, str] = field(default_factory=dict)
    """By name in lower case."""
    files: tuple[tuple[int, str], ...] = ()
    """Each as it is written, after its line's number."""
    was_named: bool = False
    """The user gave its own path, and not that of a folder of addons."""

    @property
    def name(self) -> str:
        """What the client and other addons call it."""
        return self.path.stem

    @property
    def is_lone_file(self) -> bool:
        """Whether it is one Lua file, with no .toc."""
        return self.path.suffix.lower() != ".toc"

    @property
    def loads_on_demand(self) -> bool:
        """Whether it waits for `LoadAddOn`."""
        return self.metadata.get("loadondemand") == "1"

    @property
    def required(self) -> list[str]:
        """The addons without which the client would not load it."""
        return self._listed("dep", "requireddep")

    @property
    def optional(self) -> list[str]:
        """The addons that load first if they are there."""
        return self._listed("optionaldep")

    def _listed(self, *starts: str) -> list[str]:
        lists = (value for key, value in self.metadata.items() if key.startswith(starts))
        return [name.strip() for each in lists for name in each.split(",") if name.strip()]


def read_addon(path: Path, was_named: bool = False) -> Addon:
    """Read a .toc, or make sure that a Lua file can be read."""
    data = source_bytes.read(path)
    if path.suffix.lower() != ".toc":
        if path.suffix.lower() == ".xml":
            raise BadInput("an XML file loads through its addon's folder or .toc", path)
        return Addon(path)
    metadata, listed = {}, []
    for number, line in enumerate(source_bytes.as_text(data).split("\n"), 1):
        line = line.strip()
        if found := _METADATA.match(line):
            metadata[found[1].strip().lower()] = found[2].strip()
        elif line and not line.startswith("#"):
            listed.append((number, line))
    return Addon(path, metadata, tuple(listed), was_named)


def load_order(given: Iterable[str | Path]) -> list[Addon]:
    """Return the addons at these paths, each after its dependencies. Raises `BadInput`.

    A dependency is looked for among those given, and then beside the addon that needs it.
    """
    addons = [addon for each in given for addon in _addons_at(Path(each))]
    by_name = {each.name.lower(): each for each in addons if not each.is_lone_file}
    order: list[Addon] = []
    begun: set[Path] = set()

    def add(addon: Addon) -> None:
        if addon.path in begun and not addon.is_lone_file:
            return
        begun.add(addon.path)
        if len(begun) > MAX_ADDONS:
            raise BadInput(f"there are over {MAX_ADDONS} addons", addon.path)
        for name in (*addon.required, *addon.optional):
            if needed := by_name.get(name.lower()) or _beside(addon, name):
                add(by_name.setdefault(name.lower(), needed))
        order.append(addon)

    for addon in addons:
        add(addon)
    return order


def _absolute(path: Path) -> Path:
    # Links stay: an addon is often a link from the game's folder, where its dependencies are.
    return Path(os.path.normpath(path.absolute()))


def _own_toc(folder: Path) -> Path | None:
    tocs = paths.tocs_in(folder)
    named = (each for each in tocs if each.stem.lower() == folder.name.lower())
    return next(named, tocs[0] if len(tocs) == 1 else None)


def _addons_at(path: Path) -> list[Addon]:
    if not paths.is_folder(path):
        is_toc = path.suffix.lower() == ".toc"
        return [read_addon(_absolute(path) if is_toc else path, was_named=True)]
    folder = _absolute(path)
    if toc := _own_toc(folder):
        return [read_addon(toc, was_named=True)]
    if several := paths.tocs_in(folder):
        names = ", ".join(each.name for each in several)
        raise BadInput(f"no .toc is named as the folder; give one of {names}", path)
    inside = [read_addon(toc) for each in paths.entries(folder) if (toc := _own_toc(each))]
    if not inside:
        raise BadInput("this folder has no .toc file, and holds no addon's folder", path)
    return inside


def _beside(addon: Addon, name: str) -> Addon | None:
    folders = paths.entries(addon.path.parent.parent)
    toc = next((_own_toc(each) for each in folders if each.name.lower() == name.lower()), None)
    return read_addon(toc) if toc else None
