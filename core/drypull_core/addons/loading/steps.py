"""Follows addons' files in the client's order, and lists what the host must do with each."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from drypull_core.addons.loading import frame_xml, lua_source, paths, source_bytes
from drypull_core.addons.loading.toc import Addon, load_order
from drypull_core.support.errors import BadInput

MAX_FILES = 10_000
"""For all addons together, counting a file each time that it is named."""
MAX_BYTES = 256 * 2**20
MAX_INCLUDES_DEEP = 50


class RunLua(NamedTuple):
    """Run a file, or a script inside XML."""

    file: int
    source: bytes


class Declare(NamedTuple):
    """Build a widget, or keep a template."""

    description: frame_xml.Description


class Report(NamedTuple):
    """Say what is wrong. As in the client, loading goes on."""

    report: Literal["error", "note"]
    file: int
    line: int
    text: str


Step = RunLua | Declare | Report


@dataclass
class Plan:
    """All that loading will do. Files are numbered from 1, and an addon has its first's number."""

    addons: list[Addon]
    files: list[Path]
    steps: list[list[Step]] = field(default_factory=list)
    """For each addon."""
    missing: list[Path] = field(default_factory=list)
    probed: set[str] = field(default_factory=set)
    """Functions of Lua 5.1 that some file tests for."""


def plan(given: Iterable[str | Path]) -> Plan:
    """Read the addons at these paths. Raises `BadInput` if one cannot be found at all."""
    addons = load_order(given)
    made = Plan(addons, [each.path for each in addons])
    reader = _Reader(made)
    for number, addon in enumerate(addons, 1):
        reader.read_addon(number, addon)
    return made


def newer_lua(what: str) -> str:
    """Return the warning for something that only Lua 5.1 has."""
    return f"{what} is Lua 5.1: it runs here, but the 1.12 client has Lua 5.0 and would refuse it"


class _Reader:
    def __init__(self, made: Plan) -> None:
        self._plan = made
        self._numbers: dict[Path, int] = {}
        self._open: list[Path] = []
        self._files_named = self._bytes_read = 0

    def read_addon(self, number: int, addon: Addon) -> None:
        self._addon = addon
        self._steps: list[Step] = []
        self._plan.steps.append(self._steps)
        if addon.is_lone_file:
            self._steps.append(RunLua(number, self._lua(number, source_bytes.read(addon.path))))
        present = {each.name.lower() for each in self._plan.addons}
        for name in addon.required:
            if name.lower() not in present and not name.startswith("Blizzard_"):
                words = f"it depends on {name}, which is not beside it, so the client would not"
                self._steps.append(Report("note", number, 0, f"{words} load it"))
        for line, written in addon.files:
            self._follow(written, number, line)

    def _spend(self, size_bytes: int) -> None:
        self._bytes_read += size_bytes
        if self._files_named > MAX_FILES or self._bytes_read > MAX_BYTES:
            limit = f"{MAX_FILES} files or {MAX_BYTES // 2**20} MiB"
            raise BadInput(f"the addons are over the limit of {limit}", self._addon.path)

    def _follow(self, written: str, named_in: int, line: int) -> None:
        self._files_named += 1
        self._spend(0)
        beside = self._plan.files[named_in - 1].parent
        try:
            path = paths.locate(written, beside, self._addon.path.parent)
            if not paths.is_file(path):
                self._plan.missing.append(path)
                words = f"there is no file {written[:200]}, so it is skipped, as in the client"
                self._steps.append(Report("note", named_in, line, words))
                return
            self._check_nesting(path)
            data = source_bytes.read(path)
        except BadInput as error:
            cause = f"{written[:200]}: {error.cause}" if error.file else error.cause
            self._steps.append(Report("error", named_in, line, cause))
            return
        self._spend(len(data))
        if path not in self._numbers:
            self._plan.files.append(path)
            self._numbers[path] = len(self._plan.files)
        file = self._numbers[path]
        if path.suffix.lower() == ".xml":
            self._open.append(path)
            self._xml(file, data)
            self._open.pop()
        else:
            self._steps.append(RunLua(file, self._lua(file, data)))

    def _check_nesting(self, path: Path) -> None:
        if path in self._open:
            loop = [*self._open[self._open.index(path) :], path]
            raise BadInput(f"an include loop: {' → '.join(each.name for each in loop)}")
        if len(self._open) >= MAX_INCLUDES_DEEP:
            raise BadInput(f"includes are nested over {MAX_INCLUDES_DEEP} deep")

    def _lua(self, file: int, source: bytes, first_line: int = 1) -> bytes:
        translation = lua_source.translate(source)
        self._plan.probed |= translation.probed
        for line, what in translation.newer:
            self._steps.append(Report("note", file, first_line + line - 1, newer_lua(what)))
        self._spend(first_line)
        return b"\n" * (first_line - 1) + translation.source

    def _xml(self, file: int, data: bytes) -> None:
        try:
            root = frame_xml.parse(data)
        except BadInput as error:
            self._steps.append(Report("error", file, error.line or 1, error.cause))
            return
        for element in root.children if root.tag != "bindings" else ():
            if element.tag not in ("script", "include"):
                description = frame_xml.describe(element, file, partial(self._script, file))
                self._steps.append(Declare(description))
                continue
            if written := element.value("file"):
                self._follow(source_bytes.as_text(written), file, element.line)
            if element.text.strip():
                self._steps.append(RunLua(file, self._lua(file, element.text, element.text_line)))

    def _script(self, file: int, element: frame_xml.Element) -> frame_xml.Description:
        return {
            "name": element.written_tag,
            "source": self._lua(file, element.text, element.text_line or element.line),
            "file": file,
            "chunk": self._plan.files[file - 1].name,
            "line": element.line,
        }
