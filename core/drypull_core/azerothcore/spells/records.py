"""The records of Spell.dbc and of the tables beside it, from SQL or else from a client's files."""

from __future__ import annotations

import mmap
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path

from drypull_core.azerothcore.tables.dbc import VANILLA, WRATH, Dbc, layout_for, shortest
from drypull_core.azerothcore.tables.rows import Row, Tables, Value
from drypull_core.support.errors import BadInput
from drypull_core.support.files import Origin

MAX_FILE_BYTES = 512 * 2**20


def _each(*groups: tuple[int, str]) -> Iterator[tuple[str, int]]:
    """Yield each column with its field. `NAME_*` stands for the columns of the three effects."""
    for field, names in groups:
        for name in names.split():
            for effect in "123" if name.endswith("*") else " ":
                yield name.replace("*", effect), field
                field += 1


# The columns that are read, under the names of each file's table in the world database.
FIELDS: dict[str, dict[str, int]] = {
    "spell_dbc": dict(_each(
        (0, """id category dispeltype mechanic attributes attributesex attributesex2 attributesex3
            attributesex4 attributesex5 attributesex6 attributesex7 shapeshiftmask"""),
        (14, "shapeshiftexclude"),
        (16, """targets targetcreaturetype requiresspellfocus facingcasterflags casteraurastate
            targetaurastate excludecasteraurastate excludetargetaurastate casterauraspell
            targetauraspell excludecasterauraspell excludetargetauraspell castingtimeindex
            recoverytime categoryrecoverytime interruptflags aurainterruptflags
            channelinterruptflags proctypemask procchance proccharges maxlevel baselevel spelllevel
            durationindex powertype manacost manacostperlevel manapersecond manapersecondperlevel
            rangeindex speed modalnextspell cumulativeaura"""),
        (68, """equippeditemclass equippeditemsubclass equippediteminvtypes effect_*
            effectdiesides_* effectrealpointsperlevel_* effectbasepoints_* effectmechanic_*
            implicittargeta_* implicittargetb_* effectradiusindex_* effectaura_* effectauraperiod_*
            effectmultiplevalue_* effectchaintargets_* effectitemtype_* effectmiscvalue_*
            effectmiscvalueb_* effecttriggerspell_*"""),
        (131, "spellvisualid_1 spellvisualid_2 spelliconid"),
        (204, """manacostpct startrecoverycategory startrecoverytime maxtargetlevel spellclassset
            spellclassmask_* maxtargets defensetype preventiontype stancebarorder
            effectchainamplitude_*"""),
        (225, "schoolmask"),
        (229, "effectbonusmultiplier_*"),
        (233, "spelldifficultyid"),
    )),
    "spellcasttimes_dbc": dict(_each((0, "id base"))),
    "spellduration_dbc": dict(_each((0, "id duration"))),
    "spellradius_dbc": dict(_each((0, "id radius radiusperlevel radiusmax"))),
    "spellrange_dbc": dict(_each((0, "id rangemin_1 rangemin_2 rangemax_1 rangemax_2 flags"))),
    "spelldifficulty_dbc": dict(_each((0, "id difficultyspellid_* difficultyspellid_4"))),
    "summonproperties_dbc": dict(_each((0, "id control faction title slot flags"))),
}  # fmt: skip
_REALS = (
    "speed", "effectrealpointsperlevel", "effectmultiplevalue", "effectchainamplitude", "radius",
    "rangem", "effectbonusmultiplier",
)  # fmt: skip
_NAME_FIELD = WRATH.fields["name"]


class Record:
    """One record, read by its table's column names."""

    def __init__(self, row: Row) -> None:
        self.row = row
        self.id = row.integer("id")
        self.origin = row.origin

    def integer(self, column: str) -> int:
        """Return a column as the signed number that the server holds."""
        value = self.row.integer(column)
        return value - 2**32 if value >= 2**31 else value

    def flags(self, column: str) -> int:
        """Return a column as 32 bits."""
        return self.row.integer(column) % 2**32

    def real(self, column: str) -> Decimal:
        """Return a float32 column as its shortest decimal, or 0 when it holds no sane figure."""
        number = self.row.get(column)
        if not number:
            return Decimal(0)
        figure = shortest(number if isinstance(number, float) else self.row.real(column))
        return figure or Decimal(0)

    @property
    def name(self) -> str:
        """A spell's name. A client fills only its own language's slot."""
        slots = (column for column in self.row.positions if column.startswith("name_lang_"))
        names = (self.row.text(slot) for slot in slots if slot != "name_lang_mask")
        return next(filter(None, names), "")


