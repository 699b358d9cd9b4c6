-- The few rows of a stock server and its client that lantern.sql rests on. They are not shipped.
INSERT INTO creature_classlevelstats (level, class, basehp0, basemana, basearmor, attackpower, damage_base) VALUES
(20, 1, 484, 0, 836, 70, 9.6823),
(20, 8, 405, 1202, 701, 30, 8.3382);
INSERT INTO factiontemplate_dbc (ID, Faction, Flags, FactionGroup, FriendGroup, EnemyGroup) VALUES
(14, 14, 0, 8, 0, 1),
(250, 40, 0, 1, 1, 8);
INSERT INTO spellcasttimes_dbc (ID, Base) VALUES (1, 0), (5, 2000), (14, 3000), (16, 1500);
INSERT INTO spellduration_dbc (ID, Duration) VALUES (1, 10000), (21, -1);
INSERT INTO spellradius_dbc (ID, Radius, RadiusMax) VALUES (8, 5, 5), (14, 8, 8);
INSERT INTO spellrange_dbc (ID, RangeMax_1, RangeMax_2) VALUES (1, 0, 0), (4, 30, 30);
