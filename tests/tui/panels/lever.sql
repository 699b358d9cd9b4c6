-- A keeper with a menu and a quest: kill two rats and pull a lever.
INSERT INTO creature_template (entry, name, minlevel, maxlevel, faction, unit_class, npcflag, gossip_menu_id, AIName) VALUES
(910, 'Keeper Ansa', 10, 10, 35, 1, 3, 910, 'SmartAI'),
(911, 'Cellar Rat', 5, 5, 14, 1, 0, 0, '');
INSERT INTO gameobject_template (entry, type, displayId, name, Data2, AIName) VALUES (912, 1, 295, 'Rusty Lever', 60000, 'SmartGameObjectAI');
INSERT INTO creature (guid, id1, map, position_x, position_y) VALUES (1, 910, 0, 0, 0), (2, 911, 0, 30, -20), (3, 911, 0, -30, -30);
INSERT INTO gameobject (guid, id, map, position_x, position_y, rotation3, state, spawntimesecs) VALUES (1, 912, 0, 2, 10, 1, 1, 60);
INSERT INTO npc_text (ID, text0_0, Probability0) VALUES (910, 'Mind the rats, $N.', 1);
INSERT INTO gossip_menu (MenuID, TextID) VALUES (910, 910);
INSERT INTO gossip_menu_option (MenuID, OptionID, OptionText, OptionType, OptionNpcFlag) VALUES (910, 0, 'Tell me a secret.', 1, 1);
INSERT INTO creature_text (CreatureID, GroupID, ID, Text, Type, Probability) VALUES (910, 0, 0, 'The lever sticks.', 15, 100);
INSERT INTO quest_template (ID, QuestType, QuestLevel, MinLevel, LogTitle, LogDescription, QuestDescription, RequiredNpcOrGo1, RequiredNpcOrGoCount1) VALUES
(910, 2, 10, 1, 'Rats Below', 'Kill two rats.', 'They are in the flour.', 911, 2);
INSERT INTO creature_queststarter (id, quest) VALUES (910, 910);
INSERT INTO creature_questender (id, quest) VALUES (910, 910);
INSERT INTO smart_scripts (entryorguid, source_type, id, event_type, event_chance, event_param1, action_type, action_param1, action_param3, target_type, comment) VALUES
(910, 0, 0, 62, 100, 910, 1, 0, 1, 7, ''),
(912, 1, 0, 64, 100, 0, 4, 1204, 0, 7, '');
