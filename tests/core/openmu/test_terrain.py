import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from drypull_core.loading.loader import load
from drypull_core.openmu.terrain import read_terrain
from drypull_core.schema.source import Source
from drypull_core.support.errors import BadInput
from tests.arena import Run
from tests.command import drypull

KEY = bytes.fromhex("D1 73 52 F6 D2 9A CB 27 3E AF 59 31 37 B3 E7 A2")
MARKS = {(0, 0): 4, (3, 1): 1, (1, 3): 2, (200, 7): 8, (255, 255): 5}
CELLS = bytes(MARKS.get((n % 256, n // 256), 0) for n in range(65536))
CLIENT_HEADER = bytes([0, 58, 255, 255])
HATCHERY = """
include = ["pack:raklion"]
maps.hatchery.terrain = '{path}'
[actors]
selupan = {{ template = "selupan", at = [145, 31], ai = "none" }}
knight = {{ template = "dummy", class = 4, at = [140, 31] }}
"""


def encrypted(plain):
    """Undo the three steps of decrypting, last first."""
    cipher, k = bytearray(), 0x5E
    for n, byte in enumerate(plain):
        cipher.append(((byte ^ b"\xfc\xcf\xab"[n % 3]) + k) % 256 ^ KEY[n % 16])
        k = cipher[-1] + 0x3D
    return bytes(cipher)


def on_terrain(folder, path):
    scenario = folder / "hatchery.toml"
    scenario.write_text(HATCHERY.format(path=path), encoding="utf-8")
    return Run(load(Source(str(scenario))))


@pytest.fixture
def samples():
    folder = Path(os.environ.get("DRYPULL_SAMPLES", "absent"), "mu")
    if not folder.is_dir():
        pytest.skip("DRYPULL_SAMPLES names no folder with mu/*.att")
    return folder.resolve()


FILES = {
    "server": lambda: b"\x00\xff\xff" + CELLS,
    "wide, from an editor": lambda: b"\x00\xff\xff" + b"".join(bytes([c, 3]) for c in CELLS),
    "masked": lambda: bytes(
        c ^ b"\xfc\xcf\xab"[n % 3] for n, c in enumerate(b"\x00\xff\xff" + CELLS)
    ),
    "client": lambda: encrypted(CLIENT_HEADER + CELLS),
    "wide client": lambda: encrypted(CLIENT_HEADER + b"".join(bytes([c, 3]) for c in CELLS)),
    "decrypted client": lambda: CLIENT_HEADER + CELLS,
}


@pytest.mark.parametrize("kind", FILES)
def test_every_kind_of_file_gives_the_same_fields(kind):
    rows = read_terrain(FILES[kind]()).split("\n")
    assert {len(rows), *map(len, rows)} == {256}
    found = {(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row) if c != "."}
    assert found == {(0, 0): "#", (3, 1): "s", (1, 3): "#", (200, 7): "#", (255, 255): "#"}


@pytest.mark.parametrize("size", [0, 65536, 65541, 131074])
def test_another_size_is_an_error_that_gives_it_and_the_expected_ones(tmp_path, size):
    (tmp_path / "odd.att").write_bytes(bytes(size))
    with pytest.raises(BadInput) as caught:
        on_terrain(tmp_path, "odd.att")
    assert "hatchery.toml:3: " in str(caught.value)
    assert f"65,539, 65,540, 131,075 or 131,076 bytes, but this one has {size:,}" in str(
        caught.value
    )


@given(st.binary(min_size=4, max_size=4).filter(lambda head: head[0] not in (0, 0x8B)))
def test_a_file_of_the_right_size_with_a_wrong_header_is_refused(head):
    with pytest.raises(BadInput, match="header"):
        read_terrain(head + CELLS)


@pytest.mark.parametrize("name", ["Terrain1", "Terrain58", "Terrain59", "EncTerrain58"])
def test_the_samples_load(samples, name):
    rows = read_terrain((samples / f"{name}.att").read_bytes())
    assert {".", "#"} <= set(rows)


def test_the_encrypted_sample_is_its_plain_twin(samples):
    plain, secret = (samples / f"{name}58.att" for name in ("Terrain", "EncTerrain"))
    assert read_terrain(secret.read_bytes()) == read_terrain(plain.read_bytes())


def test_the_ice_strike_in_the_real_hatchery(samples, tmp_path):
    run = on_terrain(tmp_path, samples / "Terrain59.att").play("as selupan cast ice_strike knight")
    assert (run.one("pushed").end, run.one("pushed").stopped_by) == ((133, 31), "wall")


def test_a_servers_file_with_a_byte_too_many_is_read_as_openmu_reads_it():
    """It skips three bytes, so a two-byte header shifts the map, and the last byte wraps round."""
    cells = bytearray([4] * 65536)
    cells[10 * 256 + 10] = 0
    rows = read_terrain(b"\x00\xff" + cells + b"\x04\x01").split("\n")
    found = {(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row) if c != "#"}
    assert found == {(0, 0): "s", (9, 10): "."}


def test_a_replay_from_before_that_still_verifies_on_the_map_inside_it():
    replay = Path(__file__).parent / "shifted.replay.bin"
    assert drypull("verify", "--as-recorded", replay).status == 0
    assert "appears at 8,10" in drypull("dump", "--all", replay).out
