"""The first release, unpacked from git, to measure beside today's code."""

import io
import os
import subprocess
import sys
import zipfile
from pathlib import Path

COMMIT = "76763da"
TODAY = Path(__file__).parents[2]
_PACKAGES = ("core", "replays", "sessions", "tui")


def unpacked(folder):
    """Return a tree of the release, or None when git or the commit is not there."""
    command = ["git", "archive", "--format=zip", COMMIT, *_PACKAGES, "tests/bench"]
    try:
        archive = subprocess.run(command, cwd=TODAY, check=True, capture_output=True).stdout
    except (OSError, subprocess.CalledProcessError):
        return None
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder / COMMIT)
    (folder / COMMIT / "tests" / "__init__.py").touch()
    return folder / COMMIT


def run_in(tree, code, *arguments):
    """Run Python code on one tree's packages, in a new process, and return what it prints."""
    path = os.pathsep.join(str(tree / each) for each in ("", *_PACKAGES))
    guard = f"import drypull_core\nassert drypull_core.__file__.startswith({str(tree)!r})\n"
    command = [sys.executable, "-c", guard + code, *map(str, arguments)]
    env = os.environ | {"PYTHONPATH": path}
    return subprocess.check_output(command, cwd=tree, env=env, text=True)
