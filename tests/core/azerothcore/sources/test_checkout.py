"""A checkout's data/sql, in the order of the server's updater, and its cache."""

import hashlib
import shutil
from pathlib import Path

import pytest

from drypull_core.azerothcore.sources import cache, reading
from drypull_core.azerothcore.sources.reading import read_sql
from drypull_core.support import progress

INPUTS = Path(__file__).with_name("inputs")
BASE = "data/sql/base/db_world"
UPDATES = "data/sql/updates/db_world"


def append(mark):
    return f"UPDATE npc_text SET text0_0 = CONCAT(text0_0, '{mark}');\n"


def write(root, files):
    for name, sql in {f"{BASE}/npc_text.sql": "INSERT npc_text SET text0_0 = ''", **files}.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(sql.encode())
    return root


def text(*paths):
    return read_sql(paths).tables.rows("npc_text")[0].get("text0_0")


def listing(name, sql):
    digest = hashlib.sha1(sql.encode()).hexdigest().upper()
    return {f"{BASE}/updates.sql": f"INSERT updates SET name = '{name}', hash = '{digest}'"}


def test_an_update_that_the_base_lists_is_skipped():
    folder = INPUTS / "update_already_in_base"
    for paths in ([folder], [folder / "base/db_world", folder / "updates/db_world"]):
        assert read_sql(paths).tables.rows("creature_template")[0].get("healthmodifier") == 2


def test_custom_files_come_last():
    assert text(INPUTS / "custom_comes_last") == "my custom fix"


def test_pending_custom_and_module_files_follow_the_released_by_bare_name(tmp_path):
    files = {
        f"{UPDATES}/z.sql": append(2),
        "data/sql/archive/db_world/y.sql": append(1),
        "data/sql/custom/db_world/c.sql": append(5),
        "data/sql/updates/pending_db_world/a.sql": append(3),
        "modules/mod-x/data/sql/db-world/base/b.sql": append(4),
        "modules/mod-x/data/sql/db-characters/d.sql": append("!"),
        "data/sql/old/db_world/e.sql": append("!"),
        "data/sql/updates/db_auth/f.sql": append("!"),
    }
    root = write(tmp_path, files)
    assert text(root) == text(root / "data/sql") == "12345"
    own = read_sql([root]).tables.own_files
    assert {Path(each).name for each in own} == {"a.sql", "b.sql", "c.sql"}


@pytest.mark.parametrize(
    ("name", "sql", "result"),
    [
        ("a.sql", append(1), ""),
        ("a.sql", append(1).replace("\n", "\r\n"), ""),
        ("renamed.sql", append(1), ""),
        ("a.sql", append(2), "2"),
    ],
    ids=["same", "other line ends", "renamed", "changed"],
)
def test_a_listed_update_is_applied_again_only_if_it_changed(tmp_path, name, sql, result):
    assert text(write(tmp_path, {f"{UPDATES}/{name}": sql} | listing("a.sql", append(1)))) == result


def test_a_listed_update_that_is_also_named_is_applied_once(tmp_path):
    root = write(tmp_path, {f"{UPDATES}/a.sql": append(1)} | listing("a.sql", append(1)))
    assert text(root, root / UPDATES / "a.sql") == "1"


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "MIN_CACHED_BYTES", 0)
    files = {f"{UPDATES}/a.sql": "\n" + append(1), "data/sql/custom/db_world/b.sql": append(2)}
    return write(tmp_path / "checkout", files)


def test_a_second_load_applies_only_the_users_files_wherever_the_checkout_is(checkout, monkeypatch):
    assert text(checkout) == "12"
    moved = Path(shutil.move(checkout, checkout.with_name("moved")))
    applied, apply = set(), reading.applying.apply

    def noting(text, session, *more):
        applied.add(Path(session.origin.file).name)
        apply(text, session, *more)

    monkeypatch.setattr(reading.applying, "apply", noting)
    assert (text(moved), applied) == ("12", {"b.sql"})
    (moved / "data/sql/custom/db_world/b.sql").unlink()
    (row,) = read_sql([moved]).tables.rows("npc_text", id=0)
    assert row.origin == (str(moved / UPDATES / "a.sql"), 2)


def test_a_changed_file_is_never_served_from_the_cache(checkout):
    text(checkout)
    write(checkout, {f"{UPDATES}/a.sql": "\n" + append(9)})
    assert text(checkout) == "92"


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-9], lambda data: data.replace(b"\xa11", b"\xa17")]
)
def test_a_damaged_cache_is_made_again(checkout, damage):
    text(checkout)
    (entry,) = cache.folder().iterdir()
    good = entry.read_bytes()
    assert damage(good) != good
    entry.write_bytes(damage(good))
    assert (text(checkout), entry.read_bytes()) == ("12", good)


def test_only_a_few_entries_are_kept(checkout):
    for number in range(cache.MAX_ENTRIES + 2):
        text(write(checkout, {f"{UPDATES}/a.sql": append(number)}))
    assert len(list(cache.folder().iterdir())) == cache.MAX_ENTRIES


def test_a_cache_that_cannot_be_written_only_costs_time(checkout, monkeypatch):
    monkeypatch.setenv("DRYPULL_HOME", str(checkout / UPDATES / "a.sql"))
    assert text(checkout) == "12"


def test_a_long_load_reports_its_progress_to_the_end(checkout, monkeypatch):
    monkeypatch.setattr(reading, "MIN_REPORTED_BYTES", 0)
    shares = []
    monkeypatch.setattr(progress, "_listener", lambda name, share: shares.append(share))
    text(checkout)
    assert len(shares) > 2 and shares == sorted(shares) and shares[-1] == 1
