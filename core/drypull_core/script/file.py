"""A `.play` file: its optional head, and its lines."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from drypull_core.loading import layers
from drypull_core.schema.source import Source
from drypull_core.script import words as splitter
from drypull_core.support import files, keys, limits
from drypull_core.support.errors import BadInput

HEAD_WORDS = ("scenario", "seed", "with", "set", "addon")
_LINE = re.compile(r"[^\n]*\n?")


@dataclass(frozen=True)
class Script:
    """A script whose lines are not parsed yet, since that takes its scenario."""

    file: str
    source: Source
    """With absolute paths. Its `scenario` is empty when the head names none."""
    seed: int | None
    text: str
    head_lines: int
    scenario_line: int | None = None

    @property
    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line after the head that is not blank, with its number."""
        return (each for each in _numbered(self.text) if each[0] > self.head_lines)


def read_script(path: Path) -> Script:
    """Read a script file. Paths in its head start from its folder."""
    return parse_script(files.read_text(path), str(path), path.parent)


def parse_script(text: str, file: str, folder: Path) -> Script:
    """Split a script's text into its head and its lines."""
    head: dict[str, list[str]] = {word: [] for word in HEAD_WORDS}
    start, scenario_line = 0, None
    for number, line in _numbered(text):
        first = line.split(maxsplit=1)[0].lower()
        if first in head:
            try:
                head[first] += _head_values(first, splitter.split(line)[1:], head[first])
            except BadInput as error:
                raise error.at(file, number) from None
            scenario_line = number if first == "scenario" else scenario_line
        elif not first.startswith("#"):
            break
        start = number
    source = Source(
        "".join(head["scenario"]), tuple(head["with"]), tuple(head["set"]), (), tuple(head["addon"])
    )
    seed = int(head["seed"][0]) if head["seed"] else None
    return Script(file, source.anchored(folder), seed, text, start, scenario_line)


def write_script(source: Source, seed: int, lines: Iterable[str]) -> str:
    """Return the text of a script. The paths in `source` are written as they are."""
    head = [f"scenario {splitter.quote(source.scenario)}", f"seed {seed}"]
    head += [f"with {splitter.quote(each)}" for each in source.layers]
    head += [f"set {_as_one_word(each)}" for each in source.sets]
    head += [f"addon {splitter.quote(each)}" for each in source.addons]
    return "\n".join([*head, "", *lines]) + "\n"


def _numbered(text: str) -> Iterator[tuple[int, str]]:
    """A script may have millions of lines, so they are never all held as a list."""
    for number, found in enumerate(_LINE.finditer(text), 1):
        if line := found[0].strip():
            yield number, line


def _as_one_word(setting: str) -> str:
    return setting if splitter.split(setting) == [setting] else splitter.quote(setting)


def _head_values(word: str, values: list[str], earlier: list[str]) -> list[str]:
    if not values:
        raise BadInput(f"`{word}` needs a value")
    if word in ("scenario", "seed") and earlier:
        raise BadInput(f"`{word}` is given twice")
    if word == "seed":
        digits = values[0]
        fits = digits.isascii() and digits.isdigit() and len(digits) < 20
        if len(values) > 1 or not fits or int(digits) > limits.SEED:
            raise BadInput(f"a seed is a whole number from 0 to {limits.SEED}")
    if word == "set":
        settings = [splitter.unquote(each) for each in values]
        for each in settings:
            keys.parse_setting(each)
        return settings
    # A backslash in a path is Windows' separator, not an escape.
    paths = [each.strip('"') for each in values]
    for each in paths if word == "with" else ():
        layers.find(each, Path())
    return [" ".join(paths)] if word == "scenario" else paths
