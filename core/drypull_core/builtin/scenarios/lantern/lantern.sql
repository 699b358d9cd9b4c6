-- The Lantern Road: a short escort that ends in a boss with three phases and adds.
-- Save a change while `drypull play` runs, and the run so far is played again under it.

SET @WREN := 900001, @FOREMAN := 900002, @RAT := 900003, @IMP := 900004;
SET @QUEST := 900001, @MENU := 900001, @GUID := 9000001;
SET @FLARE := 900001, @BOLT := 900002, @SLAG := 900003, @CAVE_IN := 900004, @STOKED := 900005;

DELETE FROM creature_template WHERE entry BETWEEN @WREN AND @IMP;
INSERT INTO creature_template (entry, name, minlevel, maxlevel, faction, npcflag, gossip_menu_id, speed_walk, detection_range, unit_class, unit_flags, HealthModifier, DamageModifier, AIName) VALUES
(@WREN,    'Lamplighter Wren',  20, 20, 250, 3, @MENU, 1.6,  8, 8,   0, 2,   0.5, 'SmartAI'),
(@FOREMAN, 'Foreman Cinderjaw', 20, 20,  14, 0,     0, 1,   14, 1, 768, 5,   1.3, 'SmartAI'),
(@RAT,     'Tunnel Rat',        20, 20,  14, 0,     0, 1,   20, 1,   0, 0.4, 0.6, ''),
(@IMP,     'Slag Imp',          20, 20,  14, 0,     0, 1,   20, 1,   0, 0.3, 0.5, 'SmartAI');

DELETE FROM creature WHERE guid IN (@GUID, @GUID + 1);
INSERT INTO creature (guid, id1, map, position_x, position_y, orientation, spawntimesecs) VALUES
(@GUID,     @WREN,    0, 90, 192, 1.57, 30),
(@GUID + 1, @FOREMAN, 0, 90, 122, 1.57, 300);

-- Wren's talk and her quest

DELETE FROM npc_text WHERE ID = @MENU;
INSERT INTO npc_text (ID, text0_0, Probability0) VALUES
(@MENU, 'The deep beacon has been dark for three nights, $N, and the night shift is still down there.', 1);
DELETE FROM gossip_menu WHERE MenuID = @MENU;
INSERT INTO gossip_menu (MenuID, TextID) VALUES (@MENU, @MENU);
DELETE FROM gossip_menu_option WHERE MenuID = @MENU;
INSERT INTO gossip_menu_option (MenuID, OptionID, OptionText, OptionType, OptionNpcFlag) VALUES
(@MENU, 0, 'Who put the beacon out?', 1, 1);

DELETE FROM quest_template WHERE ID = @QUEST;
INSERT INTO quest_template (ID, QuestLevel, MinLevel, RewardMoney, LogTitle, LogDescription, QuestDescription, AreaDescription) VALUES
(@QUEST, 20, 15, 2500, 'The Lantern Road', 'See Wren safely to the beacon.', 'I carry the flame, and you carry the sword. Stay close: the rats are bold in the dark.', 'Wren lights the beacon');
DELETE FROM quest_template_addon WHERE ID = @QUEST;
INSERT INTO quest_template_addon (ID, SpecialFlags) VALUES (@QUEST, 2);
DELETE FROM quest_offer_reward WHERE ID = @QUEST;
INSERT INTO quest_offer_reward (ID, RewardText) VALUES (@QUEST, 'There. They will find their way up now. This is for your trouble.');
DELETE FROM creature_queststarter WHERE quest = @QUEST;
INSERT INTO creature_queststarter (id, quest) VALUES (@WREN, @QUEST);
DELETE FROM creature_questender WHERE quest = @QUEST;
INSERT INTO creature_questender (id, quest) VALUES (@WREN, @QUEST);

DELETE FROM waypoints WHERE entry = @WREN;
INSERT INTO waypoints (entry, pointid, position_x, position_y, point_comment) VALUES
(@WREN, 1, 90, 180, 'The tunnel'),
(@WREN, 2, 90, 166, 'The rats'' cave'),
(@WREN, 3, 88, 152, 'The narrows'),
(@WREN, 4, 90, 142, 'The mouth of the hall'),
(@WREN, 5, 90, 118, 'The beacon');

DELETE FROM creature_summon_groups WHERE summonerId IN (@WREN, @FOREMAN) AND summonerType = 0;
INSERT INTO creature_summon_groups (summonerId, summonerType, groupId, entry, position_x, position_y, summonType, summonTime) VALUES
(@WREN,    0, 0, @RAT, 98, 162, 6, 8000),
(@WREN,    0, 0, @RAT, 80, 166, 6, 8000),
(@FOREMAN, 0, 0, @IMP, 98, 124, 6, 8000),
(@FOREMAN, 0, 0, @IMP, 80, 124, 6, 8000);

