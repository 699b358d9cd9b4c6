"""Installs drypull as a user would, away from the checkout, then plays and verifies with it.

`make wheel` runs this, once from a built wheel and once from a git URL of the last commit.
It needs a POSIX pseudo-terminal.
"""

import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from tests.bench.terminal import terminal

ROOT = Path(__file__).parents[1]


def check(requirement, folder):
    venv.create(folder / "venv")
    scripts = folder / "venv" / "bin"
    os.environ["DRYPULL_HOME"] = str(folder / "home")
    os.chdir(folder)

    def run(*command):
        done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300)
        if done.returncode:
            sys.exit(f"{command[:3]} failed:\n{done.stdout}{done.stderr}")
        return done.stdout

    pip = (sys.executable, "-m", "pip", "--python", scripts / "python", "install", "--no-compile")
    run(*pip, "-c", ROOT / "constraints.txt", requirement)
    with terminal([scripts / "drypull", "play", "stockade"], (120, 40)) as screen:
        screen.wait_for("Cell Block")
        screen.press(":move 16 5\r")
        screen.wait_for("why not")
    assert "why not" in run(scripts / "drypull", "dump", "last")
    run(scripts / "drypull", "verify", "last")
    run(scripts / "drypull", "new", "mine")
    (folder / "mine").rename(folder / "moved")
    run(scripts / "drypull", "verify", "moved", ROOT / "replays" / "corpus" / "waygate")


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        build = (sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT)
        subprocess.run(build, check=True, capture_output=True)
        ways = {"wheel": next(folder.glob("*.whl")), "git": f"git+{ROOT.as_uri()}"}
        for way, requirement in ways.items():
            (folder / way).mkdir()
            check(requirement, folder / way)
            print(f"Installed from {way}: it plays and verifies.")


if __name__ == "__main__":
    main()
