"""`drypull sweep`"""

from __future__ import annotations

import dataclasses
from pathlib import Path
from typing import TYPE_CHECKING

import click

from drypull.cli import CHECK_FAILED, options, replay_options
from drypull_core.support import limits
from drypull_core.support.errors import BadInput

if TYPE_CHECKING:
    from drypull_core.script.file import Script
    from drypull_replays.sweep.plan import Method

_INTERRUPTED = 130
_MAX_SEEDS = 10**9


@click.command("sweep")
@click.argument("scenario", required=False)
@click.option(
    "--seeds", type=click.IntRange(1, _MAX_SEEDS), default=100, metavar="N",
    help="How many seeds to play. The default is 100.",
)  # fmt: skip
@click.option("--seed", type=click.IntRange(0, limits.SEED), metavar="N", help="The first seed.")
@click.option("--script", "script_file", type=options.FILE, help="Play this in place of the fight.")
@click.option(
    "--vary", multiple=True, metavar="KEY=A,B,C",
    help="Play every seed with each value. The key `with` takes packs or files.",
)  # fmt: skip
@click.option("--explore", is_flag=True, help="Play at random, and shrink whatever breaks.")
@click.option(
    "--staging/--no-staging", default=None,
    help="Let --explore use gm commands and act as anyone. On, unless the script ends in `expect`.",
)  # fmt: skip
@replay_options.time("--within", "Game time for a seed: by default 10m, or 20s of --explore.")
@replay_options.time("--timeout", "Real time for one tick before a seed counts as hung: 20s.")
@click.option(
    "-j", "--jobs", type=click.IntRange(1, 1024), metavar="N",
    help="How many processes. The default is one for each processor.",
)  # fmt: skip
@click.option("--cluster", metavar="ADDRESS", help="Run on the dask scheduler at this address.")
@click.option("--json", "as_json", is_flag=True, help="Print the totals as JSON.")
@click.option("--csv", "as_csv", is_flag=True, help="Print a CSV row for each run.")
@click.option(
    "--out", type=click.Path(file_okay=False, path_type=Path), metavar="DIR",
    help="Save replays and scripts here, and not in drypull's own folder.",
)  # fmt: skip
@options.force
@options.layers
@options.sets
@options.sql
@options.plugins
@options.addons
def command(
    scenario: str | None,
    seeds: int,
    seed: int | None,
    script_file: Path | None,
    vary: tuple[str, ...],
    explore: bool,
    staging: bool | None,
    within_ms: int | None,
    timeout_ms: int | None,
    jobs: int | None,
    cluster: str | None,
    as_json: bool,
    as_csv: bool,
    out: Path | None,
    force: bool,
    layers: tuple[str, ...],
    sets: tuple[str, ...],
    plugin_files: tuple[Path, ...],
    addons: tuple[str, ...],
) -> None:
    """Play many seeds: how often is the fight won, and does any seed break a rule?

    With no script, the player is given to its AI, and each seed runs until the fight is decided.
    """
    from drypull_core.schema.source import Source
    from drypull_core.script.file import read_script
    from drypull_replays.sweep.console import conduct
    from drypull_replays.sweep.plan import make_plan
    from drypull_replays.sweep.sweep import Sweep
    from drypull_replays.sweep.workers import processors
    from drypull_replays.verify import scripts

    if as_json and as_csv:
        raise BadInput("--json and --csv both print to the output; give one")
    if cluster is not None and jobs is not None:
        raise BadInput("--jobs is for this machine; a cluster's size is that of its workers")
    if out is not None and not force and any((*out.glob("*.replay"), *out.glob("*.play"))):
        raise BadInput("this folder holds replays or scripts; give --force to overwrite them", out)
    if scenario is None and script_file is None:
        raise BadInput("name a scenario, as in `drypull sweep stockade`, or give a --script")
    source, script = Source(scenario or "", layers, sets, addons=addons), None
    if script_file is not None:
        script = read_script(script_file)
        source = scripts.source_of(script, source)
    first = seed if seed is not None else (script.seed if script else None) or 0
    if first + seeds - 1 > limits.SEED:
        raise BadInput(f"the last seed is over the limit of {limits.SEED}")
    if timeout_ms == 0:
        raise BadInput("every seed would count as hung", "--timeout")
    method = _method(script, explore, staging, within_ms)
    method = dataclasses.replace(method, timeout_ms=timeout_ms or method.timeout_ms)
    plan = make_plan(source, method, vary, plugin_files)
    sweep = Sweep(plan, range(first, first + seeds), out and out.absolute())
    style = "json" if as_json else "csv" if as_csv else "report"
    if not conduct(sweep, jobs or processors(), cluster, style):
        raise SystemExit(_INTERRUPTED)
    if sweep.tally.failed:
        raise SystemExit(CHECK_FAILED)


def _method(
    script: Script | None, explore: bool, staging: bool | None, within_ms: int | None
) -> Method:
    from drypull_replays.sweep.plan import EXPLORE_LIMIT_MS, FIGHT_LIMIT_MS, Method

    if staging is not None and not explore:
        raise BadInput("--staging and --no-staging go with --explore")
    if within_ms is not None and script is not None and not explore:
        raise BadInput("a script sets its own length, so it takes no --within")
    if within_ms == 0:
        raise BadInput("no time would pass", "--within")
    limit_ms = within_ms or (EXPLORE_LIMIT_MS if explore else FIGHT_LIMIT_MS)
    if staging is None:
        # `gm kill` would break nearly any expectation, and prove nothing by it.
        lines = [line for _, line in (script.lines if script else ()) if not line.startswith("#")]
        staging = explore and not (lines and lines[-1].lower().startswith("expect"))
    return Method(script, explore, staging, limits.whole_ticks(limit_ms))
