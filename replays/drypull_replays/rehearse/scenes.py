"""From a creature's rows to the scenes that would set each off."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from drypull_core.azerothcore.declarations import sentences
from drypull_core.azerothcore.declarations.script_row import CastFlag, ScriptRow
from drypull_core.rules.staging.scripts import EVENTS
from drypull_core.support import text
from drypull_replays.rehearse import conversations
from drypull_replays.rehearse.cast import Cast
from drypull_replays.rehearse.steps import Action, Scene, Step, settle

ALONE, FIGHT, EVADE = "Left alone", "A fight to the death", "It wins, and evades"
MAX_TIMER_MS = 600_000
"""A timer that is longer than this is not waited for."""

_FIGHT_MS = 30_000
_MELEE_YARDS = 4
_IDLE_TIMERS = ("out_of_combat", "update", "players_near", "few_players_near")
_RANGE_EVENTS = ("victim_in_range", "enemy_in_range", "victim_in_melee")
_CASTING_EVENTS = ("victim_casting", "enemy_casting")
_FRIEND_EVENTS = ("friend_hurt", "friend_health", "friend_lacks_aura", "friend_controlled")
_COMBAT_TIMERS = ("in_combat", "update", "behind_victim", *_RANGE_EVENTS)
_IN_ANY_FIGHT = (*_COMBAT_TIMERS, "aggro", "health", "death", "sight_in_combat")
_AFTER_A_FIGHT = ("evade", "reached_home", "kill", "reset")
_POOL_STEPS: dict[str, Action] = {
    "mana": "mana", "victim_mana": "foe_mana", "victim_health": "foe_health"
}  # fmt: skip
_SECOND_FOE_TARGETS = ("second_on_threat", "last_on_threat", "random_enemy_not_top")

_FROM_OUTSIDE = (
    "just_summoned", "data_set", "action_done", "spell_hit", "game_event_started",
    "game_event_ended", "object_event", "object_state_changed",
)  # fmt: skip
"""What something other than a player or the script itself has to cause."""
_EVERY_SCHOOL = 127


def first_scenes(cast: Cast) -> list[Scene]:
    """Return a scene for each way in which a cast's rows can be set off."""
    rows = cast.script
    alone = Scene(ALONE, (settle(_longest_first(rows, _IDLE_TIMERS) + 2000),))
    scenes = [alone, *conversations.scenes(cast)]
    cues = [(title, steps) for row in rows for title, steps in _cues(cast, row)]
    if not cast.is_object:
        cues = [*_fights(cast), *cues]
    for title, steps in dict(cues).items():
        scenes.append(Scene(title, (Step("wait", 500), *steps), opening=1))
    return [scene._replace(mode=cast.mode) for scene in scenes]


def _cues(cast: Cast, row: ScriptRow) -> Iterator[tuple[str, tuple[Step, ...]]]:
    """Yield the title and the steps of a scene that only this row, and its like, need."""
    event, ready = row.event, conversations.meeting_conditions_of(cast, row)
    if event.declared is None:
        return
    words = sentences.event_words(row._replace(phase_mask=0, chance_pct=100, flags=0), cast.names)
    title = f"{words[0].upper()}{words[1:]}{conversations.in_words(ready)}"
    watch = settle(_longest_first([row]) + 2000)
    if event.name in _FROM_OUTSIDE:
        numbers = list(event.values[: len(EVENTS[event.name])])
        if event.name == "spell_hit":
            numbers[1] = numbers[1] or _EVERY_SCHOOL
        staged = Step("line", word=" ".join(("gm event {me}", event.name, *map(str, numbers))))
        yield title, (*ready, staged, settle())
    elif event.name == "emote_received":
        emote = Step("line", word=f"emote {event.get('text_emote') or 101} {{me}}")
        yield title, (*ready, Step("stand", _MELEE_YARDS), emote, settle())
    elif event.name in ("sight_out_of_combat", "players_near"):
        yards = event.get("max_yards" if event.has("max_yards") else "radius_yards")
        near = _stand(max(min(yards - 2, 20), 0))
        yield f"A player comes near{conversations.in_words(ready)}", (*ready, near, watch)
    elif event.name == "has_aura" and event.get("stacks"):
        auras = [Step("aura", event.get("spell"))] * min(event.get("stacks"), 20)
        yield title, (*auras, settle(event.pair("repeat")[1] + 1000), *_pull(cast), watch)
    elif steps := _in_a_fight(row):
        yield title.split(", every")[0], (*ready, *_pull(cast), *steps, watch)
    elif ready and event.name in _IDLE_TIMERS:
        yield title, (*ready, watch)
    elif ready and event.name in (*_IN_ANY_FIGHT, *_AFTER_A_FIGHT):
        plain = FIGHT if event.name in _IN_ANY_FIGHT else EVADE
        yield plain + conversations.in_words(ready), (*ready, *dict(_fights(cast))[plain])


