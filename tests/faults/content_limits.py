"""Input at the limits of content and scripts, through the real command, under a 1 GiB memory cap.

    python -m tests.faults.content_limits [CASE...]

Input past a limit must be refused by name, and input inside it handled, each within its share of
CPU time. The cap needs Linux.
"""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from drypull_core.support import limits

SEED = 9
CAP_BYTES = 2**30
QUICK_S, SLOW_S = 5, 60
SIDE = limits.MAP_SIDE_FIELDS
CASES = {}


def case(status, says, budget_s=QUICK_S):
    """A case returns its files. With a `s.play` it is run, and otherwise `s.toml` is checked."""

    def register(make):
        CASES[make.__name__] = make, status, says, budget_s
        return make

    return register


def room(width=8, height=4, field="."):
    return '[maps.m]\nrows = """\n' + (field * width + "\n") * height + '"""\n'


def crowd(count, side=64, keys='template = "dummy"'):
    places = random.Random(SEED).sample(range(side * side), count)
    return "".join(
        f"[actors.actor_{n}]\n{keys}\nat = [{at % side}, {at // side}]\n"
        for n, at in enumerate(places)
    )


def filled(line, head=""):
    """Return `head`, then as many of `line(n)` as fit in a file."""
    parts, size = [head], len(head)
    while size + len(part := line(len(parts))) <= limits.FILE_BYTES:
        parts.append(part)
        size += len(part)
    return "".join(parts)


def scripted(script, scenario=None):
    return {
        "s.toml": 'player = "actor_0"\n' + (scenario or room(64, 64) + crowd(2)),
        "s.play": script,
    }


def includes(depth):
    files = {f"{n}.toml": f'include = ["{n + 1}.toml"]\n' for n in range(1, depth)}
    return files | {"s.toml": 'include = ["1.toml"]\n', f"{depth}.toml": room()}


@case(2, "over the limit of 1024 × 1024")
def map_too_wide():
    return {"s.toml": room(SIDE + 1, 2)}


@case(2, "over the limit of 1024 × 1024", 15)
def map_far_too_tall():
    return {"s.toml": room(1, 8_000_000)}


@case(2, "over the limit of 2000")
def one_actor_too_many():
    return {"s.toml": room(64, 64) + crowd(limits.ACTORS + 1)}


@case(0, "Checks passed: 10000", 2)
def thousands_of_checks():
    said = "".join(f"say line_{n}_\n" for n in range(5000))
    checks = (f"expect said text~line_{n}_\nexpect no said text~other_{n}\n" for n in range(5000))
    return scripted(said + "".join(checks))


@case(0, "Checks passed: 10000", 2)
def thousands_of_checks_on_a_long_fight():
    boss = "[actors.boss]\nat = [0, 0]\naggro_yards = 99\nattack_damage = 1\nswing_ms = 50\n"
    checks = (f"expect no damage amount>{n + 1}\nexpect next damage\n" for n in range(5000))
    return scripted("wait 300s\n" + "".join(checks), room(8, 8) + crowd(1, 8) + boss)


@case(2, "over the limit of 2000", 2)
def far_too_many_actors():
    return {"s.toml": filled(lambda n: f"a{n} = {{at = [1, 1]}}\n", room() + "[actors]\n")}


@case(2, "over the limit of 16 MiB")
def scenario_too_long():
    return {"s.toml": "#" * (limits.FILE_BYTES + 1)}


@case(2, "over the limit of 16 MiB")
def script_too_long():
    return scripted("#" * (limits.FILE_BYTES + 1))


@case(2, "past the limit of 16")
def includes_too_deep():
    return includes(limits.INCLUDE_DEPTH + 1)


@case(2, "limit of 24 game hours")
def run_too_long():
    return scripted("wait 50ms\nwait 86400s\n")


@case(2, "limit of 24 game hours")
def run_too_long_in_parts():
    return scripted("wait 3600s\n" * 25, room(64, 64) + crowd(200, keys="aggro_yards = 5"))


@case(2, "past the limit of 32")
def key_too_deep():
    return {"s.toml": "a" + ".a" * 1_000_000 + " = 1\n"}


@case(0, "No errors")
def deepest_includes():
    return includes(limits.INCLUDE_DEPTH)


@case(0, "Checks passed: 1", SLOW_S)
def longest_run():
    return scripted("wait 86400s\nexpect no damage\n")


@case(0, "No errors", 15)
def largest_world_checked():
    return {"s.toml": room(SIDE, SIDE) + crowd(limits.ACTORS, SIDE)}


@case(0, "Checks passed: 1", SLOW_S)
def largest_world_fighting():
    boss = "[actors.boss]\nat = [0, 0]\nattack_damage = 1\nmax_health = 1000000\n"
    keys = 'team = "party"\nnpc = true\naggro_yards = 2000\nattack_damage = 1'
    world = room(SIDE, SIDE) + crowd(limits.ACTORS - 1, SIDE, keys) + boss
    return scripted("wait 3s\nexpect moved\n", world)


