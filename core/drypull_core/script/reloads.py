"""The host's half of a dot command that reads a file: the world opens none."""

from __future__ import annotations

import dataclasses
from pathlib import Path
from typing import Any

import msgspec

from drypull_core.engine.scenario import Scenario
from drypull_core.engine.verbs import Command
from drypull_core.loading.loader import read_setting_file
from drypull_core.rules.dialogue.chat import match_dot_command
from drypull_core.script import words
from drypull_core.script.parser import DATA_MARK
from drypull_core.script.steps import Line
from drypull_core.support.errors import BadInput

_JSON = msgspec.json.Encoder(decimal_format="number")


def with_file_data(scenario: Scenario, line: Line, command: Command) -> Line:
    """Return the line carrying the file that its command reads, so that a replay has it too."""
    if command.data is not None or command.verb.name not in ("say", "gm say"):
        return line
    said = command.args[0]
    hooks = {
        name: (plugin, hook)
        for plugin in reversed(scenario.plugins)
        for name, hook in plugin.hooks("dot_command").items()
    }
    found = match_dot_command(said, hooks) if said.startswith(".") else None
    if found is None or (setting := hooks[found[0]][1].reads) is None:
        return line
    plugin = hooks[found[0]][0]
    path = scenario.setting_files.get((plugin.name, setting))
    read: dict[str, Any] = {"data": scenario.data["plugins"][plugin.name].get(setting)}
    try:
        if path is not None:
            read = {"data": read_setting_file(plugin, setting, path)}
    except BadInput as error:
        where = Path(error.file or "").name + (f":{error.line}" if error.line else "")
        read = {"error": f"{where}: {error.cause}"}
    data = _JSON.encode(read).decode()
    text = " ".join(words.split(line.text)) + DATA_MARK + data
    return dataclasses.replace(line, text=text, step=dataclasses.replace(command, data=data))
