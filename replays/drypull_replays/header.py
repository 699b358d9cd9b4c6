"""A replay's header: where the run came from, and all that reading it needs."""

from __future__ import annotations

import os
import zlib
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import inspect

from drypull_core import VERSION, limits
from drypull_core.content.build import Scenario
from drypull_core.content.keys import Table
from drypull_core.content.schema import Content
from drypull_core.content.source import Source, is_path
from drypull_core.errors import BadInput
from drypull_core.events.catalog import Catalog
from drypull_core.view import ActorView, CastView, View
from drypull_replays import parts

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


def header_for(scenario: Scenario, seed: int, folder: Path) -> Header:
    """Return the header of a run that is saved in `folder`."""
    return Header(
        VERSION,
        seed,
        stored_source(scenario.source, folder),
        scenario.content.title,
        msgspec.Raw(msgspec.msgpack.encode(scenario.content)),
        _JSON.encode(scenario.data).decode(),
        scenario.catalog,
        FOLD,
    )


def stored_source(source: Source, folder: Path) -> Source:
    """Return `source` as a replay in `folder` holds it, however either was reached by links."""

    def real(name: str) -> str:
        return str(Path(name).parent.resolve() / Path(name).name) if is_path(name) else name

    source = msgspec.structs.replace(
        source,
        scenario=real(source.scenario),
        layers=tuple(map(real, source.layers)),
        addons=tuple(map(real, source.addons)),
    )
    try:
        return source.relative_to(Path(os.path.realpath(folder)))
    except BadInput:
        # Windows has no relative path between drives. `keep` mends it, into the project's drive.
        return source


def content_of(header: Header) -> Content:
    """Return the recorded content. Keys that only a later release knows are left out."""
    table = parts.decoded(header.content, dict[str, Any])
    try:
        try:
            return msgspec.convert(table, Content)
        except msgspec.ValidationError:
            return msgspec.convert(_known(table, inspect.type_info(Content)), Content)
    except msgspec.ValidationError as error:
        raise parts.damaged(f"its content cannot be read: {error}") from None


def data_of(header: Header) -> Table:
    """Return the recorded layers, as `loader.from_data` takes them."""
    try:
        return msgspec.json.Decoder(dict[str, Any], float_hook=Decimal).decode(header.data)
    except (msgspec.DecodeError, RecursionError, ArithmeticError) as error:
        raise parts.damaged(f"its content cannot be read: {error}") from None


def _known(value: Any, info: inspect.Type) -> Any:
    match info, value:
        case inspect.Metadata(type=inner), _:
            return _known(value, inner)
        case inspect.UnionType(types=(inner, inspect.NoneType()) | (inspect.NoneType(), inner)), _:
            return _known(value, inner)
        case inspect.StructType(fields=fields), dict():
            types = {each.encode_name: each.type for each in fields}
            return {key: _known(each, types[key]) for key, each in value.items() if key in types}
        case inspect.DictType(value_type=inner), dict():
            return {key: _known(each, inner) for key, each in value.items()}
        case inspect.VarTupleType(item_type=inner), list():
            return [_known(each, inner) for each in value]
    return value
