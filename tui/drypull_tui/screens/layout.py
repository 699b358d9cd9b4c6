"""How the game screen shares out a terminal. `rows` are those between its top and bottom bars."""

from __future__ import annotations

from drypull_core.space.grid import Grid
from drypull_tui.render.map_renderer import fitting_zoom

_LOG_FROM_ROWS = 11
"""With fewer, the map has them all."""
_MAX_SHARED_LOG_ROWS = 14
_MIN_MAP_ROWS_BEFORE_A_LONGER_LOG = 28
_MIN_MAP_AND_LOG_ROWS = 9
_FRAME = 2


def side_width(width: int) -> int:
    """Return the width of the side panels."""
    if width < 56:
        return 0
    if width < 90:
        return 26
    return min(max(width // 4, 34), 44)


def side_boxed_from_rows(band: int) -> int:
    """Return the height from which side panels get whole frames. A stage for SQL has few panels."""
    return 17 if band else 22


def band_rows(rows: int, selecting: bool) -> int:
    """Return the most that the script may take. It takes more while a row is selected."""
    if selecting:
        return max(rows // 2, min(rows - _MIN_MAP_AND_LOG_ROWS, 12))
    return rows * 9 // 20


def log_rows(rows: int, band: int, grid: Grid, map_width: int, zoom: int | None) -> int:
    """Return the log's height: a third of what the band leaves, and what a small map leaves too."""
    if rows < _LOG_FROM_ROWS or rows - band < _MIN_MAP_AND_LOG_ROWS:
        return 0
    rows -= band
    least = min((rows + 1) // 3, _MAX_SHARED_LOG_ROWS)
    zoom = zoom or fitting_zoom(grid, map_width - _FRAME, rows - least - _FRAME)
    whole_map = (grid.height + 2) * zoom + _FRAME
    return max(least, rows - max(whole_map, _MIN_MAP_ROWS_BEFORE_A_LONGER_LOG))
