"""Actions that are only seen or heard. Texts are said, and the rest are lines in the log."""

from __future__ import annotations

from drypull_core.azerothcore.creatures import speech
from drypull_core.azerothcore.creatures.units import Creature, GameObject, Player, Unit
from drypull_core.azerothcore.smartai.firing import Run
from drypull_core.azerothcore.smartai.registry import action

_LIVING = (Creature, Player)
_STAND_STATE = 0
_POSES = {
    0: "stands", 1: "sits", 2: "sits in a chair", 3: "sleeps", 4: "sits in a low chair",
    5: "sits in a chair", 6: "sits in a high chair", 7: "lies as if dead", 8: "kneels",
    9: "submerges",
}  # fmt: skip
_SHEATHS = ("puts its weapons away", "draws its melee weapons", "draws its ranged weapon")
_LINES = {
    "emote": ("emote", "plays emote {}", ""),
    "set_emote_state": ("emote_state", "holds emote {}", "stops holding an emote"),
    "sound": ("sound", "plays sound {}", ""),
    "play_movie": ("movie", "is shown movie {}", ""),
    "play_cinematic": ("cinematic", "is shown cinematic {}", ""),
    "spell_visual": ("visual", "shows spell visual {}", ""),
    "set_scale": ("scale", "is scaled to {}%", ""),
    "set_hover": ("hover", "hovers", "stops hovering"),
    "set_animation_tier": ("animation_tier", "takes animation tier {}", ""),
    "set_dynamic_flags": ("dynamic_flags", "has dynamic flags {}", ""),
    "add_dynamic_flags": ("dynamic_flags", "gains dynamic flags {}", ""),
    "remove_dynamic_flags": ("dynamic_flags", "loses dynamic flags {}", ""),
    "load_equipment": ("equipment", "takes up equipment {}", "puts its equipment away"),
    "dismount": ("mount", "dismounts", ""),
    "fall": ("fall", "falls to the ground", ""),
}
"""For each such action: its kind, its words, and other words for when its first parameter is 0."""


@action(reports=True)
def talk(run: Run, text: int, duration_ms: int, use_talk_target: int, delay_ms: int) -> None:
    """A creature that is the target does the talking, unless the row says to talk to it."""
    script = run.script
    target = next((each for each in run.targets if isinstance(each, _LIVING)), None)
    speaker = script.creature
    listener: Unit | None = target
    if isinstance(target, Creature) and not use_talk_target:
        speaker, listener = target, None
    if speaker is None or (target is None and run.row.target.name != "none"):
        run.hold("no_target")
    elif not speech.has_text(speaker, text):
        run.hold("missing", f"text {text} of creature {speaker.entry}")
    else:
        run.fired()
        script.text, script.text_timer.left_ms = (text, speaker.entry), duration_ms
        listener = listener or script.last_invoker()
        if delay_ms:
            speaker.later(delay_ms, speech.talk, speaker, text, listener)
        else:
            speech.talk(speaker, text, listener)


@action(each=_LIVING, reports=True)
def simple_talk(run: Run, target: Unit, text: int) -> None:
    """A player who is the target says the creature's line."""
    owner = target if isinstance(target, Creature) else run.script.creature
    invoker = run.script.last_invoker()
    if owner is None or not speech.has_text(owner, text):
        run.hold("missing", f"text {text}")
    else:
        run.fired()
        speech.talk(owner, text, invoker if isinstance(invoker, Player) else None, target)


@action(each=Player)
def player_talk(run: Run, target: Player, string: int, yell: int) -> None:
    speech.show(target, "string", string, f"{'yells' if yell else 'says'} server string {string}")


@action(*_LINES, each=_LIVING)
def show_line(run: Run, target: Unit) -> None:
    kind, words, words_for_0 = _LINES[run.row.action.name]
    value = run.row.action.values[0]
    speech.show(target, kind, value, (words if value else words_for_0 or words).format(value))


@action(each=_LIVING)
def random_emote(run: Run, target: Unit) -> None:
    _play_one(run, target, "emote", run.row.action.values)


@action(each=_LIVING)
def random_sound(run: Run, target: Unit) -> None:
    _play_one(run, target, "sound", run.row.action.values[:4])


@action("music", "random_music")
def music(run: Run) -> None:
    count = 1 if run.row.action.name == "music" else 4
    _play_one(run, run.script.me, "music", run.row.action.values[:count])


@action("morph", "mount", each=_LIVING)
def change_model(run: Run, target: Unit, creature: int, model: int) -> None:
    what = f"creature {creature}" if creature else f"model {model}"
    if run.row.action.name == "mount":
        kind, words = "mount", f"rides {what}" if creature or model else "dismounts"
    else:
        kind, words = "model", f"looks like {what if creature or model else 'itself again'}"
    speech.show(target, kind, creature or model, words)


@action(each=Creature)
def equip(run: Run, target: Creature, equipment: int) -> None:
    items = ", ".join(str(each) for each in run.row.action.values[2:5] if each)
    words = f"holds items {items}" if items else "holds nothing"
    speech.show(
        target, "equipment", equipment, f"takes up equipment {equipment}" if equipment else words
    )


@action()
def set_sheath(run: Run, me: Creature, state: int) -> None:
    speech.show(me, "sheath", state, _SHEATHS[state % len(_SHEATHS)])


@action()
def set_swim(run: Run, me: Creature, on: int) -> None:
    speech.show(me, "swim", on, "swims" if on else "stops swimming")


@action("set_bytes", "remove_bytes", each=_LIVING)
def change_pose(run: Run, target: Unit, value: int, field: int) -> None:
    adding = run.row.action.name == "set_bytes"
    if field == _STAND_STATE:
        state = target.stand_state | value if adding else target.stand_state & ~value
        target.stand_state = state
        speech.show(target, "pose", state, _POSES.get(state, f"takes pose {state}"))
    else:
        speech.show(
            target, "pose", value, f"{'gains' if adding else 'loses'} {value} in pose field {field}"
        )


@action(each=GameObject)
def object_animation(run: Run, target: GameObject, animation: int) -> None:
    speech.show(target, "animation", animation, f"plays animation {animation}")


@action(needs_targets=True)
def zone_under_attack(run: Run, me: Creature) -> None:
    speech.show(me, "alarm", 0, "reports that the zone is under attack")


@action(each=Creature)
def disable_reward(run: Run, target: Creature, reputation: int, loot: int) -> None:
    target.gives_loot = not loot
    words = f"will give {'no ' * reputation}reputation and {'no ' * loot}loot"
    speech.show(target, "reward", loot, words)


@action("load_grid", "no_environment_update")
def need_nothing(run: Run) -> None:
    """Every part of a map is loaded here, and the ground is flat."""


def _play_one(run: Run, unit: Unit, kind: str, choices: tuple[int, ...]) -> None:
    if named := [each for each in choices if each]:
        chosen = run.pick(named)
        speech.show(unit, kind, chosen, f"plays {kind} {chosen}")
