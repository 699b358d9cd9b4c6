"""MU Online's `.att` terrain files, from a server or a client."""

from __future__ import annotations

from drypull_core.support.errors import BadInput

SIDE = 256
_CELLS = SIDE * SIDE
_SIZES = (_CELLS + 3, _CELLS + 4, 2 * _CELLS + 3, 2 * _CELLS + 4)
_SHORT_HEADER = b"\x00\xff\xff"
_KEY = bytes.fromhex("D1 73 52 F6 D2 9A CB 27 3E AF 59 31 37 B3 E7 A2")
_MASK = bytes.fromhex("FC CF AB")
_FIELDS = b".s" + b"#" * 254


def read_terrain(data: bytes) -> str:
    """Return a terrain file as `rows`."""
    if len(data) not in _SIZES:
        expected = ", ".join(f"{size:,}" for size in _SIZES[:-1]) + f" or {_SIZES[-1]:,}"
        raise BadInput(f"a terrain file has {expected} bytes, but this one has {len(data):,}")
    fields = _cells(data).translate(_FIELDS).decode("ascii")
    return "\n".join(fields[start : start + SIDE] for start in range(0, _CELLS, SIDE))


def _cells(data: bytes) -> bytes:
    """Return a byte for each field. A wide file has two, of which the first decides."""
    width = len(data) // _CELLS
    if len(data) % _CELLS == 4:
        if _has_client_header(_decrypt(data[:4])):
            return _decrypt(data)[4::width]
        if _has_client_header(data):
            return data[4::width]
    elif _unmask(data[:3]) == _SHORT_HEADER:
        return _unmask(data)[3::width]
    if not data.startswith(_SHORT_HEADER[:2]):
        raise BadInput(
            "this is neither a server's terrain file nor a client's: its header is wrong"
        )
    # OpenMU skips three bytes of any file, and a byte too many wraps round to the first field.
    cells = data[3::width]
    return cells[_CELLS:] + cells[len(cells) - _CELLS : _CELLS]


def _has_client_header(data: bytes) -> bool:
    return data[0] == 0 and data[2:4] == b"\xff\xff"


def _unmask(data: bytes) -> bytes:
    return bytes(byte ^ _MASK[index % 3] for index, byte in enumerate(data))


def _decrypt(data: bytes) -> bytes:
    plain, offset = bytearray(), 0x5E
    for index, byte in enumerate(data):
        plain.append(((byte ^ _KEY[index % 16]) - offset) % 256)
        offset = byte + 0x3D
    return _unmask(bytes(plain))
