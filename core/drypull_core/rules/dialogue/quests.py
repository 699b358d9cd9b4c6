"""Quests: offers, kill credit, hand-ins, and the marks over those who give and take them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from drypull_core.engine.actor import Actor
from drypull_core.engine.hooks import Question
from drypull_core.engine.verbs import play, stage
from drypull_core.engine.world import World
from drypull_core.feed.events.actors import Changed, Died, Spawned
from drypull_core.feed.events.combat import AuraApplied, AuraRemoved
from drypull_core.feed.events.talk import Money, QuestMarks, QuestsLoaded, QuestUpdated
from drypull_core.rules.basics import values
from drypull_core.rules.dialogue import conditions, menus, quest_log
from drypull_core.rules.dialogue.conditions import Unmet
from drypull_core.rules.dialogue.quest_log import QuestLog, quest_state
from drypull_core.schema.conditions import Condition, QuestState
from drypull_core.schema.quests import Quest
from drypull_core.support import speech

STAGING: Question[[Actor, str, QuestState], bool] = Question("staging_quest")
"""A character's quest is to be put in a state. A listener that runs this quest does so."""
MORE_MARKS: Question[[Actor], tuple[Sequence[str], Sequence[str]]] = Question("more_marks")
"""Who else shows a character a `!`, and who a `?`."""

ICONS = {
    "none": r"|TInterface\GossipFrame\AvailableQuestIcon:0|t",
    "taken": r"|TInterface\GossipFrame\IncompleteQuestIcon:0|t",
    "complete": r"|TInterface\GossipFrame\ActiveQuestIcon:0|t",
}


@play("abandon", "QUEST")
def abandon(world: World, actor: Actor, key: str) -> None:
    """Drop a quest from the quest log, so that it can be taken again."""
    state = quest_state(actor, key)
    if state in ("none", "rewarded"):
        world.refuse(actor, "abandon", "quest_state", f"it is {conditions.STAGES[state]}")
    else:
        gm_quest(world, actor, key, "none")


@stage("gm reward", "ACTOR QUEST")
def gm_reward(world: World, actor: Actor, key: str) -> None:
    """Mark a quest as finished, without paying its reward."""
    if quest_state(actor, key) != "rewarded":
        gm_quest(world, actor, key, "rewarded")


@stage("gm quest", "ACTOR QUEST none|taken|complete|rewarded|failed")
def gm_quest(world: World, actor: Actor, key: str, state: QuestState) -> None:
    """Put a quest at any stage, whatever it needs."""
    if STAGING(world, actor, key, state):
        return
    needed = tuple(world.content.quests[key].kills.values())
    kills = {"taken": (0,) * len(needed), "complete": needed}
    quest_log.update(world, actor, key, state, kills.get(state, ()))


def set_rewarded(world: World, actor: Actor, keys: Sequence[str]) -> None:
    """Make these the character's finished quests, and no others."""
    for key in list(actor.state[QuestLog].quests):
        if quest_state(actor, key) == "rewarded" and key not in keys:
            gm_quest(world, actor, key, "none")
    for key in keys:
        gm_reward(world, actor, key)


def involves(world: World, npc: Actor) -> bool:
    """Tell whether an actor gives or takes back any quest."""
    return any(npc.key in (each.giver, each.ender) for each in world.content.quests.values())


def choices(world: World, actor: Actor, npc: Actor) -> Iterator[menus.Choice]:
    """Yield a menu's line for each quest that `npc` has for the character."""
    for key, quest in world.content.quests.items():
        state = quest_state(actor, key)
        if state == "none" and quest.giver == npc.key:
            if unmet := _unavailable(world, actor, key):
                world.why("quest", quest.name, *unmet, actor)
                continue
        elif state not in ("taken", "complete") or _ender(quest) != npc.key:
            continue
        page = partial(_show_quest, world, actor, npc, key)
        yield menus.Choice(menus.code_for("quest", key), ICONS[state] + quest.name, page)


def _ender(quest: Quest) -> str | None:
    return quest.ender or quest.giver


def _unavailable(world: World, actor: Actor, key: str) -> Unmet | None:
    quest = world.content.quests[key]
    needs = (
        Condition(quest=key, state="none"),
        *(Condition(quest=before) for before in quest.after),
        Condition(min_level=quest.min_level),
        quest.when,
    )
    return next(filter(None, (conditions.unmet(world, actor, each) for each in needs)), None)


