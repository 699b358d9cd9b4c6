"""Small .dbc and .sql files, made up for the tests, and ways to import them."""

import struct
import tomllib
from decimal import Decimal

from drypull_core.importing import trial, writing
from drypull_core.importing.sql_import import Wanted, import_sql
from drypull_core.loading.loader import load
from drypull_core.schema.source import Source
from tests.arena import Run

# Each figure's field in 3.3.5a and in 1.12, written out apart from the importer's own table.
FIELDS = {
    "attributes_1": (5, 7), "attributes_2": (6, 8), "cast": (28, 18), "cooldown": (29, 19),
    "category_cooldown": (30, 20), "interrupt": (31, 21), "duration": (40, 30), "power": (41, 31),
    "mana": (42, 32), "range": (46, 36), "effect": (71, 61), "sides": (74, 64), "base": (80, 76),
    "target": (86, 82), "target_b": (89, 85), "radius": (92, 88), "aura": (95, 91),
    "period": (98, 94), "chain": (104, 100), "name": (136, 120), "damage_class": (213, 164),
    "factor": (216, 167), "school": (225, 1),
}  # fmt: skip
CHAIN_LIGHTNING = {
    "name": "Chain Lightning", "effect": 2, "target": 6, "range": 4, "school": 3, "cast": 5,
    "damage_class": 1, "base": 999, "sides": 1, "chain": 3, "factor": 0.7,
}  # fmt: skip


def dbc_bytes(field_count, records):
    """Each record maps fields to whole numbers, floats or strings."""
    body, strings = b"", b"\0"
    for record in records:
        cells = [b"\0\0\0\0"] * field_count
        for field, value in record.items():
            if isinstance(value, str):
                value, strings = len(strings), strings + value.encode() + b"\0"
            cells[field] = struct.pack("<f" if isinstance(value, float) else "<i", value)
        body += b"".join(cells)
    head = struct.pack("<4s4I", b"WDBC", len(records), field_count, field_count * 4, len(strings))
    return head + body + strings


def spell_fields(spell_id, figures, version="3.3.5a", extra_locales=0):
    """`school` is an index here, and a list gives a figure for each effect."""
    column = ("3.3.5a", "1.12").index(version)
    record = {0: spell_id}
    for figure, value in figures.items():
        field = FIELDS[figure][column]
        field += 4 * extra_locales * (field > FIELDS["name"][column])
        if figure == "school" and version == "3.3.5a":
            value = 1 << value
        record |= dict(enumerate(value if isinstance(value, list) else [value], field))
    return record


