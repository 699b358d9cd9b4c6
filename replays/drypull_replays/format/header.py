"""A replay's header: where the run came from, and all that reading it needs."""

from __future__ import annotations

import zlib
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any

import msgspec

from drypull_core import VERSION
from drypull_core.engine.scenario import Scenario
from drypull_core.feed.catalog import Catalog
from drypull_core.feed.view import ActorView, CastView, View
from drypull_core.schema.source import Source
from drypull_core.support import limits
from drypull_core.support.keys import Table
from drypull_replays.format import parts, paths

_VIEW_FIELDS = repr([each.__struct_fields__ for each in (View, ActorView, CastView)])
FOLD = f"{VERSION}/{zlib.crc32(_VIEW_FIELDS.encode()):08x}"
"""Names the fold that made a key frame. One made by another is stale."""

_JSON = msgspec.json.Encoder(decimal_format="number")


class Header(msgspec.Struct, frozen=True):
    """The first part of a replay. It holds no absolute path and no date."""

    version: str
    """The drypull that recorded it."""
    seed: Annotated[int, msgspec.Meta(ge=0, le=limits.SEED)]
    source: Source
    """Its paths start from the replay's folder."""
    title: str
    content: msgspec.Raw
    """The resolved content. Only the viewer and a failure's explanation decode it."""
    data: str
    """The merged layers, to run again without the files. JSON, whose numbers are exact."""
    catalog: Catalog
    fold: str


def header_for(scenario: Scenario, seed: int, path: Path) -> Header:
    """Return the header of a run that is saved as `path`."""
    return Header(
        VERSION,
        seed,
        paths.stored(scenario.source, path),
        scenario.content.title,
        msgspec.Raw(msgspec.msgpack.encode(scenario.content)),
        _JSON.encode(scenario.data).decode(),
        scenario.catalog,
        FOLD,
    )


def data_of(header: Header) -> Table:
    """Return the recorded layers, as `loader.from_data` takes them."""
    try:
        return msgspec.json.Decoder(dict[str, Any], float_hook=Decimal).decode(header.data)
    except (msgspec.DecodeError, RecursionError, ArithmeticError) as error:
        raise parts.damaged(f"its content cannot be read: {error}") from None
