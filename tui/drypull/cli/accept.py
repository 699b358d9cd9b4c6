"""`drypull accept`"""

from __future__ import annotations

import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from drypull.cli import BAD_INPUT, CHECK_FAILED, options, replay_options, server
from drypull_core.support import text
from drypull_core.support.errors import BadInput, DrypullError, short_path

if TYPE_CHECKING:
    from drypull_replays.verify.verdict import Verdict
    from drypull_replays.verify.verifier import Against

_ANSWERS = {"y": "yes", "n": "no", "d": "diff", "a": "all", "q": "quit"}
_COLOURS = {"accepted": "green", "refused": "red", "unusable": "red"}


@click.command("accept")
@click.argument("names", metavar="PATH...", nargs=-1, required=True)
@click.option("--all", "everything", is_flag=True, help="Accept every change without asking.")
@click.option("--force", is_flag=True, help="Accept even when commands are newly refused.")
@replay_options.scenario
@replay_options.jobs
@options.plugins
@server.flag
def command(
    names: tuple[str, ...],
    everything: bool,
    force: bool,
    scenario: str | None,
    jobs: int,
    plugin_files: tuple[Path, ...],
) -> None:
    """Record replays again after an intended change, keeping their commands and expectations.

    A replay whose expectations fail is refused, and left as it is. With --scenario, the replays
    name that scenario from now on; those of other scenarios are skipped.
    """
    from drypull_replays import reader
    from drypull_replays.edit.repointing import of_other_scenarios
    from drypull_replays.verify import scripts
    from drypull_replays.verify.verifier import Against, collect, verify_all

    if not (everything or sys.stdin.isatty()):
        raise BadInput("there is no terminal to ask in; give --all to accept every change")
    against = Against(plugin_files, scenario=scenario)
    paths = [p for p in collect(names, [reader.SUFFIX]) if p.suffix.lower() != scripts.SUFFIX]
    if not paths:
        raise BadInput("a script has no recorded events to accept; edit its `expect` lines")
    results: Counter[str] = Counter()
    if scenario is not None:
        by_hand = not any(Path(name).is_dir() for name in names)
        others = of_other_scenarios(paths, against, by_hand)
        for path, other in others.items():
            words = f"it is a replay of {short_path(other)}; to move it, name it by itself"
            click.echo(text.one_line(f"skipped {short_path(path)}: {words}"))
            results["skipped"] += 1
        paths = [path for path in paths if path not in others]
        if not paths:
            raise BadInput(f"none of these is a replay of {scenario}")
    # Every file is read before any is replaced, so that no worker is left running at a question.
    for verdict in list(verify_all(paths, against, jobs)):
        answer = "y" if everything or not _is_drift(verdict) else _ask(verdict, against)
        if answer == "q":
            break
        everything = everything or answer == "a"
        results["skipped" if answer == "n" else _settle(verdict, against, force)] += 1
    click.echo(", ".join(f"{count} {word}" for word, count in results.items()) or "Nothing done.")
    if results["unusable"] or results["refused"]:
        sys.exit(BAD_INPUT if results["unusable"] else CHECK_FAILED)


def _is_drift(verdict: Verdict) -> bool:
    return bool(verdict.differences) and not (verdict.failures or verdict.cut)


def _ask(verdict: Verdict, against: Against) -> str:
    from drypull.cli import diff
    from drypull_replays.reader import Replay
    from drypull_replays.verify.report import name_of

    click.secho(f"\n{name_of(verdict)}", bold=True)
    click.echo("\n".join(f"  {line}" for line in verdict.explanation(commands=False)))
    question = "Accept? [y]es, [n]o, [d]iff side by side, [a]ll the rest, [q]uit"
    choices = click.Choice([*_ANSWERS, *_ANSWERS.values()], case_sensitive=False)
    while (answer := click.prompt(question, type=choices, show_choices=False)[0]) == "d":
        replay = Replay(verdict.path)
        diff.what_if(replay, against.scenario_of(replay), "now", side_by_side=True)
    return str(answer)


def _settle(verdict: Verdict, against: Against, force: bool) -> str:
    """Accept one replay if it needs and deserves it, say so, and return the word for the result."""
    from drypull_replays.edit.accept import accept
    from drypull_replays.reader import Replay
    from drypull_replays.verify.report import headline, name_of

    if verdict.passed and not against.scenario:
        return "unchanged"
    try:
        if verdict.error:
            raise BadInput(verdict.error)
        replay = Replay(verdict.path)
        accept(replay, against.scenario_of(replay), force)
    except DrypullError as error:
        result, words = "unusable" if isinstance(error, BadInput) else "refused", str(error)
    else:
        result, words = "accepted", "the same events" if verdict.passed else headline(verdict)
    details = text.safe(words).replace("\n", "\n  ")
    label = click.style(result, fg=_COLOURS[result])
    click.echo(f"{label} {name_of(verdict)}: {details}", err=result == "unusable")
    return result