class Records:
    """Finds records. As on the server, a row of the world database replaces the client's."""

    def __init__(self, tables: Tables, client_folder: Path | None = None) -> None:
        self.tables = tables
        self._paths = _client_files(client_folder) if client_folder else {}
        self._files: dict[str, _ClientFile] = {}
        self._from_client: set[tuple[str, int]] = set()
        self._found: dict[tuple[str, int], Record | None] = {}

    def get(self, table: str, record_id: int) -> Record | None:
        """Return a record of one of the tables in `FIELDS`, if there is one."""
        if record_id <= 0:
            return None
        if (table, record_id) not in self._found:
            rows = self.tables.rows(table, id=record_id)
            if not rows:
                self._from_client.add((table, record_id))
            row = rows[0] if rows else self.client_row(table, record_id)
            self._found[table, record_id] = Record(row) if row else None
        return self._found[table, record_id]

    def client_row(self, table: str, record_id: int) -> Row | None:
        """Return a record of the client's, as the row that would stand for it in SQL."""
        return self._file(table).row(record_id) if table in self._paths else None

    def read_from_client(self) -> dict[tuple[str, int], Row]:
        """Return each record so far that came from the client, by table and id."""
        found = ((key, record) for key, record in self._found.items() if record is not None)
        return {key: record.row for key, record in found if key in self._from_client}

    def client_ids(self, table: str) -> list[int]:
        """Return every id in one of the client's files."""
        return list(self._file(table).dbc.starts) if table in self._paths else []

    def client_has(self, table: str) -> bool:
        """Tell whether the client's file for a table was given."""
        return table in self._paths

    def _file(self, table: str) -> _ClientFile:
        if table not in self._files:
            self._files[table] = _ClientFile(table, self._paths[table])
        return self._files[table]


class _ClientFile:
    """A `.dbc` file, mapped so that only the wanted records are read."""

    def __init__(self, table: str, path: Path) -> None:
        self.fields = FIELDS[table]
        least_fields = 2 if table == "spell_dbc" else max(self.fields.values()) + 1
        self.dbc = Dbc(_mapped(path), path, least_fields)
        self.positions = {column: position for position, column in enumerate(self.fields)}
        self.locales = 0
        if table == "spell_dbc":
            self._take_layout(path)

    def _take_layout(self, path: Path) -> None:
        try:
            layout = layout_for(self.dbc.field_count)
        except BadInput as error:
            raise error.at(path) from None
        if layout.version == VANILLA.version:
            raise BadInput("this is a 1.12 client's file, and AzerothCore reads 3.3.5a's", path)
        shift, self.locales = layout.field_count - WRATH.field_count, layout.locales
        self.fields = {name: at + shift * (at > _NAME_FIELD) for name, at in self.fields.items()}
        self.positions["name_lang_enus"] = len(self.fields)

    def row(self, record_id: int) -> Row | None:
        dbc = self.dbc
        if record_id not in dbc.starts:
            return None
        cells: list[Value] = [
            (dbc.real if column.startswith(_REALS) else dbc.integer)(record_id, field)
            for column, field in self.fields.items()
        ]
        if self.locales:
            names = (dbc.text(record_id, _NAME_FIELD + slot) for slot in range(self.locales))
            cells.append(next(filter(None, names), ""))
        return Row(cells, self.positions, Origin(dbc.path.name))


def _client_files(folder: Path) -> dict[str, Path]:
    """Return each table's file. Archives are extracted in any case of letters."""
    if not folder.exists():
        raise BadInput("no such folder", folder)
    beside = sorted((folder if folder.is_dir() else folder.parent).iterdir())
    found = {each.name.lower().replace(".", "_"): each for each in beside}
    if not folder.is_dir():
        found["spell_dbc"] = folder
    return {table: path for table, path in found.items() if table in FIELDS}


def _mapped(path: Path) -> bytes:
    try:
        size = path.stat().st_size
        if size > MAX_FILE_BYTES:
            raise BadInput(f"the file is over the limit of {MAX_FILE_BYTES // 2**20} MiB", path)
        with path.open("rb") as file:
            # A map slices, unpacks and searches as bytes do.
            return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if size else b""  # type: ignore[return-value]
    except OSError as error:
        raise BadInput(f"cannot be read: {error.strerror}", path) from None
