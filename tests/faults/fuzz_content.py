"""Wrong values at random keys of the built-in scenarios, and mangled script lines.

    python -m tests.faults.fuzz_content [FIRST_SEED [COUNT]]

Each must run or be bad input: never a traceback, and never a rule that fails.
"""

import random
import sys
from functools import cache
from pathlib import Path

from drypull_core.loading import build, loader, warnings
from drypull_core.schema.source import Source, builtin_scenarios
from drypull_core.script.file import read_script
from drypull_core.script.runner import Runner
from drypull_core.support import keys
from drypull_core.support.errors import BadInput

CORPUS = Path(__file__).parents[2] / "replays" / "corpus"
JUNK = (
    "0", "-1", "1", "1000000000000", "0.5", "nan", "true", '""', '" "', "x", "[]", "[0]", "[0,0]",
    "[-1,99999]", '["x"]', "[[1]]", "[{}]", "{}", "{x=1}", "{x={}}", "1979-05-27", "null", '"',
    "[", "é", "²", "=", "~", "no", "within", "1s",
)  # fmt: skip


@cache
def scenario(name):
    loaded = loader.load(Source(name))
    return loaded, list(keys.flattened(build.plain_data(loaded.content)))


@cache
def corpus_lines():
    scripts = (read_script(path) for path in sorted(CORPUS.rglob("*.play")))
    return sorted({line for script in scripts for _, line in script.lines if line[0] != "#"})


def wrong_value(dice, name):
    every_key = scenario(name)[1]
    table = dice.choice(sorted({key.split(".")[0] for key in every_key}))
    path = dice.choice([key for key in every_key if key.split(".")[0] == table]).split(".")
    key = ".".join(path[: dice.choice((len(path), len(path), dice.randint(1, len(path))))])
    loaded = loader.load(Source(name, sets=(f"{key}={dice.choice(JUNK)}",)))
    warnings.warnings(loaded)
    Runner(loaded, 0).advance_to(1000)


def mangled_lines(dice, name):
    runner = Runner(scenario(name)[0], 0)
    for _ in range(200):
        words = dice.choice(corpus_lines()).split()
        at, junk = dice.randrange(len(words)), dice.choice(JUNK)
        field, equals, _ = words[at].partition("=")
        words[at] = dice.choice(("", junk, field + equals + junk, words[at]))
        try:
            line = runner.parser.parse(" ".join(words))
            if line is not None and not line.text.startswith("wait"):
                runner.run(line)
        except BadInput:
            runner.tick()


def main(first=0, count=2000):
    failed = 0
    for seed in range(first, first + count):
        dice = random.Random(seed)
        try:
            (wrong_value if seed % 4 else mangled_lines)(dice, dice.choice(builtin_scenarios()))
        except BadInput as error:
            if error.__cause__ is not None:
                failed += 1
                print(f"seed {seed}: {error}"[:300], flush=True)
        except Exception as error:
            failed += 1
            print(f"seed {seed}: {error!r}"[:300], flush=True)
    print(f"{count} seeds, {failed} failed")
    return failed


if __name__ == "__main__":
    sys.exit(1 if main(*map(int, sys.argv[1:])) else 0)
