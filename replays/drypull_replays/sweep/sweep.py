"""A whole sweep: run its seeds, then save those worth looking at."""

from __future__ import annotations

from collections.abc import Callable, Generator
from contextlib import closing
from pathlib import Path

from drypull_replays import pruning
from drypull_replays.sweep import interrupts, trial
from drypull_replays.sweep.cluster import run_on_cluster
from drypull_replays.sweep.evidence import Evidence, default_folder
from drypull_replays.sweep.plan import Plan
from drypull_replays.sweep.report.findings import MAX_TROUBLES
from drypull_replays.sweep.result import Result, Task
from drypull_replays.sweep.tally import Tally
from drypull_replays.sweep.workers import run_in_processes


class Sweep:
    """Whatever ends `run` or `save` early, `tally` and `evidence` hold all that was done."""

    def __init__(self, plan: Plan, seeds: range, folder: Path | None = None) -> None:
        self.plan, self.seeds = plan, seeds
        self.planned = len(seeds) * len(plan.variants)
        self.tally = Tally(len(plan.variants))
        self.evidence = Evidence(plan, folder or default_folder(plan))

    def run(
        self,
        jobs: int = 1,
        cluster: str | None = None,
        on_result: Callable[[Result], None] = lambda _: None,
        tell: Callable[[str], None] = lambda _: None,
    ) -> None:
        """Play every seed, on a cluster or in `jobs` processes. One job runs in this process."""
        tasks = self.plan.tasks(self.seeds)
        results: Generator[Result, None, None]
        if cluster is not None:
            results = run_on_cluster(self.plan, tasks, self.planned, cluster, tell)
        elif jobs > 1:
            results = run_in_processes(self.plan, tasks, min(jobs, self.planned))
        else:
            results = (trial.run(self.plan, task) for task in tasks)
        with closing(results):
            for result in results:
                with interrupts.deferred():
                    self.tally.add(result)
                    on_result(result)

    def save(self, extremes: bool = True, tell: Callable[[str], None] = lambda _: None) -> None:
        """Save the faults, and with `extremes` the seeds that the report names."""
        evidence, explore = self.evidence, self.plan.method.explore
        for trouble in self.tally.worst_first()[:MAX_TROUBLES]:
            tell(f"{'Shrinking' if explore else 'Saving'}: {trouble.examples[0].fault.title}")
            evidence.save_trouble(trouble)
        pruning.prune_sweeps()
        if not extremes:
            return
        tell("Saving replays")
        if not explore:
            evidence.save_scripts(self.seeds.start)
        for n, totals in enumerate(self.tally.variants):
            # Random play has no extremes worth naming, but a seed run by itself was asked for.
            seeds = [each.seed for each in totals.extremes.values() if not explore]
            for seed in self.seeds if len(self.seeds) == totals.runs == 1 else seeds:
                evidence.save_run(Task(seed, n))
