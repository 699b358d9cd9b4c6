"""Importing real dumps. Needs DRYPULL_SAMPLES."""

import os
import subprocess
import sys
from pathlib import Path

from drypull_core.importing.sql_import import Wanted, import_sql
from tests.bench import Row, best_seconds

MENU_TABLES = ("conditions", "gossip_menu", "gossip_menu_option", "npc_text")
MOST_SECONDS = 30


def rows(folder):
    samples = Path(os.environ.get("DRYPULL_SAMPLES", "")) / "azerothcore"
    if not samples.is_dir():
        print("import: skipped, since DRYPULL_SAMPLES is not set", file=sys.stderr)
        return
    dumps = [samples / f"{table}.sql" for table in MENU_TABLES]
    texts = [dump.read_text(encoding="utf-8") for dump in dumps]
    main = [sys.executable, "-c", "from drypull.cli import main; main()"]
    command = [*main, "import", "sql", *dumps, "-o", folder / "menus.toml"]
    whole_s = best_seconds(lambda: subprocess.run(command, check=True, capture_output=True))
    megabytes = sum(dump.stat().st_size for dump in dumps) / 1e6
    yield Row(
        f"`import sql` of every menu ({megabytes:.1f} MB), start to exit",
        f"{whole_s:.1f} s",
        "",
        f"under {MOST_SECONDS} s",
        whole_s < MOST_SECONDS,
    )

    unused = folder / "unused.sql"
    unused.write_text(texts[-1].replace("`npc_text`", "`page_text`"), encoding="utf-8")
    used_s, unused_s = (
        best_seconds(lambda dump=dump: import_sql([dump], Wanted())) for dump in (dumps[-1], unused)
    )
    yield Row(
        "Skipping the dump of an unused table",
        f"{unused_s:.2f} s",
        f"the same rows as npc_text: {used_s:.2f} s",
    )
