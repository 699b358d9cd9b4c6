"""What `play` and `serve` share: their flags, and the message at their end."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from drypull.cli import options
from drypull_core.support import text
from drypull_core.support.errors import BadInput, short_path
from drypull_sessions.plan import Plan

F = TypeVar("F", bound=Callable[..., Any])

_FLAGS = (
    click.argument("scenario", required=False),
    options.seed,
    options.layers,
    options.sets,
    options.sql,
    options.plugins,
    options.addons,
    options.record,
    options.force,
    click.option("--paused", is_flag=True, help="Start with the clock stopped."),
    click.option("--from", "from_replay", metavar="REPLAY", help="Carry on from a replay."),
    click.option("--at", metavar="TIME", help="Leave that replay at this moment, paused."),
    click.option("--as-recorded", is_flag=True, help="Use the content inside that replay."),
)


def plan_flags(command: F) -> F:
    """Give a command the flags that `plan_of` reads."""
    for flag in reversed(_FLAGS):
        command = flag(command)
    return command


def plan_of(
    *, at: str | None, plugin_files: Sequence[Path], record: Path | None, **flags: Any
) -> Plan:
    """Return the plan that the flags describe."""
    try:
        at_ms = None if at is None else text.parse_duration(at)
    except BadInput as error:
        raise error.at("--at") from None
    flags["paused"] |= at is not None
    files, path = [str(each) for each in plugin_files], str(record) if record else None
    plan = Plan(at_ms=at_ms, plugin_files=files, record=path, **flags)
    if plan.from_replay is None and (at is not None or plan.as_recorded):
        raise BadInput("--at and --as-recorded go with --from REPLAY")
    if plan.from_replay is None and not plan.scenario:
        raise BadInput("name a scenario, such as `stockade`; `drypull list` shows the others")
    if plan.as_recorded and (plan.scenario or plan.layers or plan.sets):
        raise BadInput("--as-recorded reads no content, so it takes no scenario, --with or --set")
    return plan


def closing_message(recordings: Sequence[str | Path]) -> str:
    """Return where the replay is, and what can be done with it."""
    *earlier, last = recordings
    lines = [f"Recorded {short_path(last)}"]
    if earlier:
        count = f"{len(earlier)} earlier run{'s are' if earlier[1:] else ' is'}"
        lines.append(f"{count} beside it, from before a restart, rewind or edit.")
    steps = {
        "view last": "watch it again",
        "keep last tests/NAME.replay": "keep it as a test",
        "verify last": "check it against today's content",
        "play --from last": "carry on from where you stopped",
    }
    lines += [f"  drypull {command:<29}{words}" for command, words in steps.items()]
    return text.safe("\n".join(lines))