DELETE FROM creature_text WHERE CreatureID IN (@WREN, @FOREMAN);
INSERT INTO creature_text (CreatureID, GroupID, ID, Text, Type, Probability) VALUES
(@WREN,    0, 0, 'Cinderjaw, the old foreman. Break his chanting, and never stand in what he spills.', 12, 100),
(@WREN,    1, 0, 'Stay in the light, and keep up.', 12, 100),
(@WREN,    2, 0, 'Rats! Keep them off the lantern!', 14, 100),
(@WREN,    3, 0, 'There he is. I will wait here until it is done.', 12, 100),
(@WREN,    4, 0, 'The beacon is lit. Come and take your pay.', 12, 100),
(@FOREMAN, 0, 0, 'Who brings a light into MY mine?', 14, 100),
(@FOREMAN, 1, 0, 'Up, you idlers! Pour the slag!', 14, 100),
(@FOREMAN, 2, 0, 'Cinderjaw swings his pick at the roof!', 41, 100),
(@FOREMAN, 3, 0, 'The shift... is over...', 14, 100);

-- Spells

DELETE FROM spell_dbc WHERE ID BETWEEN @FLARE AND @STOKED;
INSERT INTO spell_dbc (ID, Name_Lang_enUS, SchoolMask, CastingTimeIndex, RangeIndex, DurationIndex, Targets, InterruptFlags, PreventionType, DefenseType, EquippedItemClass, Effect_1, EffectAura_1, EffectBasePoints_1, EffectDieSides_1, EffectAuraPeriod_1, EffectMiscValue_1, ImplicitTargetA_1, ImplicitTargetB_1, EffectRadiusIndex_1) VALUES
(@FLARE,   'Lantern Flare', 2, 16, 4,  0,  0, 15, 1, 1, -1,  2,  0,  24, 11,    0,   0,  6,  0,  0),
(@BOLT,    'Cinder Bolt',   4,  5, 4,  0,  0, 15, 1, 1, -1,  2,  0, 159, 41,    0,   0,  6,  0,  0),
(@SLAG,    'Burning Slag',  4,  1, 4,  1, 64,  0, 0, 1, -1, 27,  3,  44,  1, 1000,   0, 28,  0,  8),
(@CAVE_IN, 'Cave-In',       1, 14, 1,  0,  0,  0, 0, 1, -1,  2,  0, 449, 51,    0,   0, 22, 15, 14),
(@STOKED,  'Stoked',        4,  1, 1, 21,  0,  0, 0, 0, -1,  6, 79,  24,  1,    0, 127,  1,  0,  0);

-- Scripts

DELETE FROM smart_scripts WHERE source_type = 0 AND entryorguid IN (@WREN, @FOREMAN, @IMP);
DELETE FROM smart_scripts WHERE source_type = 9 AND entryorguid = @FOREMAN * 100;
INSERT INTO smart_scripts (entryorguid, source_type, id, link, event_type, event_phase_mask, event_flags, event_param1, event_param2, event_param3, event_param4, action_type, action_param1, action_param2, action_param3, action_param4, action_param6, target_type, target_param1, target_param2, comment) VALUES
(@WREN, 0,  0,  1, 62, 0, 0, @MENU,  0,     0,    0,    1,   0,      0,     0, 0,      0,  1, 0,        0,  'Wren - On gossip option 0 - Say line 0'),
(@WREN, 0,  1,  0, 61, 0, 0, 0,      0,     0,    0,    72,  0,      0,     0, 0,      0,  7, 0,        0,  'Wren - On gossip option 0 - Close gossip'),
(@WREN, 0,  2,  3, 19, 0, 0, @QUEST, 0,     0,    0,    1,   1,      0,     0, 0,      0,  1, 0,        0,  'Wren - On quest taken - Say line 1'),
(@WREN, 0,  3,  0, 61, 0, 0, 0,      0,     0,    0,    53,  1,      @WREN, 0, @QUEST, 1,  7, 0,        0,  'Wren - On quest taken - Start escort'),
(@WREN, 0,  4,  5, 40, 0, 0, 2,      @WREN, 0,    0,    1,   2,      0,     0, 0,      0,  1, 0,        0,  'Wren - On point 2 - Say line 2'),
(@WREN, 0,  5,  6, 61, 0, 0, 0,      0,     0,    0,    54,  3000,   0,     0, 0,      0,  1, 0,        0,  'Wren - On point 2 - Pause escort'),
(@WREN, 0,  6,  0, 61, 0, 0, 0,      0,     0,    0,    107, 0,      0,     1, 0,      0,  1, 0,        0,  'Wren - On point 2 - Summon the rats'),
(@WREN, 0,  7,  8, 40, 0, 0, 4,      @WREN, 0,    0,    1,   3,      0,     0, 0,      0,  1, 0,        0,  'Wren - On point 4 - Say line 3'),
(@WREN, 0,  8,  9, 61, 0, 0, 0,      0,     0,    0,    54,  300000, 0,     0, 0,      0,  1, 0,        0,  'Wren - On point 4 - Pause escort'),
(@WREN, 0,  9,  0, 61, 0, 0, 0,      0,     0,    0,    45,  1,      1,     0, 0,      0, 19, @FOREMAN, 40, 'Wren - On point 4 - Wake Cinderjaw'),
(@WREN, 0, 10,  0, 38, 0, 0, 1,      2,     0,    0,    65,  0,      0,     0, 0,      0,  1, 0,        0,  'Wren - On data 1 2 - Resume escort'),
(@WREN, 0, 11,  0, 58, 0, 0, 0,      @WREN, 0,    0,    1,   4,      0,     0, 0,      0,  1, 0,        0,  'Wren - On escort ended - Say line 4'),
(@WREN, 0, 12,  0,  0, 0, 0, 1000,   2000,  5000, 6000, 11,  @FLARE, 0,     0, 0,      0,  2, 0,        0,  'Wren - In combat - Cast Lantern Flare'),

