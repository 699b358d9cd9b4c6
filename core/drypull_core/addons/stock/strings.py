"""The global strings whose words matter, because addons match the combat log against them."""

from __future__ import annotations

import re

_SIDES = {
    # The source's name or "You", the source's spell, the verb's ending, and the target.
    "SELFSELF": ("You", "Your {spell}", "", "you"),
    "SELFOTHER": ("You", "Your {spell}", "", "{target}"),
    "OTHERSELF": ("{source}", "{source}'s {spell}", "s", "you"),
    "OTHEROTHER": ("{source}", "{source}'s {spell}", "s", "{target}"),
}


def _between(sides: str) -> dict[str, str]:
    source, spell, ending, target = _SIDES[sides]
    bearer, bearer_ending = ("You", "") if target == "you" else (target, "s")
    cause = spell.replace("Your", "your")
    lines = {
        "MISSED": f"{source} miss{'es' * len(ending)} {target}.",
        "SPELLMISS": f"{spell} {'misses' if sides == 'OTHERSELF' else 'missed'} {target}.",
        "HEALED": f"{spell} heals {target} for {{amount}}.",
        "HEALEDCRIT": f"{spell} critically heals {target} for {{amount}}.",
        "PERIODICAURADAMAGE": (
            f"{bearer} suffer{bearer_ending} {{amount}} {{school}} damage from {cause}."
        ),
        "PERIODICAURAHEAL": (
            f"{bearer} gain{bearer_ending} {{amount}} health from "
            f"{'{spell}' if sides == 'SELFSELF' else cause}."
        ),
    }
    for critical, verb in (("", "hit"), ("CRIT", "crit")):
        for school, amount in (("", "{amount}"), ("SCHOOL", "{amount} {school} damage")):
            lines[f"SPELLLOG{critical}{school}"] = f"{spell} {verb}s {target} for {amount}."
            lines[f"COMBATHIT{critical}{school}"] = (
                f"{source} {verb}{ending} {target} for {amount}."
            )
    if sides == "SELFSELF":
        lines = {k: v for k, v in lines.items() if not k.startswith(("COMBATHIT", "MISSED"))}
    return {stem + sides: line for stem, line in lines.items()}


COMBAT_LOG = {
    **{name: line for sides in _SIDES for name, line in _between(sides).items()},
    "SPELLCASTOTHERSTART": "{source} begins to cast {spell}.",
    "SPELLPERFORMOTHERSTART": "{source} begins to perform {spell}.",
    "AURAADDEDSELFHARMFUL": "You are afflicted by {spell}.",
    "AURAADDEDOTHERHARMFUL": "{target} is afflicted by {spell}.",
    "AURAADDEDSELFHELPFUL": "You gain {spell}.",
    "AURAADDEDOTHERHELPFUL": "{target} gains {spell}.",
    "AURAREMOVEDSELF": "{spell} fades from you.",
    "AURAREMOVEDOTHER": "{spell} fades from {target}.",
    "UNITDIESSELF": "You die.",
    "UNITDIESOTHER": "{target} dies.",
}
"""Each line by the name of its global, with its slots named."""

_OTHERS = {"UNKNOWNOBJECT": "Unknown", "UKNOWNBEING": "Unknown Being", "SPELLS": "Spells"}


def written() -> dict[str, str]:
    """Return these globals as Lua has them, with `%s` and `%d` for their slots."""
    return _OTHERS | {
        name: re.sub(r"\{\w+\}", "%s", line.replace("{amount}", "%d"))
        for name, line in COMBAT_LOG.items()
    }
