import subprocess
import sys
from pathlib import Path

import pytest

from tests.replays.making import record


@pytest.mark.parametrize("args", ["verify tests", "sweep cell.toml --seeds 2 --within 1s"])
def test_workers_import_nothing_from_the_current_folder(project, args):
    record("tests/a.replay")
    record("tests/b.replay")
    for name in ("signal", "socket", "pickle", "threading", "click", "msgspec", "msvcrt"):
        Path(f"{name}.py").write_text("open('ran', 'w')", encoding="utf-8")
    command = [sys.executable, "-m", "drypull", *args.split(), "--jobs", "2"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr
    assert not Path("ran").exists()
