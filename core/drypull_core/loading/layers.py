"""Reading a scenario's files, and merging them in order."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from drypull_core.loading import locate
from drypull_core.loading.census import check_actor_count
from drypull_core.openmu.terrain import read_terrain
from drypull_core.schema import FORMAT, source
from drypull_core.support import files, keys, limits, toml
from drypull_core.support.errors import BadInput, ManyErrors, raise_all, unknown
from drypull_core.support.keys import KeyFault, KeyPath, Setting, Table

if TYPE_CHECKING:
    from drypull_core.azerothcore.conversion.layer import Conversion
    from drypull_core.loading.sql_layer import SqlRead

_UNDER_SQL = "pack:worldserver"


@dataclass(frozen=True, eq=False)
class Layer:
    """One file, one `--set`, or all of the SQL."""

    label: str
    folder: Path
    """What its relative paths start from."""
    table: Table
    text: str = ""

    def place(self, error: BadInput, path: KeyPath) -> BadInput:
        """Mark an error as being at one of this layer's keys."""
        return error.at(self.label, *locate.lines_of(self.text, [(path, 0)]))


class Stack:
    """Layers, each applied once, at its first mention.

    All SQL becomes one layer, where the first of it stood. What that holds depends on the other
    layers, so those after it wait until `add_sql`.
    """

    def __init__(self) -> None:
        self.layers: list[Layer] = []
        self.data: Table = {}
        self.files: list[Path] = []
        self.sql_paths: list[Path] = []
        self.over_database = False
        self.conversion: Conversion | None = None
        self._seen: set[str] = set()
        self._after_sql: list[Layer] = []

    @property
    def has_sql(self) -> bool:
        return bool(self.sql_paths) or self.over_database

    def add_named(self, name: str, folder: Path, depth: int = 0) -> None:
        """Apply a pack, a built-in scenario or a file, after all that it includes."""
        if name == source.WORLD_DATABASE:
            self.add_named(_UNDER_SQL, folder, depth)
            self.over_database = True
            return
        if "://" in name:
            raise BadInput("a file cannot name a database; give its URL to --server")
        path = find(name, folder)
        identity = os.path.normcase(os.path.realpath(path))
        if identity in self._seen:
            return
        if depth > limits.INCLUDE_DEPTH:
            raise BadInput(f"includes are nested past the limit of {limits.INCLUDE_DEPTH}")
        self._seen.add(identity)
        if source.is_sql(path):
            self._note_sql(path, depth)
            return
        if source.is_path(name):
            self.files.append(path)
        text = files.read_text(path)
        layer = Layer(str(path), path.parent, _parse(text, path), text)
        for included in _strings(layer, "include"):
            try:
                self.add_named(included, layer.folder, depth + 1)
            except BadInput as error:
                if error.file is not None and error.line is None:
                    error = BadInput(f"cannot include {included!r}: {error.cause}")
                raise layer.place(error, ("include",)) from None
        if name.lower().startswith(source.PACK_PREFIX):
            # A pack's description is for `drypull list`, not for the scenario that includes it.
            layer.table.pop("description", None)
        if self.has_sql:
            self._after_sql.append(layer)
        else:
            self._apply(layer)

    def add_setting(self, setting: Setting) -> None:
        """Apply one `--set`."""
        self._apply(_layer_of(setting))

    def read_sql(self, settings: Sequence[Setting], without: Sequence[Path] = ()) -> SqlRead | None:
        """Apply the SQL to a database, if there is any. `settings` will be the last layers."""
        if not self.has_sql:
            return None
        # Most scenarios have no SQL, and should not wait for all that reads it to be imported.
        from drypull_core.loading import sql_layer

        others = self._all_but_sql(settings)
        with others.locating():
            return sql_layer.read(self.sql_paths, others.data, self.over_database, without)

    def add_sql(self, sql: SqlRead, settings: Sequence[Setting]) -> None:
        """Apply the SQL's layer, and those that have waited for it."""
        from drypull_core.loading import sql_layer

        others = self._all_but_sql(settings)
        texts = [*(layer.text for layer in others.layers), *("=".join(s[:2]) for s in settings)]
        with others.locating():
            self.conversion = sql_layer.converted(sql, others.data, texts, others._client_folder())
        self.files += sql.files
        first = self.sql_paths[0] if self.sql_paths else Path(source.WORLD_DATABASE)
        for layer in (Layer(str(first), first.parent, self.conversion.data), *self._after_sql):
            self._apply(layer)

    def origin(self, path: KeyPath) -> Layer:
        """Return the last layer among those that hold the most of `path`."""
        return max(reversed(self.layers), key=lambda layer: _depth_held(layer.table, path))

    def placed(self, errors: Sequence[BadInput]) -> list[BadInput]:
        """Give each `KeyFault` the file and line of its key, and sort the errors by place."""
        held: dict[Layer, list[KeyFault]] = {}
        for fault in (each for each in errors if isinstance(each, KeyFault)):
            layer = self.origin(fault.path)
            # Otherwise a plugin derived the entry, and the key is all there is to give.
            if _depth_held(layer.table, fault.path) >= min(len(fault.path), 2):
                held.setdefault(layer, []).append(fault)
        for layer, faults in held.items():
            self._note_whole_scenario(layer, faults[0])
            lines = locate.lines_of(layer.text, [(each.path, each.row) for each in faults])
            for fault, line in zip(faults, lines, strict=True):
                fault.at(layer.label, line)
        return sorted(errors, key=_users_files_first)

    @contextmanager
    def locating(self) -> Iterator[None]:
        """Give any error that is raised inside the file and line of its key."""
        try:
            yield
        except BadInput as error:
            raise_all(self.placed(error.errors if isinstance(error, ManyErrors) else [error]))

    def _all_but_sql(self, settings: Sequence[Setting]) -> Stack:
        others = Stack()
        others.layers = [*self.layers, *self._after_sql, *map(_layer_of, settings)]
        for layer in others.layers:
            others.data = keys.merged(others.data, layer.table)
        return others

    def _note_sql(self, path: Path, depth: int) -> None:
        if not path.exists():
            raise BadInput("no such file", path)
        self.add_named(_UNDER_SQL, path.parent, depth)
        self.sql_paths.append(path)

    def _client_folder(self) -> Path | None:
        """Return the folder that `azerothcore.dbc` names, from the layer that names it."""
        options = self.data.get("azerothcore")
        name = options.get("dbc") if isinstance(options, dict) else None
        if not name or not isinstance(name, str):
            return None
        return self.origin(("azerothcore", "dbc")).folder / name.replace("\\", "/")

    def _note_whole_scenario(self, layer: Layer, fault: KeyFault) -> None:
        """Point out a scenario that was included where the pack of its name was likely meant."""
        name = Path(layer.label).stem
        is_builtin = layer.folder == source.BUILTIN_DIR / "scenarios"
        has_pack = source.PACK_PREFIX + name in source.builtin_packs()
        if is_builtin and has_pack and self.files and fault.path[:1] == ("actors",):
            fault.cause += f' ("{name}" is the whole scenario; "pack:{name}" places nobody)'

    def _apply(self, layer: Layer) -> None:
        for key in _strings(layer, "remove"):
            try:
                self.data = keys.without(self.data, keys.split_key(key))
            except BadInput as error:
                raise layer.place(BadInput(f"remove: {error.cause}"), ("remove",)) from None
        try:
            _check_shape(layer.table)
            _gather_plugins(layer.table)
            self._read_terrain(layer)
        except KeyFault as fault:
            raise layer.place(fault, fault.path) from None
        self.layers.append(layer)
        self.data = keys.merged(self.data, _without_client_path(layer.table))

    def _read_terrain(self, layer: Layer) -> None:
        maps = layer.table.get("maps")
        for key, spec in maps.items() if isinstance(maps, dict) else ():
            if not isinstance(spec, dict) or not isinstance(name := spec.get("terrain"), str):
                continue
            where, path = ("maps", key, "terrain"), layer.folder / name.replace("\\", "/")
            if "rows" in spec:
                raise KeyFault(where, "a map has `rows` or `terrain`, not both")
            self.files.append(path)
            try:
                spec.update(rows=read_terrain(files.read_bytes(path)), terrain=path.name)
            except BadInput as error:
                raise KeyFault(where, f"{name}: {error.cause}") from None


