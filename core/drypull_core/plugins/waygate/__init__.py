"""The Waygate network: fast travel between the places that a character has found.

`csv_reader` and `table` read the destinations, and `layout` derives the maps that hold them.
`plugin` passes commands and events on to `network`, `stones`, `portal` and `travel`.
"""

from drypull_core.plugins.waygate.plugin import Waygate

__all__ = ["Waygate"]
