-- Stock rows, written by `drypull import sql`. df36b3431fa9
-- Rows that a server or client already has, for drypull's tests. Keep this file out of data/sql.

REPLACE INTO `creature_classlevelstats` (`level`, `class`, `basehp0`, `basemana`, `basearmor`, `attackpower`, `damage_base`) VALUES
(20, 1, 484, 0, 836, 70, 9.6823),
(20, 8, 405, 1202, 701, 30, 8.3382);

REPLACE INTO `factiontemplate_dbc` (`ID`, `Faction`, `FactionGroup`, `FriendGroup`, `EnemyGroup`) VALUES
(14, 14, 8, 0, 1),
(250, 40, 1, 1, 8);

REPLACE INTO `spellcasttimes_dbc` (`ID`, `Base`) VALUES
(1, 0),
(5, 2000),
(14, 3000),
(16, 1500);

REPLACE INTO `spellduration_dbc` (`ID`, `Duration`) VALUES
(1, 10000),
(21, -1);

REPLACE INTO `spellradius_dbc` (`ID`, `Radius`, `RadiusMax`) VALUES
(8, 5, 5),
(14, 8, 8);

REPLACE INTO `spellrange_dbc` (`ID`, `RangeMax_1`, `RangeMax_2`) VALUES
(1, 0, 0),
(4, 30, 30);
