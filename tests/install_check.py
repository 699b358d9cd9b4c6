"""Installs drypull as a user would, away from the checkout, then plays and verifies with it.

`make wheel` runs this, once from a built wheel and once from a git URL of the last commit.
"""

import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).parents[1]
PLAY = """
import asyncio
from drypull_sessions.plan import Plan
from drypull_sessions.process import CoreProcess
from drypull_tui.live import run_live
import textual.app

async def pull(pilot):
    await pilot.pause()
    await pilot.press("colon", *"move 16 5", "enter", "colon", *"wait for chain_hop", "enter")
    while not pilot.app.screen.model.recent("chain_hop"):
        await asyncio.sleep(0.05)
    await pilot.press("ctrl+q")

run = textual.app.App.run
textual.app.App.run = lambda app, **_: run(app, headless=True, auto_pilot=pull)
from drypull.cli import main
main(["play", "stockade"])
"""


def check(requirement, folder):
    venv.create(folder / "venv")
    scripts = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    env = os.environ | {"DRYPULL_HOME": str(folder / "home")}

    def run(*command):
        done = subprocess.run(
            command, cwd=folder, env=env, capture_output=True, encoding="utf-8", timeout=300
        )
        if done.returncode:
            sys.exit(f"{command[:3]} failed:\n{done.stdout}{done.stderr}")
        return done.stdout

    pip = (sys.executable, "-m", "pip", "--python", scripts / "python", "install", "--no-compile")
    run(*pip, "-c", ROOT / "constraints.txt", requirement)
    run(scripts / "python", "-c", PLAY)
    assert "Chain Lightning" in run(scripts / "drypull", "dump", "last")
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
