"""The size of everything. Input past a limit is refused by name."""

TICK_MS = 50

MAP_SIDE_FIELDS = 1024
ACTORS = 2000
FILE_BYTES = 16 * 2**20
INCLUDE_DEPTH = 16
TABLE_DEPTH = 32
RUN_MS = 24 * 3600 * 1000
NUMBER = 10**12
SEED = 2**63 - 1
MENU_OPTIONS = 32
INHERITED_VALUES = 2_000_000
"""What all the actors together take from their templates."""
ERRORS = 200
"""A reader stops looking after this many."""
WARNINGS = 10_000
"""How many weak checks a run keeps track of."""

CLIENT_FRAME_BYTES = 64 * 2**10
COMMANDS_PER_SECOND = 200
CLIENTS = 64
CHUNK_BYTES = 64 * 2**20
CHUNK_EVENTS = 500_000
CHUNK_LINES = 100_000
EVENT_BYTES = 4 * 2**20


def whole_ticks(duration_ms: int) -> int:
    """Round a duration up to a whole number of ticks."""
    return -(-duration_ms // TICK_MS) * TICK_MS


def period_ms(duration_ms: int) -> int:
    """Round the time between two things up to whole ticks, and to at least one."""
    return max(whole_ticks(duration_ms), TICK_MS)
