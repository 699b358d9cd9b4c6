"""`check` on a module's file, and on a real dump of scripts, which needs DRYPULL_SAMPLES."""

import os
import subprocess
import sys
from pathlib import Path

from tests.bench import Row, best_seconds
from tests.core.azerothcore.checks.worlds import creature, menu, option, row

MODULE_CREATURES = 20


def seconds(folder, *arguments):
    # Bytecode is cached, as an install has it.
    environment = os.environ | {"PYTHONPYCACHEPREFIX": str(folder), "PYTHONDONTWRITEBYTECODE": ""}
    command = [sys.executable, "-m", "drypull", *arguments]

    def run():
        done = subprocess.run(command, check=False, capture_output=True, text=True, env=environment)
        assert done.returncode in (0, 1), done.stderr

    return best_seconds(run)


def module_sql():
    for entry in range(1, MODULE_CREATURES + 1):
        yield creature(entry, AIName="SmartAI", npcflag=1, gossip_menu_id=entry) + menu(entry)
        for number in range(10):
            yield option(entry, number)
            yield row(number, (62, entry, number), (11, 100 + number), (7,), owner=entry)


def rows(folder):
    module = folder / "module.sql"
    module.write_text("".join(module_sql()), encoding="utf-8")
    count = module.read_text(encoding="utf-8").count("\n")
    module_s, bare_s = seconds(folder, "check", module), seconds(folder, "--version")
    yield Row(
        f"`check` of a module's {count} rows, start to exit",
        f"{module_s:.2f} s",
        f"`drypull --version`: {bare_s:.2f} s",
        "under 1 s",
        module_s < 1,
    )

    dump = Path(os.environ.get("DRYPULL_SAMPLES", "")) / "azerothcore" / "smart_scripts.sql"
    if not dump.exists():
        print("check: the dump is skipped, since DRYPULL_SAMPLES is not set", file=sys.stderr)
        return
    count = dump.read_text(encoding="utf-8").count("\n(")
    dump_s = seconds(folder, "check", dump)
    yield Row(
        f"`check` of {count:,} stock script rows, start to exit",
        f"{dump_s:.1f} s",
        f"the module's file: {module_s:.2f} s",
        "under 10 s",
        dump_s < 10,
    )