(@FOREMAN, 0,  0,  0, 38, 0, 0, 1,    1,    0,     0,     80,  @FOREMAN * 100, 2, 0, 0, 0,   1, 0,     0,  'Cinderjaw - On data 1 1 - Run his entrance'),
(@FOREMAN, 0,  1,  0,  4, 0, 0, 0,    0,    0,     0,     22,  1,              0, 0, 0, 0,   1, 0,     0,  'Cinderjaw - On aggro - Enter phase 1'),
(@FOREMAN, 0,  2,  0,  0, 3, 0, 3000, 4000, 9000,  11000, 11,  @BOLT,          0, 0, 0, 0,   2, 0,     0,  'Cinderjaw - In phases 1 and 2 - Cast Cinder Bolt'),
(@FOREMAN, 0,  3,  4,  2, 1, 1, 0,    70,   0,     0,     1,   1,              0, 0, 0, 0,   1, 0,     0,  'Cinderjaw - At 70% health - Say line 1'),
(@FOREMAN, 0,  4,  5, 61, 0, 0, 0,    0,    0,     0,     107, 0,              0, 0, 0, 0,   1, 0,     0,  'Cinderjaw - At 70% health - Summon the imps'),
(@FOREMAN, 0,  5,  0, 61, 0, 0, 0,    0,    0,     0,     22,  2,              0, 0, 0, 0,   1, 0,     0,  'Cinderjaw - At 70% health - Enter phase 2'),
(@FOREMAN, 0,  6,  0,  0, 2, 0, 2000, 2000, 10000, 12000, 11,  @SLAG,          0, 0, 0, 0,   2, 0,     0,  'Cinderjaw - In phase 2 - Cast Burning Slag'),
(@FOREMAN, 0,  7,  8,  2, 2, 1, 0,    35,   0,     0,     11,  @STOKED,        3, 0, 0, 0,   1, 0,     0,  'Cinderjaw - At 35% health - Cast Stoked'),
(@FOREMAN, 0,  8,  0, 61, 0, 0, 0,    0,    0,     0,     22,  3,              0, 0, 0, 0,   1, 0,     0,  'Cinderjaw - At 35% health - Enter phase 3'),
(@FOREMAN, 0,  9, 10,  0, 4, 0, 2000, 2000, 11000, 11000, 11,  @CAVE_IN,       0, 0, 0, 0,   1, 0,     0,  'Cinderjaw - In phase 3 - Cast Cave-In'),
(@FOREMAN, 0, 10,  0, 61, 0, 0, 0,    0,    0,     0,     1,   2,              0, 0, 0, 0,   1, 0,     0,  'Cinderjaw - In phase 3 - Say line 2'),
(@FOREMAN, 0, 11, 12,  6, 0, 0, 0,    0,    0,     0,     1,   3,              0, 0, 0, 0,   1, 0,     0,  'Cinderjaw - On death - Say line 3'),
(@FOREMAN, 0, 12,  0, 61, 0, 0, 0,    0,    0,     0,     45,  1,              2, 0, 0, 0,  19, @WREN, 90, 'Cinderjaw - On death - Tell Wren'),
(@FOREMAN, 0, 13,  0,  7, 0, 0, 0,    0,    0,     0,     41,  0,              0, 0, 0, 0, 204, @IMP,  0,  'Cinderjaw - On evade - Despawn the imps'),

(@FOREMAN * 100, 9, 0, 0, 0, 0, 0, 2000, 2000, 0, 0, 1,  0,   0, 0, 0, 0, 1, 0, 0, 'Cinderjaw - Entrance - Say line 0'),
(@FOREMAN * 100, 9, 1, 0, 0, 0, 0, 1500, 1500, 0, 0, 19, 256, 0, 0, 0, 0, 1, 0, 0, 'Cinderjaw - Entrance - Let players attack him'),

(@IMP, 0, 0, 0, 54, 0, 0, 0, 0, 0, 0, 49, 0, 0, 0, 0, 0, 21, 50, 0, 'Slag Imp - On being summoned - Attack the nearest player');
