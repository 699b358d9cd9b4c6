"""Do the tests notice a wrong rule? `python -m tests.faults.mutate [--seed N] [--sample N] [PART]`

It draws a seeded sample of the mutants of the rules, the AI and SmartAI, and prints those that no
test kills. docs/contributing.md gives the method and the last figure. It needs `fork`.
"""

import argparse
import gc
import hashlib
import importlib
import os
import pickle
import pkgutil
import random
import resource
import shutil
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter, defaultdict
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from types import FunctionType

import pytest
from _pytest.runner import runtestprotocol

from tests.faults.mutants import instrument, marks_that_name, mutants_of

ROOT = Path(__file__).parents[2]
CORE = ROOT / "core" / "drypull_core"
SERVER_FOLDERS = ("smartai", "creatures", "conditions", "quests", "talk")
FOLDERS = ("rules", "ai", *(f"azerothcore/{name}" for name in SERVER_FOLDERS))
FILES = sorted(path for folder in FOLDERS for path in (CORE / folder).rglob("*.py"))
TESTS = (
    *(f"tests/core/{name}" for name in ("rules", "ai", "engine", "plugins")),
    *(f"tests/core/azerothcore/{name}" for name in (*SERVER_FOLDERS, "spells", "conversion")),
    "tests/server_cases/test_server_cases.py",
    "tests/released_runs",
    "replays/corpus",
)
CACHE = ROOT / ".pytest_cache" / "mutate.pickle"
MAX_MEMORY_BYTES = 3 * 2**30
EXIT_CODES = {"killed": 10, "survived": 11, "out of budget": 12, "timed out": -signal.SIGPROF}
KILLS = ("killed", "timed out")
# By the name of their file: the live functions, and those of them that cache their answers.
FUNCTIONS = defaultdict(list)
CACHED = defaultdict(list)


@dataclass
class Reach:
    """What a test does with no mutant."""

    passed: bool
    cpu_s: float
    marks: dict[str, frozenset[int]]
    """By file: the marks that it passes."""


def digest(*paths):
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()


def passes(test):
    for path in FILES:  # A cached answer would hide a line, or a mutant.
        for cached in CACHED[str(path)]:
            cached.cache_clear()
    passed = not any(report.failed for report in runtestprotocol(test, log=False))
    for folder in Path(test.config.option.basetemp).iterdir():  # pytest slows as they pile up.
        if folder.is_symlink():
            folder.unlink()
        else:
            shutil.rmtree(folder)
    return passed


def import_everything():
    """Do once what each child would otherwise do again, and find the live functions."""
    for module in pkgutil.walk_packages([str(CORE)], "drypull_core."):
        if not module.name.startswith(("drypull_core.addons", "drypull_core.reference")):
            importlib.import_module(module.name)
    for each in gc.get_objects():
        if type(each) is FunctionType:
            FUNCTIONS[each.__code__.co_filename].append(each)
        elif type(each).__name__ == "_lru_cache_wrapper":
            CACHED[getattr(sys.modules.get(each.__module__), "__file__", "")].append(each)


def in_a_child(work, *arguments):
    """Return the exit code of a forked process that does some work."""
    if (child := os.fork()) == 0:
        try:
            with redirect_stdout(None):
                os._exit(work(*arguments))
        except BaseException:
            traceback.print_exc()
            os._exit(1)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def record_reach(keys):
    known = pickle.loads(CACHE.read_bytes()) if CACHE.exists() else {}
    if unknown := [test for test, key in keys.items() if key not in known]:
        marks = {str(path): set() for path in FILES}
        for name, reached in marks.items():
            instrument(Path(name), FUNCTIONS[name], reached)
        for test in unknown:
            start_s = time.process_time()
            passed = passes(test)
            reached = {name: frozenset(own) for name, own in marks.items() if own}
            known[keys[test]] = Reach(passed, time.process_time() - start_s, reached)
            for name in reached:
                marks[name].clear()
        CACHE.parent.mkdir(exist_ok=True)
        CACHE.write_bytes(pickle.dumps({key: known[key] for key in keys.values()}))
    return 0


def reach_of(tests):
    """Return each passing test's reach. It is recorded again when its file or the core changes."""
    core = digest(*sorted(CORE.rglob("*.py")), Path(__file__).with_name("mutants.py"))
    keys = {test: (core, digest(test.path), test.nodeid, str(ROOT)) for test in tests}
    assert in_a_child(record_reach, keys) == 0
    known = pickle.loads(CACHE.read_bytes())
    for test, key in keys.items():
        if not known[key].passed:
            print(f"Left out, since it fails with no mutant: {test.nodeid}")
    return {test: known[key] for test, key in keys.items() if known[key].passed}