@case(0, "No errors", SLOW_S)
def largest_gates():
    gate = '[gates.g{}]\nmap = "m"\narea = [1, 1, 1023, 1023]\nto_map = "m"\nto = [0, 0]\n'
    return {"s.toml": room(SIDE, SIDE) + crowd(1) + "".join(map(gate.format, range(40)))}


@case(0, "No errors", SLOW_S)
def longest_scenario():
    return {"s.toml": filled(lambda n: f"[spells.s{n}]\ndamage = {n}\nrange_yards = 1.5\n")}


def rows_on_everyone(count):
    rows = "".join(f'r{n} = {{then = "r{n + 1}"}}\n' for n in range(count)) + f"r{count} = {{}}\n"
    actors = crowd(limits.ACTORS, keys='template = "t"')
    return {"s.toml": room(64, 64) + actors + "[templates.t.ai_rows]\n" + rows}


@case(0, "No errors", SLOW_S)
def many_rows_on_many_actors():
    return rows_on_everyone(490)


@case(2, "over the limit of 2000000")
def too_many_rows_on_many_actors():
    return rows_on_everyone(3000)


@case(2, "not enough memory", SLOW_S)
def most_tables():
    return {"s.toml": filled(lambda n: f"[{n:x}.a.b]\n")}


@case(0, "Checks passed: 1", SLOW_S)
def most_lines():
    return scripted(filled(lambda _: "mark\n", "expect no damage\n"))


@case(0, "Checks passed: 5000", 15)
def thousands_of_waits():
    boss = "[actors.boss]\nat = [0, 0]\naggro_yards = 99\nattack_damage = 1\n"
    return scripted("wait for damage\n" * 5000, room(8, 8) + crowd(1, 8) + boss)


@case(0, "Checks passed: 1", 2 * SLOW_S)
def longest_script():
    moves = ("move 1 1", "wait 50ms", "move 9 9", "stop", "say hello")
    pick = random.Random(SEED).choice
    return scripted(filled(lambda _: pick(moves) + "\n", "expect no damage\n"))


@case(0, "Checks passed", SLOW_S)
def longest_script_of_checks():
    return scripted(filled(lambda n: f"say {n}\nexpect said text={n}\nexpect no damage\nmark\n"))


@case(2, "unknown actor", 15)
def script_of_typos():
    world = room(64, 64) + crowd(limits.ACTORS)
    return scripted(filled(lambda n: f"attack actr_{n}\n"), world)


@case(2, "unknown key", 15)
def thousands_of_unknown_keys():
    return {"s.toml": "".join(f"[spells.s{n}]\ndamge = 1\n" for n in range(50_000))}


@case(2, "unknown spell", 15)
def thousands_of_unknown_names():
    spells = "".join(f"[spells.spell_{n}]\n" for n in range(20_000))
    wrong = "".join(f'[templates.t{n}]\nspells = ["spel_{n}"]\n' for n in range(5000))
    return {"s.toml": spells + wrong}


@case(2, "is blocked", 15)
def everyone_in_a_wall():
    solid = room(SIDE, SIDE, "#").replace("#", ".", 1)
    return {"s.toml": solid + crowd(limits.ACTORS, SIDE)}


@case(0, "warnings", 15)
def thousands_of_warnings():
    return {"s.toml": "".join(f"[quests.q{n}]\n" for n in range(20_000))}


def attempt(name):
    import resource  # Not on Windows, where the test suite still imports this file.

    make, status, says, budget_s = CASES[name]

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (CAP_BYTES, CAP_BYTES))
        resource.setrlimit(resource.RLIMIT_CPU, (budget_s, budget_s))

    with tempfile.TemporaryDirectory() as folder:
        files = make()
        for file, text in files.items():
            Path(folder, file).write_text(text, encoding="utf-8")
        args = ["run", "s.toml", "--script", "s.play"] if "s.play" in files else ["check", "s.toml"]
        with Path(folder, "out").open("w+", encoding="utf-8") as out:
            child = subprocess.Popen(
                [sys.executable, "-m", "drypull", *args],
                cwd=folder, stdout=out, stderr=out, preexec_fn=cap,
                env=os.environ | {"DRYPULL_HOME": folder},
            )  # fmt: skip
            _, waited, used = os.wait4(child.pid, 0)
            child.returncode = os.waitstatus_to_exitcode(waited)
            out.seek(0)
            said = out.read()
    fine = child.returncode == status and says in said and "Traceback" not in said
    took = f"{used.ru_utime + used.ru_stime:5.1f} s of {budget_s:2}  {used.ru_maxrss >> 10:4} MiB"
    fault = "" if fine else f"  status {child.returncode}: {said[-200:]!r}"
    print(f"{'ok  ' if fine else 'FAIL'} {name:28} {took}{fault}", flush=True)
    return fine


if __name__ == "__main__":
    failed = [name for name in sys.argv[1:] or CASES if not attempt(name)]
    sys.exit(1 if failed else 0)
