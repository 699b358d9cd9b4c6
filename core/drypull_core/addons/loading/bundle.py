"""All the files that some addons are made of: to watch them, or to take them elsewhere."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from drypull_core.addons.loading import paths, steps
from drypull_core.support import files
from drypull_core.support.errors import BadInput


class Bundle(NamedTuple):
    """Addons with their files' contents, by relative paths."""

    entries: list[str]
    contents: dict[str, bytes]

    def unpack(self, folder: Path) -> tuple[str, ...]:
        """Write the files out. Return the paths to give as addons."""
        for name, data in self.contents.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        return tuple(str(folder / name) for name in self.entries)


def pack(given: Iterable[str | Path]) -> Bundle:
    """Read the addons at these paths, and all that they load."""
    plan = steps.plan(given)
    packed = Bundle([], {})
    homes: dict[Path, str] = {}
    for number, addon in enumerate(plan.addons):
        if addon.is_lone_file:
            # Each has a folder of its own, since two may share a name.
            name = f"{number}/{addon.path.name}"
            packed.contents[name] = files.read_bytes(addon.path)
        else:
            home = addon.path.parent.parent
            name = (
                f"{homes.setdefault(home, str(number))}/{addon.path.relative_to(home).as_posix()}"
            )
        if addon.was_named or not addon.loads_on_demand:
            packed.entries.append(name)
    for home, prefix in homes.items():
        inside = [each for each in plan.files if home in each.parent.parents]
        # A file in another addon's folder loads only if that folder has a .toc.
        folders = {home / each.relative_to(home).parts[0] for each in inside}
        for path in (*inside, *(toc for each in sorted(folders) for toc in paths.tocs_in(each))):
            packed.contents[f"{prefix}/{path.relative_to(home).as_posix()}"] = files.read_bytes(
                path
            )
    return packed


def watched_files(given: Iterable[str]) -> list[Path]:
    """Return the files whose saving changes what these addons do, missing ones included."""
    found = []
    for each in given:
        try:
            plan = steps.plan([each])
            found += [*plan.files, *plan.missing]
        except BadInput:
            found += [Path(each), *paths.tocs_in(Path(each))]
    return found