def tests_for(mutant, reach):
    """Return the tests that reach a mutant, the likeliest to kill it soon first.

    That is a quick one which passes marks of the mutant's file that few others do, and is not like
    one before it. Those in which a forced condition comes out that way in any case go last.
    """
    name = str(mutant.path)
    wanted = {name: {mutant.mark}}
    if mutant.constant:
        named = {str(path): marks_that_name(mutant.constant, path) for path in FILES}
        wanted = {file: marks for file, marks in named.items() if marks}
    reaching = {
        test: seen.marks.get(name, frozenset())
        for test, seen in sorted(reach.items(), key=lambda pair: pair[1].cpu_s)
        if any(not marks.isdisjoint(seen.marks.get(file, ())) for file, marks in wanted.items())
    }
    counts = Counter(mark for marks in reaching.values() for mark in marks)
    folder = "/".join(mutant.path.parent.relative_to(CORE).parts[:2])
    alike, ranks = Counter(), {}
    for test, marks in reaching.items():
        alike[test.path, marks] += 1
        rarity = 0.01 + sum(1 / counts[mark] for mark in marks)
        cost = reach[test].cpu_s * alike[test.path, marks] / rarity
        blind = not mutant.constant and mutant.telling_mark not in marks
        ranks[test] = blind, cost * (1 if folder in test.nodeid else 2)
    return sorted(ranks, key=ranks.get)


def try_in_this_process(mutant, tests, reach, budget_s):
    resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    mutant.install(FUNCTIONS[str(mutant.path)])
    for test in tests:
        if time.process_time() > budget_s:
            return EXIT_CODES["out of budget"]
        signal.setitimer(signal.ITIMER_PROF, 3 + 10 * reach[test].cpu_s)
        if not passes(test):
            return EXIT_CODES["killed"]
    return EXIT_CODES["survived"]


def verdict_on(mutant, reach, budget_s):
    tests = tests_for(mutant, reach)
    if not tests:
        return "unreached"
    code = in_a_child(try_in_this_process, mutant, tests, reach, budget_s)
    return {code: verdict for verdict, code in EXIT_CODES.items()}.get(code, "crashed")


class Mutation:
    """A pytest plugin that tries the mutants in place of the usual run."""

    def __init__(self, options):
        self.options = options

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session):
        assert not session.testsfailed, "the tests could not be collected"
        options = self.options
        import_everything()
        gc.freeze()
        reach = reach_of(session.items)
        for test in {test.path: test for test in reach if reach[test].cpu_s < 0.1}.values():
            passes(test)  # Fills the loader's caches.
        files = [path for path in FILES if any(part in str(path) for part in options.parts)]
        mutants = [mutant for path in files for mutant in mutants_of(path)]
        sample = random.Random(options.seed).sample(mutants, min(options.sample, len(mutants)))
        print(f"{len(sample)} of {len(mutants)} mutants, {len(reach)} tests", flush=True)
        gc.freeze()
        verdicts = Counter()
        for mutant in sample[options.share - 1 :: options.shares]:
            verdict = verdict_on(mutant, reach, options.budget)
            verdicts[verdict] += 1
            print(f"{verdict:13} {mutant.path.relative_to(CORE)}:{mutant}", flush=True)
        kills, total = sum(verdicts[each] for each in KILLS), verdicts.total()
        print(f"Killed {kills} of {total}, {kills / total:.1%}: {dict(verdicts)}")
        return True


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=[""], help="only files whose path has one")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--sample", type=int, default=400, help="how many mutants to draw")
    parser.add_argument("--budget", type=float, default=20, help="CPU seconds for each mutant")
    parser.add_argument("--shares", type=int, default=1, help="how many processes share the sample")
    parser.add_argument("--share", type=int, default=1, help="which of them this is, from 1")
    options = parser.parse_args()
    tests = [str(ROOT / each) for each in TESTS if (ROOT / each).exists()]
    with tempfile.TemporaryDirectory() as folder:
        flags = ["-qs", "--tb=no", "--assert=plain", "--no-summary", f"--basetemp={folder}"]
        return pytest.main([*flags, *tests], [Mutation(options)])


if __name__ == "__main__":
    sys.exit(main())
