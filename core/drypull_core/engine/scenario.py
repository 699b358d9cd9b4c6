"""All that a world is made from, but the seed. `drypull_core.loading` makes one."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from drypull_core.engine.plugin import Plugin
from drypull_core.feed.catalog import Catalog
from drypull_core.schema import Content
from drypull_core.schema.base import Spec
from drypull_core.schema.source import Source
from drypull_core.support.files import Origin
from drypull_core.support.keys import KeyPath, Table


class RowFinding(Protocol):
    """What `check` says of a row of SQL. `azerothcore.tables.findings` has the class."""

    @property
    def level(self) -> str: ...
    @property
    def code(self) -> str: ...
    @property
    def message(self) -> str: ...
    @property
    def origin(self) -> Origin: ...
    @property
    def table(self) -> str: ...
    @property
    def key(self) -> tuple[Any, ...]: ...


@dataclass(frozen=True)
class Scenario:
    """Checked content, with its plugins and where it came from."""

    source: Source
    data: Table
    """The merged layers, with every file that they name read in. `build` needs nothing more."""
    content: Content
    plugins: tuple[type[Plugin[Any]], ...]
    settings: Mapping[str, Spec]
    catalog: Catalog
    files: tuple[Path, ...] = ()
    """The user's files that it was read from, less `setting_files`."""
    setting_files: Mapping[tuple[str, str], Path] = field(default_factory=dict)
    """The file behind each (plugin, setting) that names one."""
    origins: Mapping[KeyPath, Origin] = field(default_factory=dict)
    """For SQL: the file and line of each `azerothcore.rows.TABLE.KEY`, and of what is made of it.

    Like `findings`, this is no part of the content, so a scenario made from a replay has none.
    """
    findings: Sequence[RowFinding] = ()
    """What is wrong with the SQL that is played, and what stands in for all that it lacks."""
    own_rows: Mapping[str, tuple[Origin, str]] = field(default_factory=dict)
    """What coverage counts: the place and comment of each row and option in the user's own files.

    The keys read `creature_1717 row 3` and `menu_20 option 0`. Rows that were not picked are here.
    """