def find(name: str, folder: Path) -> Path:
    """Return the file of a path, of `pack:NAME`, or of a built-in scenario."""
    if source.is_path(name):
        return Path(os.path.normpath(folder / name.replace("\\", "/")))
    wanted = name.lower()
    scenarios, packs = source.builtin_scenarios(), source.builtin_packs()
    if wanted in scenarios:
        return source.BUILTIN_DIR / "scenarios" / f"{wanted}.toml"
    if wanted in packs:
        return source.BUILTIN_DIR / "packs" / f"{wanted.removeprefix(source.PACK_PREFIX)}.toml"
    if wanted.startswith(source.PACK_PREFIX):
        raise unknown("pack", name, packs)
    if source.is_folder(name, folder):
        return folder / name
    nearby = [path.name for pattern in ("*.toml", "*.sql") for path in folder.glob(pattern)]
    raise unknown("scenario", name, [*scenarios, *packs, *nearby])


def _layer_of(setting: Setting) -> Layer:
    return Layer(f"--set {setting.key}", Path.cwd(), setting.table())


def _without_client_path(table: Table) -> Table:
    """Content goes into replays, which hold no path of the machine that recorded them."""
    options = table.get("azerothcore")
    if not isinstance(options, dict) or not isinstance(options.get("dbc"), str):
        return table
    return keys.merged(table, {"azerothcore": {"dbc": Path(options["dbc"]).name}})


