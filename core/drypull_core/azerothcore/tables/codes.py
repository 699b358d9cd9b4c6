"""What the numbers in some columns mean, for the checks and the rules that both read them."""


class ConditionSource:
    """The values of `conditions.SourceTypeOrReferenceId` that are played."""

    SPELL_TARGET = 13
    MENU_TEXT = 14
    MENU_OPTION = 15
    SPELL_CAST = 17
    QUEST = 19
    HELLO = 20
    SMART_EVENT = 22


class NpcFlag:
    """Bits of a creature's `npcflag`."""

    GOSSIP = 0x1
    QUEST_GIVER = 0x2
    SPELL_CLICK = 0x1000000


class QuestFlag:
    """Bits of `quest_template.Flags`."""

    TRACKING = 0x400
    """It is rewarded as soon as it is complete."""
    DAILY = 0x1000
    WEEKLY = 0x8000
    DAILY_OR_WEEKLY = DAILY | WEEKLY
    AUTO_COMPLETE = 0x10000
    AUTO_ACCEPT = 0x80000


class QuestSpecialFlag:
    """Bits of `quest_template_addon.SpecialFlags`."""

    REPEATABLE = 0x1
    EVENT = 0x2
    """A script or a spell must report that the quest's event has happened."""
    ACCEPTS_ITSELF = 0x4
    DUNGEON_FINDER = 0x8
    MONTHLY = 0x10
    FAILS_IN_ANY_STATE = 0x80
    ALL = 0x1FF
