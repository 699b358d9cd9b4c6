"""Seeded damage to the importers' inputs. Out must come a pack that loads, or BadInput."""

import re
import struct

from drypull_core.importing import trial
from drypull_core.importing.client_spells import import_dbc
from drypull_core.support.errors import BadInput
from tests.core.importing import game_files
from tests.core.importing.game_files import CHAIN_LIGHTNING, FIELDS, MODULE, loaded, sql_pack

MORE_SQL = """
CREATE TEMPORARY TABLE copy AS SELECT * FROM creature_template WHERE entry = 900;
UPDATE copy c JOIN gossip_menu m ON m.MenuID = 700 SET c.entry = m.TextID, c.name = CONCAT(name, 2);
INSERT IGNORE INTO creature_template SELECT * FROM copy;
DROP TABLE copy;
SELECT MAX(MenuID) + 1 INTO @NEXT FROM gossip_menu;
INSERT INTO npc_text SET ID = @NEXT, text0_0 = 'x'
ON DUPLICATE KEY UPDATE text0_0 = VALUES(text0_0);
ALTER TABLE gossip_menu CHANGE TextID TextID INT NOT NULL, ADD (a INT, b TEXT), DROP COLUMN a;
DELETE m FROM gossip_menu m LEFT JOIN npc_text t ON t.ID = m.TextID WHERE t.ID IS NULL;
SET @sql = IF((SELECT COUNT(*) FROM information_schema.columns), 'TRUNCATE conditions', NOW());
PREPARE step FROM @sql; EXECUTE step;
DELIMITER //
UPDATE gossip_menu_option SET BoxMoney = 1<<2|1, OptionIcon = BoxMoney ORDER BY OptionID LIMIT 1//
"""
_TOKEN = re.compile(r"'(?:[^'\\]|\\.)*'|`\w+`|@?\w+(?:\.\d+)?|\s+|.", re.DOTALL)
_NUMBERS = (
    0, 1, 2, 3, 4, 6, 7, 8, 9, 11, 14, 15, 16, 22, 27, 28, 61, 100, 101, 700, 900, -1, 0.5,
    86400001, 2**32 - 1, "1e99", 2**63, "NULL", "DEFAULT", "0xFF", "''", "'x'", "@NPC", "@none",
)  # fmt: skip
_WORDS = (
    *"'\"`(),;\\#@=.*\n\ufeffİ²", "--", "/*", "*/", ":=", "SELECT", "VALUES", "SET", "FROM", "AS",
    "NOT", "KEY", "ADD", "DROP", "LIKE", "'\\0\x1b[2J'", "'\u2028\"\"\"'", "RAND()", "x'zz'",
    "(SELECT 1, 2)",
)  # fmt: skip
_CELLS = (0, 1, 2, 3, 4, 5, 6, 8, 10, 14, 16, 21, 22, 27, 31, 33, 0x44, -1, -2, 2**31 - 1, -(2**31))
_SPELLS = {
    1: CHAIN_LIGHTNING,
    2: {"name": "Rot", "effect": 6, "aura": 3, "period": 1000, "duration": 27, "target": 6},
}


def mangled_sql(dice):
    """Change a few values, or cut, copy and add a few tokens."""
    # The destinations bring the whole network with them, which is slow to load.
    module = MODULE if dice.random() < 0.1 else re.sub(r"(?s)CREATE TABLE.*?\n\n", "", MODULE)
    tokens = _TOKEN.findall(module + MORE_SQL * (dice.random() < 0.5))
    numbers = [at for at, token in enumerate(tokens) if token[0].isdigit()]
    if dice.random() < 0.5:
        for at in dice.sample(numbers, dice.randint(1, 8)):
            tokens[at] = str(dice.choice(_NUMBERS[: dice.choice([22, None])]))
        return "".join(tokens)
    for _ in range(dice.randint(1, 3)):
        at, other = dice.randrange(len(tokens)), dice.randrange(len(tokens))
        new = dice.choice([[], [dice.choice(_WORDS)], tokens[other : other + dice.randint(1, 6)]])
        tokens[at : at + dice.randint(0, 4)] = new
    return "".join(tokens)


def try_sql(dice, folder):
    """Return whether the mangled file was accepted."""
    return _accepted(lambda: sql_pack(folder, mangled_sql(dice)), folder)


def try_dbc(dice, folder):
    """Return whether the mangled folder was accepted."""
    column = dice.randrange(2)
    game_files.write_client(folder, _SPELLS, ("3.3.5a", "1.12")[column])
    path = dice.choice([folder / "Spell.dbc"] * 8 + sorted(folder.glob("*.dbc")))
    data = bytearray(path.read_bytes())
    size = struct.unpack_from("<I", data, 12)[0]
    for _ in range(dice.randint(1, 12)):
        field = dice.choice(list(FIELDS.values()))[column] + dice.choice([0, 0, 1])
        at = (20 + dice.randrange(2) * size + 4 * field % size) if dice.random() < 0.97 else None
        at = dice.randrange(len(data) - 4) if at is None else at
        data[at : at + 4] = dice.choice([struct.pack("<i", dice.choice(_CELLS)), dice.randbytes(4)])
    if dice.random() < 0.1:
        data[dice.randrange(20)] ^= 1 << dice.randrange(8)
    path.write_bytes(data[: dice.randrange(len(data))] if dice.random() < 0.05 else data)
    return _accepted(lambda: import_dbc(folder, list(_SPELLS)), folder)


def _accepted(run_import, folder):
    try:
        pack = run_import()
    except BadInput as error:
        assert error.file, f"no file is named in: {error}"
        return False
    trial.add_scenario(pack, "Mangled", list(pack.data.get("spells", ())))
    loaded(pack, folder)
    return True
