"""A `.play` file: its optional head, and its lines."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from drypull_core import files, limits
from drypull_core.content.source import Source
from drypull_core.errors import BadInput
from drypull_core.script import words as splitter

HEAD_WORDS = ("scenario", "seed", "with", "set", "addon")


@dataclass(frozen=True)
class Script:
    """A script whose lines are not parsed yet, since that takes its scenario."""

    file: str
    source: Source
    """With absolute paths. Its `scenario` is empty when the head names none."""
    seed: int | None
    lines: tuple[tuple[int, str], ...]
    """Each line after the head that is not blank, with its number."""
    scenario_line: int | None = None


def read_script(path: Path) -> Script:
    """Read a script file. Paths in its head start from its folder."""
    return parse_script(files.read_text(path), str(path), path.parent)


def parse_script(text: str, file: str, folder: Path) -> Script:
    """Split a script's text into its head and its lines."""
    numbered = [(n, line.strip()) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    head: dict[str, list[str]] = {word: [] for word in HEAD_WORDS}
    start, scenario_line = 0, None
    for number, line in numbered:
        first = line.split(maxsplit=1)[0].lower()
        if first in head:
            try:
                head[first] += _head_values(first, splitter.split(line)[1:], head[first])
            except BadInput as error:
                raise error.at(file, number) from None
            scenario_line = number if first == "scenario" else scenario_line
        elif not first.startswith("#"):
            break
        start += 1
    source = Source(
        "".join(head["scenario"]), tuple(head["with"]), tuple(head["set"]), (), tuple(head["addon"])
    )
    seed = int(head["seed"][0]) if head["seed"] else None
    return Script(file, source.anchored(folder), seed, tuple(numbered[start:]), scenario_line)


def write_script(source: Source, seed: int, lines: Iterable[str]) -> str:
    """Return the text of a script. The paths in `source` are written as they are."""
    head = [f"scenario {splitter.quote(source.scenario)}", f"seed {seed}"]
    head += [f"with {splitter.quote(each)}" for each in source.layers]
    head += [f"set {_as_one_word(each)}" for each in source.sets]
    head += [f"addon {splitter.quote(each)}" for each in source.addons]
    return "\n".join([*head, "", *lines]) + "\n"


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
        return [splitter.unquote(each) for each in values]
    # A backslash in a path is Windows' separator, not an escape.
    paths = [each.strip('"') for each in values]
    return [" ".join(paths)] if word == "scenario" else paths
