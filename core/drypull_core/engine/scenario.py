"""All that a world is made from, but the seed. `drypull_core.loading` makes one."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from drypull_core.engine.plugin import Plugin
from drypull_core.feed.catalog import Catalog
from drypull_core.schema import Content
from drypull_core.schema.base import Spec
from drypull_core.schema.source import Source
from drypull_core.support.keys import Table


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