def _users_files_first(error: BadInput) -> tuple[bool, str, int]:
    file = error.file or ""
    return file.startswith(str(source.BUILTIN_DIR)), file, error.line or 0


def _parse(text: str, path: Path) -> Table:
    try:
        check_actor_count(text)
        return toml.parse(text)
    except BadInput as error:
        raise error.at(path) from None
    except MemoryError:
        pass  # Leave the handler first, so that the half-read tables are freed.
    raise BadInput("there is not enough memory to read it", path)


def _strings(layer: Layer, key: str) -> list[str]:
    """Take one of the keys that shape the layers out of the table."""
    value = layer.table.pop(key, [])
    value = [value] if isinstance(value, str) else value
    if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
        raise layer.place(BadInput(f"{key}: expected a list of text"), (key,))
    return value


def _check_shape(table: Table) -> None:
    version = table.get("format", FORMAT)
    if isinstance(version, int) and not 1 <= version <= FORMAT:
        raise KeyFault(("format",), f"this drypull reads formats up to {FORMAT}, not {version}")
    level: list[Any] = [table]
    for _ in range(limits.TABLE_DEPTH):
        inner = (each.values() if isinstance(each, dict) else each for each in level)
        level = [value for values in inner for value in values if isinstance(value, dict | list)]
    if level:
        raise KeyFault((), toml.TOO_DEEP)


def _gather_plugins(table: Table) -> None:
    """Bring the three ways of naming a plugin to the one form, `plugins.NAME`."""
    named = table.pop("plugins", {})
    if isinstance(named, list) and all(isinstance(each, str) for each in named):
        named = {name: {} for name in named}
    if not isinstance(named, dict):
        raise KeyFault(("plugins",), "expected a list of names, or a table for each plugin")
    short = {name: table.pop(name) for name in keys.BUILTIN_PLUGINS if name in table}
    if named or short:
        table["plugins"] = keys.merged(named, short)


def _depth_held(table: Any, path: KeyPath) -> int:
    for depth, key in enumerate(path):
        if not isinstance(table, dict) or key not in table:
            return depth
        table = table[key]
    return len(path)
