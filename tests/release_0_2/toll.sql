-- A keeper who fights whoever will not pay: a menu, a linked row, an action list, a spell and a summon.
SET @KEEPER := 920001, @HOUND := 920002, @STONE := 920010;

REPLACE INTO `creature_classlevelstats` (`level`, `class`, `basehp0`, `damage_base`) VALUES (20, 1, 1000, 10);

DELETE FROM `creature_template` WHERE `entry` IN (@KEEPER, @HOUND);
INSERT INTO `creature_template` (`entry`, `name`, `minlevel`, `maxlevel`, `faction`, `unit_class`, `npcflag`, `gossip_menu_id`, `AIName`) VALUES
(@KEEPER, 'Toll Keeper', 20, 20, 35, 1, 1, @KEEPER, 'SmartAI'),
(@HOUND, 'Toll Hound', 20, 20, 14, 1, 0, 0, '');

REPLACE INTO `npc_text` (`ID`, `text0_0`, `Probability0`) VALUES (@KEEPER, 'Two coppers to cross.', 1);
REPLACE INTO `gossip_menu` (`MenuID`, `TextID`) VALUES (@KEEPER, @KEEPER);
REPLACE INTO `gossip_menu_option` (`MenuID`, `OptionID`, `OptionText`, `OptionType`, `OptionNpcFlag`) VALUES
(@KEEPER, 0, 'I will not pay.', 1, 1);

REPLACE INTO `creature_text` (`CreatureID`, `GroupID`, `ID`, `Text`, `Type`, `Probability`) VALUES
(@KEEPER, 0, 0, 'Then swim.', 12, 100),
(@KEEPER, 1, 0, 'Here, boy!', 14, 100);

REPLACE INTO `spell_dbc` (`ID`, `Name_Lang_enUS`, `CastingTimeIndex`, `RangeIndex`, `SchoolMask`, `EquippedItemClass`, `Effect_1`, `EffectBasePoints_1`, `EffectDieSides_1`, `ImplicitTargetA_1`) VALUES
(@STONE, 'Hot Stone', 1, 4, 4, -1, 2, 39, 1, 6);

DELETE FROM `smart_scripts` WHERE `entryorguid` IN (@KEEPER, @KEEPER * 100);
INSERT INTO `smart_scripts` (`entryorguid`, `source_type`, `id`, `link`, `event_type`, `event_flags`, `event_param1`, `event_param2`, `event_param3`, `event_param4`, `action_type`, `action_param1`, `action_param2`, `action_param3`, `target_type`, `comment`) VALUES
(@KEEPER, 0, 0, 1, 62, 0, @KEEPER, 0, 0, 0, 72, 0, 0, 0, 7, 'Toll Keeper - On option 0 - Close the menu'),
(@KEEPER, 0, 1, 0, 61, 0, 0, 0, 0, 0, 80, @KEEPER * 100, 2, 0, 1, 'Toll Keeper - Linked - Run the list'),
(@KEEPER, 0, 2, 0, 0, 0, 2000, 2000, 4000, 4000, 11, @STONE, 0, 0, 2, 'Toll Keeper - In combat - Cast Hot Stone'),
(@KEEPER, 0, 3, 4, 2, 1, 0, 50, 0, 0, 1, 1, 0, 0, 1, 'Toll Keeper - At half health - Say line 1'),
(@KEEPER, 0, 4, 0, 61, 0, 0, 0, 0, 0, 12, @HOUND, 3, 5000, 1, 'Toll Keeper - Linked - Summon the hound for 5 s'),
(@KEEPER * 100, 9, 0, 0, 0, 0, 1000, 1000, 0, 0, 1, 0, 0, 0, 1, 'Toll Keeper - List - Say line 0'),
(@KEEPER * 100, 9, 1, 0, 0, 0, 1000, 1000, 0, 0, 2, 14, 0, 0, 1, 'Toll Keeper - List - Turn hostile'),
(@KEEPER * 100, 9, 2, 0, 0, 0, 0, 0, 0, 0, 49, 0, 0, 0, 7, 'Toll Keeper - List - Attack');