def write_client(folder, spells, version="3.3.5a", extra_locales=0):
    """Write Spell.dbc and the four tables beside it."""
    wrath = version == "3.3.5a"
    records = [spell_fields(n, figures, version, extra_locales) for n, figures in spells.items()]
    ranges = [{0: index, 3 if wrath else 2: yards} for index, yards in ((4, 30.0), (5, 40.0))]
    tables = {
        "Spell.dbc": dbc_bytes((234 if wrath else 173) + 4 * extra_locales, records),
        "SpellCastTimes.dbc": dbc_bytes(4, [{0: 5, 1: 2000}, {0: 18, 1: -1000000}]),
        "SpellDuration.dbc": dbc_bytes(4, [{0: 27, 1: 3000}, {0: 21, 1: -1}]),
        "SpellRadius.dbc": dbc_bytes(4, [{0: 14, 1: 8.0}]),
        "SpellRange.dbc": dbc_bytes(40 if wrath else 22, ranges),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in tables.items():
        (folder / name).write_bytes(data)
    return folder


def smart(row_id, event, params, action, values, target=2, *, entry=900, **other):
    """Return an INSERT of one smart_scripts row."""
    cells = {"entryorguid": entry, "id": row_id, "event_type": event, "action_type": action}
    cells |= {f"event_param{n}": each for n, each in enumerate(params, 1)}
    cells |= {f"action_param{n}": each for n, each in enumerate(values, 1)}
    cells |= {"target_type": target, "comment": ""} | other
    row = ", ".join(map(repr, cells.values()))
    return f"INSERT INTO smart_scripts ({', '.join(cells)}) VALUES ({row});\n"


MODULE = r"""-- A module, as people write them.
SET @NPC := 900, @MENU := 700;
SET @TEXT = @MENU + 100;
/*!40101 SET NAMES utf8mb4 */;
CREATE TABLE IF NOT EXISTS `mod_waygate_network_locations` (
  `id` INT UNSIGNED NOT NULL AUTO_INCREMENT,
  `name` VARCHAR(100) NOT NULL COMMENT 'shown; in the menu',
  `continent` VARCHAR(32) NOT NULL,
  `map` SMALLINT UNSIGNED NOT NULL,
  `position_x` FLOAT NOT NULL,
  `position_y` FLOAT NOT NULL,
  `faction` ENUM('Neutral', 'Alliance', 'Horde') NOT NULL DEFAULT 'Neutral',
  PRIMARY KEY (`id`), KEY `by_map` (`map`) USING BTREE
) ENGINE=InnoDB AUTO_INCREMENT=75 DEFAULT CHARSET=utf8mb4;
ALTER TABLE `mod_waygate_network_locations` ADD `orientation` FLOAT DEFAULT 0 AFTER `position_y`;
INSERT INTO `mod_waygate_network_locations` VALUES
(NULL, 'Café Ridge', 'Kalimdor', 1, 100.5, -200.25, 3.14, 'alliance');

DELETE FROM `creature_template` WHERE `entry` BETWEEN @NPC AND @NPC+1;
INSERT INTO `creature_template` (`entry`, `name`, `minlevel`, `gossip_menu_id`, `npcflag`) VALUES
(@NPC, 'Ol\' Grumble', 10, 0, 0), # the boss
(@NPC+1, 'Keeper O''Dell', 5, @MENU, 1);
UPDATE `creature_template` SET `AIName` = 'SmartAI', `npcflag` = `npcflag`&~2 WHERE `entry` = @NPC;
REPLACE INTO `npc_text` (`ID`, `text0_0`, `text0_1`) VALUES
(@TEXT, 'Well met, $N.$BSit down; it’s warm.', ''),
(@TEXT+1, '', "Mind the step, $g sir : madam;.");
INSERT INTO `gossip_menu` VALUES (700, 800), (701, 801);
INSERT INTO `gossip_menu_option` VALUES
(700, 0, 0, 'Show me the cellar', 0, 1, 1, 701, 0, 0, 25, '', 0, 0),
(700, 1, 0, 'For the Horde', 0, 1, 1, 0, 0, 0, 0, NULL, 0, NULL);
INSERT INTO `conditions` VALUES (15, 700, 1, 0, 0, 6, 0, 67, 0, 0, 0, 0, 0, '', 'Horde only'),
(15, 700, 1, 0, 1, 27, 0, 10, 2, 0, 0, 0, 0, '', NULL);
INSERT INTO `creature_text` (`CreatureID`, `GroupID`, `ID`, `Text`) VALUES (900, 0, 0, 'Out!');
INSERT INTO `spell_dbc` (`ID`, `Effect_1`, `EffectBasePoints_1`, `ImplicitTargetA_1`, `RangeIndex`,
  `EffectChainTargets_1`, `EffectChainAmplitude_1`) VALUES (5000, 2, 40, 6, 4, 3, 0.6);
INSERT INTO `smart_scripts` VALUES
(900,0,0,1,4,0,100,0,0,0,0,0,0,0,1,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,'Grumble - On Aggro - Say'),
(900,0,1,0,61,0,100,0,0,0,0,0,0,0,22,1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,'Grumble - Link - Phase 1'),
(900,0,2,0,0,1,100,0,1000,1000,3000,3000,0,0,11,5000,0,0,0,0,0,2,0,0,0,0,0,0,0,0,'Grumble - Cast'),
(900,0,3,0,16,0,50,0,77,30,9000,9000,0,0,11,77,0,0,0,0,0,7,0,0,0,0,0,0,0,0,'Grumble - Buff');
INSERT INTO `creature` (`guid`, `id1`) VALUES (1, @NPC);
"""


def sql_pack(folder, sql, **wanted):
    """Import one file's text."""
    path = folder / "module.sql"
    path.write_bytes(sql if isinstance(sql, bytes) else sql.encode("utf-8"))
    return import_sql([path], Wanted(**wanted))


def written(pack):
    """Return what the pack's file holds."""
    return tomllib.loads(writing.as_toml(pack), parse_float=Decimal)


def loaded(pack, folder):
    """Put the pack through its file and the real loader."""
    path = folder / "pack.toml"
    path.write_text(writing.as_toml(pack), encoding="utf-8")
    return load(Source(str(path)))


def started(pack, folder, spells=()):
    """Start the pack's `--scenario`."""
    trial.add_scenario(pack, "Trial", list(spells))
    return Run(loaded(pack, folder))


def notes(pack, kind=None):
    """These made-up files have no DELETEs, so the warning about that is left aside."""
    found = [each for each in pack.notes if "applied twice" not in each.reason]
    return [f"{each.subject}: {each.reason}" for each in found if kind in (None, each.kind)]
