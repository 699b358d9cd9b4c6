"""MU Online's `.att` terrain files, from a server or a client."""

from __future__ import annotations

from drypull_core.support.errors import BadInput

SIDE = 256
_CELLS = SIDE * SIDE
_SIZES = (_CELLS + 3, _CELLS + 4, 2 * _CELLS + 4)
_KEY = bytes.fromhex("D1 73 52 F6 D2 9A CB 27 3E AF 59 31 37 B3 E7 A2")
_MASK = bytes.fromhex("FC CF AB")
_FIELDS = b".s" + b"#" * 254


def read_terrain(data: bytes) -> str:
    """Return a terrain file as `rows`."""
    if len(data) not in _SIZES:
        expected = ", ".join(f"{size:,}" for size in _SIZES[:-1]) + f" or {_SIZES[-1]:,}"
        raise BadInput(f"a terrain file has {expected} bytes, but this one has {len(data):,}")
    if len(data) != _SIZES[0] and _has_client_header(_decrypt(data[:4])):
        data = _decrypt(data)
    elif not (data.startswith(b"\x00\xff") or _has_client_header(data)):
        raise BadInput(
            "this is neither a server's terrain file nor a client's: its header is wrong"
        )
    cells = data[4::2] if len(data) == _SIZES[-1] else data[-_CELLS:]
    fields = cells.translate(_FIELDS).decode("ascii")
    return "\n".join(fields[start : start + SIDE] for start in range(0, _CELLS, SIDE))


def _has_client_header(data: bytes) -> bool:
    return data[0] == 0 and data[2:4] == b"\xff\xff"


def _decrypt(data: bytes) -> bytes:
    plain, offset = bytearray(), 0x5E
    for index, byte in enumerate(data):
        plain.append((((byte ^ _KEY[index % 16]) - offset) % 256) ^ _MASK[index % 3])
        offset = byte + 0x3D
    return bytes(plain)