def _show_quest(world: World, actor: Actor, npc: Actor, key: str) -> None:
    quest, state = world.content.quests[key], quest_state(actor, key)
    reward = f"Reward: {speech.coins(quest.reward_copper)}" if quest.reward_copper else ""
    if state == "none":
        parts = [quest.text, quest.objective and f"|cffffd100{quest.objective}|r", reward]
        accept = partial(_advance, world, actor, key, (), accepted=True)
        available = partial(_unavailable, world, actor, key)
        options = [menus.Choice(menus.code_for("accept", key), "Accept", accept, available)]
    else:
        parts = (
            [quest.reward_text, reward]
            if state == "complete"
            else [quest.progress_text or quest.objective]
        )
        hand_in = partial(_hand_in, world, actor, npc, key)
        ready = partial(conditions.unmet, world, actor, Condition(quest=key, state="complete"))
        options = [menus.Choice(menus.code_for("end", key), "Complete quest", hand_in, ready)]
    show_page(world, actor, npc, key, parts, options)


def show_page(
    world: World,
    actor: Actor,
    npc: Actor,
    key: str,
    parts: Sequence[str],
    options: Sequence[menus.Choice],
) -> None:
    """Show a quest's name over some paragraphs, with these options and a way to leave."""
    title = f"|cffffd100{world.content.quests[key].name}|r"
    text = "\n\n".join(part.strip() for part in (title, *parts) if part)
    leave = menus.Choice(menus.code_for("quest", key, "leave"), "Not now")
    menus.show(world, actor, npc, menus.spoken_to(actor, text), [*options, leave])


def _advance(
    world: World, actor: Actor, key: str, kills: Sequence[int], accepted: bool = False
) -> None:
    """Set a quest's kills so far, which decide whether it is complete."""
    needed = world.content.quests[key].kills.values()
    counts = tuple(min(_count(kills, n), most) for n, most in enumerate(needed))
    quest_log.update(
        world, actor, key, "complete" if counts == tuple(needed) else "taken", counts, accepted
    )


def _count(kills: Sequence[int], index: int) -> int:
    return kills[index] if index < len(kills) else 0


def _hand_in(world: World, actor: Actor, npc: Actor, key: str) -> None:
    """Pay for a quest, and go straight on to the one that follows it here."""
    quest_log.update(world, actor, key, "rewarded")
    values.add_money(world, actor, world.content.quests[key].reward_copper)
    for following, quest in world.content.quests.items():
        if (
            key in quest.after
            and quest.giver == npc.key
            and not _unavailable(world, actor, following)
        ):
            _show_quest(world, actor, npc, following)
            return


def credit_kill(world: World, event: Died) -> None:
    """Credit the killer's team on that map; or everyone there, when staging did the killing."""
    victim, killer = world.actors.get(event.actor), world.actors.get(event.killer or "")
    for key, quest in world.content.quests.items():
        if victim is None or victim.template not in quest.kills:
            continue
        for actor in world.actors.values():
            if quest_state(actor, key) != "taken":
                continue
            if actor.place is not victim.place:
                world.why("quest", actor.key, "no_credit", f"in {actor.place.spec.name}", killer)
            elif killer is not None and killer.spec.team != actor.spec.team:
                world.why("quest", actor.key, "no_credit", f"{killer.name} made it", killer)
            else:
                before = actor.state[QuestLog].quests[key].kills
                kills = [
                    _count(before, n) + (each == victim.template)
                    for n, each in enumerate(quest.kills)
                ]
                _advance(world, actor, key, kills)


def on_entry(world: World, event: Spawned) -> None:
    """Load a newcomer's finished quests, and show the marks that it has or sees."""
    actor = world.actors.get(event.actor)
    if actor is not None and world.content.quests:
        if actor.spec.rewarded:
            world.emit(loaded := QuestsLoaded(actor.key, actor.spec.rewarded))
            actor.state[QuestLog].quests |= loaded.updates()
        if involves(world, actor):
            refresh_all_marks(world)
        _refresh_marks(world, actor)


def on_change(
    world: World, event: QuestUpdated | Money | Changed | AuraApplied | AuraRemoved
) -> None:
    """Work a character's marks out again, since a condition may now hold or fail."""
    if world.content.quests and event.actor in world.actors:
        _refresh_marks(world, world.actors[event.actor])


def refresh_all_marks(world: World, _: object = None) -> None:
    """Work everyone's marks out again."""
    for actor in world.actors.values() if world.content.quests else ():
        _refresh_marks(world, actor)


def _refresh_marks(world: World, actor: Actor) -> None:
    if actor.spec.npc:
        return
    quests = world.content.quests.items()
    givers = [quest.giver for key, quest in quests if not _unavailable(world, actor, key)]
    enders = [_ender(quest) for key, quest in quests if quest_state(actor, key) == "complete"]
    for offers, hand_ins in MORE_MARKS.answers(world, actor):
        givers += offers
        enders += hand_ins
    marks = _living(world, givers), _living(world, enders)
    log = actor.state[QuestLog]
    if marks != (log.offers, log.hand_ins):
        log.offers, log.hand_ins = marks
        world.emit(QuestMarks(actor.key, *marks))


def _living(world: World, keys: Sequence[str | None]) -> tuple[str, ...]:
    found = (world.actors.get(key or "") for key in dict.fromkeys(keys))
    return tuple(each.key for each in found if each is not None and each.alive)
