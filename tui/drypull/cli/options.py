"""The flags that several commands share."""

from __future__ import annotations

from pathlib import Path

import click

from drypull_core.support import limits

FILE = click.Path(dir_okay=False, path_type=Path)

seed = click.option(
    "--seed", type=click.IntRange(0, limits.SEED), metavar="N", help="The seed of the dice."
)
layers = click.option(
    "--with", "layers", multiple=True, metavar="PACK_OR_FILE", help="Lay content on top."
)
sets = click.option(
    "--set", "sets", multiple=True, metavar="KEY=VALUE", help="Change one dotted key."
)
plugins = click.option(
    "--plugin",
    "plugin_files",
    multiple=True,
    type=FILE,
    metavar="FILE.py",
    help="Run this file, so that the scenario can name the plugins in it.",
)
addons = click.option(
    "--addon", "addons", multiple=True, metavar="FILE.lua", help="Run a Lua addon beside the game."
)
record = click.option("--record", type=FILE, metavar="FILE", help="Save the replay here.")
force = click.option("--force", is_flag=True, help="Overwrite a file that is already there.")
