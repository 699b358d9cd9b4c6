-- An ogre with two phases, an action list, a row that the server drops, and one that is unmodelled.
DELETE FROM creature_template WHERE entry = 900;
INSERT INTO creature_template (entry, name, minlevel, maxlevel, faction, unit_class, AIName, HealthModifier) VALUES
(900, 'Grosh', 20, 20, 14, 1, 'SmartAI', 10);

DELETE FROM creature_text WHERE CreatureID = 900;
INSERT INTO creature_text (CreatureID, GroupID, ID, Text, Type, Probability) VALUES
(900, 0, 0, 'Grosh smash 2 to 4 s!', 14, 100),
(900, 1, 0, '%s goes into a frenzy!', 41, 100);

DELETE FROM smart_scripts WHERE (entryorguid, source_type) IN ((900, 0), (90000, 9));
INSERT INTO smart_scripts (entryorguid, source_type, id, link, event_type, event_phase_mask, event_chance, event_flags,
  event_param1, event_param2, event_param3, event_param4, action_type, action_param1, action_param2, target_type, comment) VALUES
(900, 0, 0, 1, 4, 0, 100, 0, 0, 0, 0, 0, 1, 0, 0, 1, 'Grosh - On Aggro - Say Line 0'),
(900, 0, 1, 0, 61, 0, 100, 0, 0, 0, 0, 0, 22, 1, 0, 1, 'Grosh - On Aggro - Set Phase 1'),
(900, 0, 2, 0, 0, 1, 100, 0, 4000, 4000, 6000, 6000, 11, 15496, 0, 2, 'Grosh - In Combat - Cast \'Cleave\''),
(900, 0, 3, 0, 0, 2, 100, 0, 2000, 3000, 8000, 12000, 11, 15589, 0, 1, 'Grosh - In Combat - Cast \'Whirlwind\''),
(900, 0, 4, 0, 2, 0, 100, 1, 0, 50, 0, 0, 80, 90000, 2, 1, 'Grosh - At 50% - Run Script'),
(900, 0, 5, 0, 0, 0, 100, 0, 9000, 3000, 0, 0, 5, 15, 0, 1, 'Grosh - In Combat - Roar'),
(900, 0, 6, 0, 6, 0, 100, 0, 0, 0, 0, 0, 34, 1, 3, 1, 'Grosh - On Death - Set Instance Data'),
(900, 0, 7, 0, 0, 0, 100, 0, 7000, 7000, 7000, 7000, 11, 6016, 0, 6, 'Grosh - In Combat - Cast \'Pierce Armor\''),
(90000, 9, 0, 0, 0, 0, 100, 0, 0, 0, 0, 0, 1, 1, 0, 1, 'Grosh - Script - Say Line 1'),
(90000, 9, 1, 0, 0, 0, 100, 0, 2000, 2000, 0, 0, 5, 15, 0, 1, 'Grosh - Script - Roar'),
(90000, 9, 2, 0, 0, 0, 100, 0, 3000, 3000, 0, 0, 22, 2, 0, 1, 'Grosh - Script - Set Phase 2');
