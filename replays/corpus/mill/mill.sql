-- The Quiet Mill: three quests in a chain, with a kill, a word in an ear and an escort.
SET @MILLER := 910001, @RAT := 910002, @GRAN := 910003, @PIP := 910004;
SET @RATS := 91001, @ASK := 91002, @HOME := 91003;

DELETE FROM creature_template WHERE entry BETWEEN @MILLER AND @PIP;
INSERT INTO creature_template (entry, name, minlevel, maxlevel, faction, unit_class, npcflag, gossip_menu_id, HealthModifier, detection_range, AIName) VALUES
(@MILLER, 'Miller Oda', 20, 20, 35, 1, 3, @MILLER, 1, 0, ''),
(@RAT, 'Granary Rat', 20, 20, 14, 1, 0, 0, 0.4, 0, ''),
(@GRAN, 'Gran Tansy', 20, 20, 35, 1, 3, @GRAN, 1, 0, 'SmartAI'),
(@PIP, 'Little Pip', 20, 20, 35, 1, 2, 0, 1, 0, 'SmartAI');

DELETE FROM creature WHERE guid BETWEEN 9100001 AND 9100005;
INSERT INTO creature (guid, id1, map, position_x, position_y, position_z, spawntimesecs) VALUES
(9100001, @MILLER, 0, 100, 100, 0, 300),
(9100002, @RAT, 0, 106, 86, 0, 300),
(9100003, @RAT, 0, 100, 72, 0, 300),
(9100004, @GRAN, 0, 92, 118, 0, 300),
(9100005, @PIP, 0, 106, 132, 0, 300);

DELETE FROM quest_template WHERE ID BETWEEN @RATS AND @HOME;
INSERT INTO quest_template (ID, QuestLevel, MinLevel, RewardNextQuest, RewardMoney, LogTitle, LogDescription, QuestDescription, AreaDescription, RequiredNpcOrGo1, RequiredNpcOrGoCount1, ObjectiveText1) VALUES
(@RATS, 20, 18, @ASK, 300, 'Teeth in the Barley', 'Kill two Granary Rats.', 'They have eaten a week of bread, $N, and now they have started on the sacks.', '', @RAT, 2, ''),
(@ASK, 20, 18, 0, 0, 'One Apprentice Short', 'Ask Gran Tansy where Pip has gone.', 'Pip saw one rat and ran. Gran Tansy sees everything from that bench.', '', @GRAN, 1, 'Gran Tansy asked'),
(@HOME, 20, 18, 0, 1200, 'The Long Way Back', 'Walk Pip to the mill.', 'Are they gone? All of them? Then you go first.', 'Pip is back at the mill', 0, 0, '');

DELETE FROM quest_template_addon WHERE ID BETWEEN @RATS AND @HOME;
INSERT INTO quest_template_addon (ID, PrevQuestID, SpecialFlags) VALUES
(@ASK, @RATS, 0),
(@HOME, @ASK, 2);

DELETE FROM quest_offer_reward WHERE ID BETWEEN @RATS AND @HOME;
INSERT INTO quest_offer_reward (ID, RewardText) VALUES
(@RATS, 'Quiet at last. Too quiet: where is my apprentice?'),
(@ASK, 'Be gentle with him.'),
(@HOME, 'There he is. Take this, and never mention the rats again.');

DELETE FROM creature_queststarter WHERE quest BETWEEN @RATS AND @HOME;
INSERT INTO creature_queststarter (id, quest) VALUES (@MILLER, @RATS), (@MILLER, @ASK), (@PIP, @HOME);
DELETE FROM creature_questender WHERE quest BETWEEN @RATS AND @HOME;
INSERT INTO creature_questender (id, quest) VALUES (@MILLER, @RATS), (@GRAN, @ASK), (@MILLER, @HOME);

DELETE FROM npc_text WHERE ID IN (@MILLER, @GRAN);
INSERT INTO npc_text (ID, text0_0, Probability0) VALUES
(@MILLER, 'Mind the flour.', 1),
(@GRAN, 'Sit, or move out of my sun.', 1);
DELETE FROM gossip_menu WHERE MenuID IN (@MILLER, @GRAN);
INSERT INTO gossip_menu (MenuID, TextID) VALUES (@MILLER, @MILLER), (@GRAN, @GRAN);
DELETE FROM gossip_menu_option WHERE MenuID = @GRAN;
INSERT INTO gossip_menu_option (MenuID, OptionID, OptionText, OptionType, OptionNpcFlag) VALUES
(@GRAN, 0, 'Have you seen Pip?', 1, 1);
DELETE FROM conditions WHERE SourceTypeOrReferenceId = 15 AND SourceGroup = @GRAN;
INSERT INTO conditions (SourceTypeOrReferenceId, SourceGroup, SourceEntry, ConditionTypeOrReference, ConditionValue1) VALUES
(15, @GRAN, 0, 9, @ASK);

DELETE FROM creature_text WHERE CreatureID IN (@GRAN, @PIP);
INSERT INTO creature_text (CreatureID, GroupID, ID, Text, Type, Probability) VALUES
(@GRAN, 0, 0, 'Behind the hay, west of here. The hay is shaking.', 12, 100),
(@PIP, 0, 0, 'Was that a tail?', 12, 100),
(@PIP, 1, 0, 'I was never frightened.', 12, 100);

DELETE FROM waypoints WHERE entry = @PIP;
INSERT INTO waypoints (entry, pointid, position_x, position_y, position_z) VALUES
(@PIP, 1, 106, 118, 0),
(@PIP, 2, 102, 104, 0);

DELETE FROM smart_scripts WHERE entryorguid IN (@GRAN, @PIP) AND source_type = 0;
INSERT INTO smart_scripts (entryorguid, source_type, id, link, event_type, event_param1, event_param2, action_type, action_param1, action_param2, action_param4, target_type, comment) VALUES
(@GRAN, 0, 0, 1, 62, @GRAN, 0, 33, @GRAN, 0, 0, 7, 'Gran Tansy - On option 0 - Give credit'),
(@GRAN, 0, 1, 2, 61, 0, 0, 1, 0, 0, 0, 1, 'Gran Tansy - Linked - Say line 0'),
(@GRAN, 0, 2, 0, 61, 0, 0, 72, 0, 0, 0, 7, 'Gran Tansy - Linked - Close the menu'),
(@PIP, 0, 0, 0, 19, @HOME, 0, 53, 1, @PIP, @HOME, 7, 'Little Pip - On accept - Start the escort'),
(@PIP, 0, 1, 0, 40, 1, @PIP, 1, 0, 0, 0, 1, 'Little Pip - At point 1 - Say line 0'),
(@PIP, 0, 2, 0, 58, 0, @PIP, 1, 1, 0, 0, 1, 'Little Pip - At the end - Say line 1');
