"""`drypull new`"""

from __future__ import annotations

import re
from pathlib import Path

import click

from drypull_core.support import text
from drypull_core.support.errors import BadInput, unknown

_SCENARIO, _SCRIPT = "scenario.toml", "tests/first.play"
_IN_SQL, _OWN_SQL = "lantern", "data/sql/db-world/lantern.sql"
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
_NEXT_IN_SQL = f"""

The SQL is in {_OWN_SQL}.

  drypull check scenario.toml      say what a server would, and more
  drypull rehearse scenario.toml   list what each creature does
  drypull verify tests --coverage  list the rows that no test reaches"""


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--from", "builtin", metavar="SCENARIO", help="Start from a built-in scenario.")
@click.option("--sql", is_flag=True, help="Start from SQL for AzerothCore: an escort and a boss.")
def command(folder: Path, builtin: str | None, sql: bool) -> None:
    """Start a folder with a scenario and its first tests."""
    from drypull_core.reference.json_schema import scenario_schema

    name = builtin and builtin.lower()
    if sql and name not in (None, _IN_SQL):
        raise click.UsageError("give --sql or --from, not both")
    if sql or name == _IN_SQL:
        texts = _sql_starter()
    else:
        texts = _starter() if name is None else _copy_of(name)
    replays = {each: each.replace(".play", ".replay") for each in texts if each.endswith(".play")}
    texts[_SCENARIO] = f"#:schema ./{_SCHEMA}\n{texts[_SCENARIO]}"
    texts |= {
        _SCHEMA: scenario_schema(),
        "pytest.ini": _PYTEST_INI,
        ".gitattributes": _GITATTRIBUTES,
    }
    if taken := [name for name in (*texts, *replays.values()) if (folder / name).exists()]:
        raise BadInput(f"already holds {', '.join(taken)}; nothing was written", folder)
    for file, content in texts.items():
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_text(content, encoding="utf-8", newline="\n")
    for script, replay in replays.items():
        _record(folder / script, folder / replay)
    click.echo(text.safe(_NEXT.format(folder=folder) + (_NEXT_IN_SQL if _OWN_SQL in texts else "")))


def _builtin_text(name: str) -> str:
    from drypull_core.schema.source import BUILTIN_DIR

    return (BUILTIN_DIR / name).read_text(encoding="utf-8")


def _starter() -> dict[str, str]:
    return {
        _SCENARIO: _builtin_text("starter/scenario.toml"),
        _SCRIPT: _builtin_text("starter/first.play"),
    }


def _sql_starter() -> dict[str, str]:
    """The SQL that ships is laid out as a module's, and the stock rows are kept apart from it."""
    scenario = _builtin_text(f"scenarios/{_IN_SQL}.toml")
    includes = 'include = ["tests/stock.sql", "data/sql"]'
    return {
        _SCENARIO: re.sub(r"(?m)^include = .*", includes, scenario),
        _OWN_SQL: _builtin_text(f"scenarios/{_IN_SQL}/{_IN_SQL}.sql"),
        "tests/stock.sql": _builtin_text(f"scenarios/{_IN_SQL}/stock.sql"),
        "tests/escort.play": _builtin_text("starter/sql/escort.play"),
        "tests/boss.play": _builtin_text("starter/sql/boss.play"),
    }


def _copy_of(name: str) -> dict[str, str]:
    from drypull_core.loading import layers, loader
    from drypull_core.schema import source

    if name not in source.builtin_scenarios():
        raise unknown("built-in scenario", name, source.builtin_scenarios())
    content = loader.load(source.Source(name)).content
    player = content.actors[content.player or ""]
    x, y = player.at
    original = layers.find(name, Path.cwd()).read_text(encoding="utf-8")
    script = _COPY_SCRIPT.format(player=content.player, map=player.map, x=x, y=y)
    return {_SCENARIO: _COPY_NOTE.format(name=name) + original, _SCRIPT: script}


def _record(script_path: Path, replay_path: Path) -> None:
    from drypull._run import start
    from drypull_core.script.file import read_script

    script = read_script(script_path)
    start(script.source.scenario).play(*(line for _, line in script.lines)).save(replay_path)
