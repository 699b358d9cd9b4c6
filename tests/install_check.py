"""Installs drypull as a user would, away from the checkout, then plays and verifies with it.

`make wheel` runs this twice. It installs a git URL of the last commit with the versions in
constraints.txt, and a built wheel with the lowest versions that pyproject.toml allows.
It needs a POSIX pseudo-terminal.
"""

import os
import re
import subprocess
import sys
import tempfile
import tomllib
import venv
from pathlib import Path

from tests.bench.terminal import terminal

ROOT = Path(__file__).parents[1]


def floors():
    """Return a pin for the lowest allowed version of each dependency, and of the Lua extra's."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needs = [*project["dependencies"], *project["optional-dependencies"]["lua"]]
    return [re.sub(r">=([^,]+).*", r"==\1", each) for each in needs]


def check(requirements, folder):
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
    run(*pip, *requirements)
    with terminal([scripts / "drypull", "play", "stockade"], (120, 40)) as screen:
        screen.wait_for("Cell Block")
        screen.press(":move 16 5\r")
        screen.wait_for("why not")
    assert "why not" in run(scripts / "drypull", "dump", "last")
    run(scripts / "drypull", "verify", "last")
    run(scripts / "drypull", "new", "mine")
    (folder / "mine").rename(folder / "moved")
    run(scripts / "drypull", "verify", "moved", ROOT / "replays" / "corpus" / "waygate")
    return lambda *args: run(scripts / "drypull", *args)


def smoke_test(drypull):
    """Use each dependency: the rules, Lua, SQL, the viewer, the sweep's report and TOML output."""
    drypull("verify", ROOT / "replays" / "corpus", ROOT / "examples" / "castwatch.play")
    drypull("verify", ROOT / "examples" / "spellbars.play")
    drypull("export", "last", "moment.svg")
    drypull("sweep", "stockade", "--seeds", "2", "--within", "10s", "--jobs", "2")
    drypull("import", "sql", ROOT / "tests" / "tui" / "panels" / "script" / "ogre.sql")


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        build = (sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT)
        subprocess.run(build, check=True, capture_output=True)
        for way in ("git", "wheel"):
            (folder / way).mkdir()
        check(["-c", ROOT / "constraints.txt", f"git+{ROOT.as_uri()}"], folder / "git")
        print("Installed from git: it plays and verifies.")
        smoke_test(check([next(folder.glob("*.whl")), *floors()], folder / "wheel"))
        print("Installed from a wheel, at the lowest versions: it plays and verifies.")


if __name__ == "__main__":
    main()
