"""The end of a sweep's report: the seeds to open, what went wrong, and the verdict."""

from __future__ import annotations

from collections.abc import Iterator
from string import ascii_uppercase

from rich.text import Text

from drypull_core.support import text
from drypull_core.support.text import counted
from drypull_replays.sweep.evidence import Evidence, Exhibit
from drypull_replays.sweep.report.charts import heading
from drypull_replays.sweep.report.figures import interval, percent, variant_names
from drypull_replays.sweep.result import Task
from drypull_replays.sweep.tally import Example, Extreme, Tally, Trouble

MAX_TROUBLES = 12
_KINDS = {"check": "Check failed", "invariant": "Broken", "crash": "Crashed", "worker": "Crashed"}


def seeds_to_open(tally: Tally, evidence: Evidence, width: int) -> Iterator[Text]:
    """Yield each variant's extreme seeds, each with the command that opens it."""
    plan = evidence.plan
    if not (evidence.runs or evidence.scripts):
        return
    yield from heading("Seeds to open", width)
    if plan.method.explore:
        for each in evidence.runs.values():
            yield from _commands(evidence, each)
        return
    for n, (totals, name) in enumerate(zip(tally.variants, variant_names(plan), strict=True)):
        if len(plan.variants) > 1:
            yield Text(f"  {text.one_line(name)}", "bold")
        for what, extreme in totals.named_extremes().items():
            words = what.replace("_", " ").capitalize()
            line = Text(f"  {words:<17}{_value(what, extreme):>11}  seed {extreme.seed:<4} ")
            if exhibit := evidence.runs.get(Task(extreme.seed, n)):
                command = _command(evidence.view_command(exhibit.replay))
                if line.cell_len + command.cell_len > width:
                    yield line
                    line = Text("    ")
                line.append(command)
            yield line
        if n in evidence.scripts:
            yield Text("  Any other seed:", "dim")
            yield Text("    ") + _command(evidence.run_command(evidence.scripts[n], "--seed", "N"))


def troubles(tally: Tally, evidence: Evidence, width: int) -> Iterator[Text]:
    """Yield each way in which runs went wrong."""
    found = tally.worst_first()
    if found:
        yield from heading("Faults", width)
    for n, trouble in enumerate(found[:MAX_TROUBLES]):
        if n:
            yield Text()
        yield from _trouble(trouble, evidence)
    if len(found) > MAX_TROUBLES:
        yield Text(f"\n  ... and {len(found) - MAX_TROUBLES} more, which --json lists")


def verdict(tally: Tally, planned: int, explored: bool) -> Text:
    """Return the last line, which is the one that stays on the screen."""
    line = Text()
    if tally.runs < planned:
        line.append(f"Stopped after {tally.runs:,} of {counted(planned, 'run')}. ", "bold yellow")
    else:
        line.append(f"{counted(tally.runs, 'run')}. ", "bold")
    if not explored:
        line.append(f"{_wins(tally)}. ")
    if tally.failed:
        return line.append(f"{tally.failed:,} went wrong.", "bold red")
    return line.append("No faults.", "green")


def _wins(tally: Tally) -> str:
    if not any(each.outcomes["won"] or each.outcomes["lost"] for each in tally.variants):
        return "No fight was decided"
    rates = [percent(each.outcomes["won"] / (each.runs or 1)) for each in tally.variants]
    if len(rates) == 1:
        return f"Won {rates[0]} ({interval(tally.variants[0])})"
    return "Won: " + ", ".join(map(" ".join, zip(ascii_uppercase, rates, strict=False)))


def _trouble(trouble: Trouble, evidence: Evidence) -> Iterator[Text]:
    fault = trouble.examples[0].fault
    yield Text.assemble(
        (f"  ✗ {_KINDS[fault.kind]}: ", "bold red"),
        (text.one_line(fault.title), "bold"),
        (f"  in {counted(trouble.runs, 'run')}", "dim"),
    )
    saved = [each for each in trouble.examples if each in evidence.faults]
    for example in saved or trouble.examples:
        yield from _example(example, evidence)


def _example(example: Example, evidence: Evidence) -> Iterator[Text]:
    exhibit = evidence.faults.get(example)
    fault, (seed, variant) = (exhibit and exhibit.fault) or example.fault, example.task
    which = f" of {ascii_uppercase[variant]}" if len(evidence.plan.variants) > 1 else ""
    when = "" if fault.kind == "worker" else f" at {text.clock(fault.ms)}"
    yield Text(f"    Seed {seed}{which}{when}: {text.one_line(fault.detail)[:400]}")
    if exhibit is None:
        return
    if exhibit.shrunk_from:
        before = counted(exhibit.shrunk_from, "line")
        after = f"{len(exhibit.play)}:" if exhibit.play else "none: it fails with no random play."
        yield Text(f"    Shrunk from {before} to {after}", "dim")
        yield from (Text(f"      {text.one_line(line)}", "yellow") for line in exhibit.play)
    yield from _commands(evidence, exhibit)


def _commands(evidence: Evidence, exhibit: Exhibit) -> Iterator[Text]:
    yield Text("    ") + _command(evidence.view_command(exhibit.replay))
    if evidence.plan.method.explore:
        yield Text("    ") + _command(evidence.run_command(exhibit.script))


def _command(command: str) -> Text:
    return Text(text.one_line(command), "cyan")


def _value(what: str, extreme: Extreme) -> str:
    return f"{extreme.value:,}" if what.startswith("most_") else text.duration(extreme.value)
