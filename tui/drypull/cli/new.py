"""`drypull new`"""

from __future__ import annotations

from pathlib import Path

import click

from drypull_core.support import text
from drypull_core.support.errors import BadInput, unknown

_SCENARIO, _SCRIPT, _REPLAY = "scenario.toml", "tests/first.play", "tests/first.replay"
_SCHEMA = "scenario.schema.json"
_PYTEST_INI = """\
[pytest]
testpaths = tests
# A check that cannot fail is an error, as with `drypull verify --strict`.
drypull_strict = true
# drypull_plugins = my_plugin.py
"""
_GITATTRIBUTES = """\
# To read replay changes in a diff: git config diff.drypull.textconv "drypull dump"
*.replay binary diff=drypull
"""
_COPY_NOTE = """\
# A copy of the built-in `{name}`. Its packs' keys can be overridden here, and
# `drypull show scenario.toml` lists them all.
"""
_COPY_SCRIPT = """\
# pytest runs each .play and .replay file in this folder as one test.
scenario ../scenario.toml

# The replay beside this script holds every event of these ten seconds.
expect actor {player} map={map} at=[{x},{y}]
release {player}
wait 10s
expect actor {player} alive=true
"""
_NEXT = """\
Made {folder}. From there:

  drypull play scenario.toml   play it, and edit it while you do
  drypull keep last tests/     keep the run that you just played
  drypull verify tests         run the tests; so does a pytest installed beside drypull"""


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--from", "builtin", metavar="SCENARIO", help="Start from a built-in scenario.")
def command(folder: Path, builtin: str | None) -> None:
    """Start a folder with a scenario and its first tests."""
    from drypull_core.reference.json_schema import scenario_schema

    scenario, script = _starter() if builtin is None else _copy_of(builtin.lower())
    texts = {
        _SCENARIO: f"#:schema ./{_SCHEMA}\n{scenario}",
        _SCHEMA: scenario_schema(),
        _SCRIPT: script,
        "pytest.ini": _PYTEST_INI,
        ".gitattributes": _GITATTRIBUTES,
    }
    if taken := [name for name in (*texts, _REPLAY) if (folder / name).exists()]:
        raise BadInput(f"already holds {', '.join(taken)}; nothing was written", folder)
    (folder / _SCRIPT).parent.mkdir(parents=True, exist_ok=True)
    for name, content in texts.items():
        (folder / name).write_text(content, encoding="utf-8", newline="\n")
    _record(folder / _SCRIPT, folder / _REPLAY)
    click.echo(text.safe(_NEXT.format(folder=folder)))


def _starter() -> tuple[str, str]:
    from drypull_core.schema.source import BUILTIN_DIR

    scenario, script = (BUILTIN_DIR / "starter" / name for name in ("scenario.toml", "first.play"))
    return scenario.read_text(encoding="utf-8"), script.read_text(encoding="utf-8")


def _copy_of(name: str) -> tuple[str, str]:
    from drypull_core.loading import layers, loader
    from drypull_core.schema import source

    if name not in source.builtin_scenarios():
        raise unknown("built-in scenario", name, source.builtin_scenarios())
    content = loader.load(source.Source(name)).content
    player = content.actors[content.player or ""]
    x, y = player.at
    original = layers.find(name, Path.cwd()).read_text(encoding="utf-8")
    script = _COPY_SCRIPT.format(player=content.player, map=player.map, x=x, y=y)
    return _COPY_NOTE.format(name=name) + original, script


def _record(script_path: Path, replay_path: Path) -> None:
    from drypull._run import start
    from drypull_core.script.file import read_script

    script = read_script(script_path)
    start(script.source.scenario).play(*(line for _, line in script.lines)).save(replay_path)
