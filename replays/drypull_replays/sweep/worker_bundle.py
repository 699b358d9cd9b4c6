"""A plan as bytes, with its content, plugins and addons inside. A worker needs no other file."""

from __future__ import annotations

import functools
import pickle
import tempfile
import weakref
import zlib
from collections.abc import Iterable
from pathlib import Path
from shutil import rmtree

import msgspec

from drypull_core import VERSION
from drypull_core.addons.loading import bundle as addon_bundle
from drypull_core.loading.loader import from_data
from drypull_core.support import files
from drypull_core.support.errors import BadInput
from drypull_replays.sweep.plan import Plan, Variant

_Files = list[tuple[str, bytes]]


def pack(plan: Plan) -> bytes:
    """Return all that a worker needs."""
    variants = [(each.choice, each.scenario.data, each.scenario.source) for each in plan.variants]
    addons = addon_bundle.pack(plan.variants[0].scenario.source.addons)
    body = variants, plan.method, _read(plan.plugin_files), addons
    return f"{VERSION}\n".encode() + zlib.compress(pickle.dumps(body))


@functools.lru_cache(maxsize=4)
def unpack(bundle: bytes, scratch: str) -> Plan:
    """Make the plan again. Its files go to a new folder in `scratch`."""
    version, _, body = bundle.partition(b"\n")
    if version.decode() != VERSION:
        raise BadInput(f"a worker has drypull {VERSION}, but the sweep needs {version.decode()}")
    packed, method, plugins, addons = pickle.loads(zlib.decompress(body))
    folder = Path(tempfile.mkdtemp(prefix="drypull-", dir=scratch))
    plugin_files = _write(folder / "plugins", plugins)
    addon_files = addons.unpack(folder / "addons")
    variants = []
    for choice, data, source in packed:
        here = msgspec.structs.replace(source, addons=addon_files)
        variants.append(Variant(choice, from_data(data, here, plugin_files), method))
    plan = Plan(variants, method, plugin_files)
    weakref.finalize(plan, rmtree, folder, ignore_errors=True)
    return plan


def _read(paths: Iterable[Path]) -> _Files:
    return [(path.name, files.read_bytes(path)) for path in paths]


def _write(folder: Path, packed: _Files) -> list[Path]:
    # Each has a folder of its own, since two may share a name, and faults are told by that name.
    paths = [folder / str(n) / name for n, (name, _) in enumerate(packed)]
    for path, (_, data) in zip(paths, packed, strict=True):
        path.parent.mkdir(parents=True)
        path.write_bytes(data)
    return paths
