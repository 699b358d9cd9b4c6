"""Saving the runs worth looking at, each as a replay and a script.

A run is a function of its seed, so the workers record nothing: these few are played again here.
"""

from __future__ import annotations

import contextlib
import hashlib
import os
import re
import shlex
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from string import ascii_uppercase

from drypull_core import VERSION
from drypull_core.addons.loading import bundle
from drypull_core.script.file import write_script
from drypull_core.script.runner import Runner
from drypull_core.script.steps import Line
from drypull_core.support import files, text
from drypull_core.support.errors import BadInput, short_path
from drypull_replays import library
from drypull_replays.format import outputs, paths
from drypull_replays.format.recorder import Recorder
from drypull_replays.reader import SUFFIX
from drypull_replays.sweep.plan import Plan
from drypull_replays.sweep.result import Fault, Task
from drypull_replays.sweep.shrink import shrunk
from drypull_replays.sweep.tally import Example, Trouble
from drypull_replays.sweep.trial import Trial


@dataclass(frozen=True)
class Exhibit:
    """A saved run."""

    task: Task
    script: Path
    replay: Path
    fault: Fault | None = None
    play: Sequence[str] = ()
    """Its random play."""
    shrunk_from: int = 0


@dataclass
class Evidence:
    """Saves runs into one folder, and remembers them."""

    plan: Plan
    folder: Path
    runs: dict[Task, Exhibit] = field(default_factory=dict)
    faults: dict[Example, Exhibit] = field(default_factory=dict)
    scripts: dict[int, Path] = field(default_factory=dict)
    """For each variant: the script that plays any of its seeds."""

    def save_scripts(self, seed: int) -> None:
        """Save the script that `run` needs to play a seed of each variant."""
        for n, variant in enumerate(self.plan.variants):
            name = self._letter(n) or "sweep"
            self.scripts[n] = self._script(name, Task(seed, n), variant.lines)

    def save_run(self, task: Task) -> None:
        """Save a run whole."""
        if task not in self.runs:
            self.runs[task] = self._whole(task)

    def save_trouble(self, trouble: Trouble) -> None:
        """Save the examples of a fault, or of random play only the one that shrinks the most."""
        if self.plan.method.explore and trouble.examples[0].fault.kind != "worker":
            self._save_smallest(trouble.examples)
            return
        for example in trouble.examples:
            if example.fault.kind != "worker":
                self.save_run(example.task)
                self.faults[example] = self.runs[example.task]

    def view_command(self, replay: Path) -> str:
        """Return the command that opens a saved replay."""
        short = f"{replay.parent.name}/{replay.stem}"
        return _command("view", short if library.find(short) == replay else short_path(replay))

    def run_command(self, script: Path, *more: str) -> str:
        """Return the command that plays a saved script."""
        plugins = [word for path in self.plan.plugin_files for word in ("--plugin", str(path))]
        return _command("run", "--script", short_path(script), *plugins, *more)

    def _whole(self, task: Task) -> Exhibit:
        name, play = f"{self._letter(task.variant)}{task.seed}", []
        if self.plan.method.explore:
            trial = Trial(self.plan, task)
            trial.run()
            play = trial.played
        lines = self._around(task, play, closing=True)
        return Exhibit(task, self._script(name, task, lines), self._replay(name, task, lines))

    def _save_smallest(self, examples: Sequence[Example]) -> None:
        found = []
        for example in examples:
            play, fault = shrunk(self.plan, example.task, example.fault)
            found.append((len(play), example, play, fault))
            if len(play) <= 2:
                break
        _, example, play, fault = min(found)
        task = example.task
        lines = self._around(task, play, closing=fault.kind == "check")
        # `run` checks no invariants, so the script gets a line that fails in their place.
        with contextlib.suppress(BadInput):
            lines += self.plan.variants[task.variant].parser.parse_all([(1, fault.check)])
        name = f"{self._letter(task.variant)}{task.seed}-{_slug(fault.title)}"
        script = self._script(name, task, lines, f"{fault.title}: {fault.detail}")
        replay = self._replay(name, task, lines)
        self.faults[example] = Exhibit(task, script, replay, fault, play, example.explored)

    def _around(self, task: Task, play: Sequence[str], closing: bool) -> list[Line]:
        variant = self.plan.variants[task.variant]
        before, after = variant.around_play()
        return [*before, *variant.parser.parse_all(enumerate(play, 1)), *(after if closing else ())]

    def _script(self, name: str, task: Task, lines: Sequence[Line], remark: str = "") -> Path:
        path, given = self.folder / f"{name}.play", self.plan.method.script
        if given is not None and paths.real(path) == paths.real(Path(given.file)):
            raise BadInput("this is the sweep's own script; choose another --out", path)
        outputs.check_kind(path, outputs.SCRIPT)
        source = paths.stored(self.plan.variants[task.variant].scenario.source, path)
        body = write_script(source, task.seed, (line.text for line in lines))
        self.folder.mkdir(parents=True, exist_ok=True)
        path.write_text(f"# {text.one_line(remark)}\n{body}" if remark else body, encoding="utf-8")
        return path

    def _replay(self, name: str, task: Task, lines: Sequence[Line]) -> Path:
        path, scenario = self.folder / f"{name}{SUFFIX}", self.plan.variants[task.variant].scenario
        with Recorder(path, scenario, task.seed, force=True) as recorder:
            try:
                recorder.run_all(Runner(scenario, task.seed, [recorder]), lines)
            except BadInput:
                raise
            except (Exception, SystemExit):
                pass  # The crash is already in the report, and the replay ends where it struck.
        return path

    def _letter(self, variant: int) -> str:
        return ascii_uppercase[variant] if len(self.plan.variants) > 1 else ""


def default_folder(plan: Plan) -> Path:
    """Return a folder in drypull's own, which only a sweep of the very same things shares."""
    source = plan.variants[0].scenario.source
    code = [files.read_bytes(each) for each in plan.plugin_files]
    code += bundle.pack(source.addons).contents.values()
    content = [(each.scenario.source, each.scenario.data) for each in plan.variants]
    digest = hashlib.sha256(ascii((VERSION, plan.method, content, code)).encode()).hexdigest()
    return library.sweeps_folder() / f"{_slug(Path(source.scenario).stem)}-{digest[:6]}"


def _slug(words: str) -> str:
    return re.sub(r"\W+", "-", words.lower())[:48].strip("-")


def _command(*words: str) -> str:
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join(("drypull", *words))