def _in_a_fight(row: ScriptRow) -> Sequence[Step]:
    """Return what must happen in a fight, beyond its going on, for a row to fire."""
    event = row.event
    if event.name in _RANGE_EVENTS:
        least, most = event.pair("range") if event.has("range_min_yards") else (0, 0)
        if event.name == "victim_in_melee" and event.get("invert"):
            least, most = 20, 30
        held = Step("aura", word="freeze", cue="It is held in place")
        return [held, _stand(min(least + 6, (least + most) // 2 + 3))] if least else []
    if event.name in _CASTING_EVENTS:
        return [Step("cast", _longest_first([row]) + 6000, cue="The player casts spells")]
    if event.name in _FRIEND_EVENTS:
        friend = Step("friend", cue="A wounded friend joins the fight")
        return [friend, settle(min(event.pair("repeat")[1], 30_000))]
    if event.name == "victim_has_aura":
        return [Step("foe_aura", event.get("spell"))] * min(event.get("stacks") or 1, 20)
    if event.name in _POOL_STEPS:
        pool = event.name.removeprefix("victim_")
        share = _within(*event.pair(pool))
        whose = "Its" if event.name == "mana" else "The player's"
        return [Step(_POOL_STEPS[event.name], share, cue=f"{whose} {pool} is at {share}%")]
    if event.name in ("damaged", "healed"):
        amount = max(event.pair("amount")[0], 1)
        line = f"gm event {{me}} {event.name} {amount}"
        return [Step("line", word=line, cue=f"It is {event.name} by {amount}")]
    if event.name == "summon_died":
        return [settle(_FIGHT_MS), Step("die", word="summons", cue="Its summons are killed")]
    return []


def _fights(cast: Cast) -> Iterator[tuple[str, tuple[Step, ...]]]:
    rows = cast.script
    unphased = [row for row in rows if not row.phase_mask]
    fight = [*_pull(cast), settle(max(_longest_first(unphased, _COMBAT_TIMERS) + 4000, _FIGHT_MS))]
    shares = {_within(*row.event.pair("health")) for row in rows if row.event.name == "health"}
    for share in sorted(shares, reverse=True):
        fight += [Step("health", share, cue=f"Its health is at {share}%"), settle(3000)]
    yield FIGHT, (*fight, Step("die", cue="It is killed"), settle())
    beaten = Step("foe_health", 0, cue="Its foe is all but dead")
    chase = [*_pull(cast), Step("wait", 1000), Step("stand", 14), Step("wait", 2000)]
    yield EVADE, (*chase, beaten, Step("die", word="foe"), settle(6000))


def _pull(cast: Cast) -> list[Step]:
    def needs_two(row: ScriptRow) -> bool:
        flags = row.action.get("cast_flags") if row.action.has("cast_flags") else 0
        return row.target.name in _SECOND_FOE_TARGETS or bool(flags & CastFlag.UNLESS_ONE_ENEMY)

    foes = 2 if any(map(needs_two, cast.rows.values())) else 1
    cue = "It is pulled" + (f", by {text.counted(foes, 'player')}" if foes > 1 else "")
    return [Step("pull", foes, cue=cue)]


def _stand(yards: int) -> Step:
    return Step("stand", yards, cue=f"The player stands {yards} yd away")


def _within(least_pct: int, most_pct: int) -> int:
    """Return a share just inside the top of a range, where a fight first reaches it."""
    return max(min(most_pct, 100) - 1, min(least_pct, 100), 1)


def _longest_first(rows: Iterable[ScriptRow], events: Sequence[str] = ()) -> int:
    """Return how long the slowest of these rows' timers can take to run out for the first time."""
    waits = [first_ms(row) for row in rows if not events or row.event.name in events]
    return max((each for each in waits if each <= MAX_TIMER_MS), default=0)


def first_ms(row: ScriptRow) -> int:
    """Return the longest that a row's first wait can be."""
    names = [name for name in ("first_max_ms", "first_ms") if row.event.has(name)]
    return row.event.get(names[0]) if names else 0


def titles_for(cast: Cast, row: ScriptRow, scenes: Sequence[Scene]) -> list[str]:
    """Return the titles of the scenes that are there to set a row off."""
    name = row.event.name
    if row.in_list or row.event.declared is None:
        return []
    if own := [title for title, _ in _cues(cast, row)]:
        return own
    if name == "gossip_select":
        start = f"Option {row.event.get('option')} of menu {row.event.get('menu')},"
    elif name == "gossip_hello":
        start = "A player "
    elif name.startswith("quest_"):
        start = "The quest "
    elif name in _AFTER_A_FIGHT:
        start = EVADE
    elif name in _IN_ANY_FIGHT:
        start = FIGHT
    elif name in _IDLE_TIMERS:
        start = ALONE
    else:
        return []
    return [scene.title for scene in scenes if scene.title.startswith(start)]
