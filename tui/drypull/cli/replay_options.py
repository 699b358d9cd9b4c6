"""The flags that the commands on replays share."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import click

from drypull_core.support import text
from drypull_core.support.errors import BadInput


def _time_ms(ctx: click.Context, option: click.Parameter, word: str | None) -> int | None:
    try:
        return None if word is None else text.parse_duration("0s" if word == "0" else word)
    except BadInput as error:
        raise error.at(option.opts[0]) from None


def time(flag: str, words: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Return an option that takes a game time, and passes it on as `FLAG_ms`."""
    name = f"{flag.removeprefix('--')}_ms"
    return click.option(flag, name, metavar="TIME", callback=_time_ms, help=words)


at = time("--at", "The moment, such as 3s or 01:03.5.")
as_recorded = click.option(
    "--as-recorded", is_flag=True, help="Use the content in the replay, not today's files."
)
scenario = click.option(
    "--scenario", metavar="FILE", help="Use this scenario in place of the one that is named."
)
strict = click.option("--strict", is_flag=True, help="Fail on a check that cannot fail.")
jobs = click.option(
    "-j",
    "--jobs",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    help="Run this many files at once.",
)
