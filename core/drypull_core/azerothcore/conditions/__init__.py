"""Rows of `conditions`, which guard options, texts, quests, spells and SmartAI rows.

`judging` finds the rows for one thing and combines them by else-group and reference. `kinds`
declares each type of condition once, with its test and its words. A type that asks about something
that has no rule here, such as a reputation, reads a flag that a script can stage. `spell_guards`
answers the spell rules' questions.
"""

from drypull_core.azerothcore.conditions.judging import unmet

__all__ = ["unmet"]
