import pytest

import drypull
from drypull_core.loading.loader import load
from drypull_core.schema.source import Source


@pytest.fixture
def loaded(tmp_path):
    """Load some SQL, with keys under `[azerothcore]` and any TOML on top."""

    def load_sql(sql, toml=None, **keys):
        (tmp_path / "world.sql").write_text(sql, encoding="utf-8")
        (tmp_path / "over.toml").write_text(toml or "", encoding="utf-8")
        sets = tuple(f"azerothcore.{key}={value}" for key, value in keys.items())
        return load(Source(str(tmp_path / "world.sql"), (str(tmp_path / "over.toml"),), sets))

    return load_sql


@pytest.fixture
def played(tmp_path):
    def start(sql, *sets):
        (tmp_path / "world.sql").write_text(sql, encoding="utf-8")
        return drypull.start(tmp_path / "world.sql", sets=sets)

    return start
