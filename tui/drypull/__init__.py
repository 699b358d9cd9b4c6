"""A terminal playtest client for MMO mechanics.

The names in `__all__` here and in `drypull.plugin` are public. Every other module and every
`drypull_*` package is private, and may change in any release.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from drypull._run import Run, start
    from drypull_core.support.errors import BadInput, RuleCrashed

__all__ = ["BadInput", "RuleCrashed", "Run", "start"]


def __getattr__(name: str) -> object:
    # Lazily, because the pytest plugin imports this package in every pytest run.
    if name not in __all__:
        raise AttributeError(f"module 'drypull' has no attribute {name!r}")
    home = "drypull._run" if name in ("Run", "start") else "drypull_core.support.errors"
    return getattr(importlib.import_module(home), name)
