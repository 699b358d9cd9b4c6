"""What is remembered or skipped for speed changes no event.

Each seed is a random fight, played once as usual and once with every short cut taken away.
`DRYPULL_SPELL_SEEDS=2000 pytest` tries more of them.
"""

import os
import random

import pytest

from drypull_core.ai import turns
from drypull_core.engine.place import Place
from drypull_core.rules.combat import damage
from drypull_core.rules.movement import steering
from drypull_core.schema.spells import Aura, Spell
from tests.arena import Run
from tests.core.rules.spells.test_random_spells import KEYS, table

WIDTH, HEIGHT = 12, 7
ROLES = {"a": "tank", "b": "healer", "c": "damage", "e": "creature", "f": "creature"}
SPELLS = [
    ("damage = [3, 30]",),
    ("damage = 5", "weapon_factor = 2", "threat_factor = 3"),
    ("damage = 9", "area = { radius_yards = 5 }"),
    ("damage = 7", "cast_ms = 700", 'school = "fire"'),
    ("damage = 20", "threat_pct = -90"),
    ('aura = "a0"',),
]
ACTOR_KEYS = [
    "armor=500", "armor_pct=20", "resist_pct.fire=30", "resistance.fire=50", "miss_pct=20",
    "crit_pct=30", 'immune_to=["fire"]', "attack_range_fields=3",
]  # fmt: skip
SETTINGS = [
    "rules.melee_yards=2", "rules.party.heal_below_pct=99", "rules.mu.rated_combat=true",
    "rules.spells.combat_before_damage=true", "rules.threat.switch_pct=100",
]  # fmt: skip


class Forgetful(set):
    def add(self, element):
        pass


def take_short_cuts_away(monkeypatch):
    make_place, close_in = Place.__init__, steering.close_in

    def make_forgetful_place(place, *arguments):
        make_place(place, *arguments)
        place.unhurt = Forgetful()

    def look_again(world, actor, *arguments):
        actor.walk.served = ()
        return close_in(world, actor, *arguments)

    monkeypatch.setattr(Place, "__init__", make_forgetful_place)
    monkeypatch.setattr(turns, "filterfalse", lambda is_settled, actors: actors)
    monkeypatch.setattr(steering, "close_in", look_again)
    monkeypatch.setattr(Spell, "is_one_blow", property(lambda spell: False))
    monkeypatch.setattr(damage, "_may_alter", lambda *arguments: True)


def random_fight(arena, dice):
    proc = 'proc = { taking = ["swing", "harmful_spell"] }'
    content = [f"auras.{k} = {table(dice, Aura, 0.05, proc)}" for k in KEYS["auras"]]
    content += [
        f"spells.{k} = {table(dice, Spell, 0.015, *dice.choice(SPELLS))}" for k in KEYS["spells"]
    ]
    content.append('spells.mend = { target = "friend", heal = 200 }')
    cast = {}
    for letter, ai in ROLES.items():
        spells = ["mend"] if ai == "healer" else dice.sample(KEYS["spells"], 2)
        team = "enemy" if ai == "creature" else "party"
        keys = [f'team="{team}"', f'ai="{ai}"', f"spells={spells}", "attack_damage=[4, 20]"]
        keys += ["max_health=900", "aggro_yards=20", *dice.sample(ACTOR_KEYS, dice.randrange(2))]
        cast[letter] = letter, "\n".join(keys)
    cells = dice.choices(".#", (12, 1), k=WIDTH * HEIGHT)
    for letter, index in zip(ROLES, dice.sample(range(len(cells)), len(ROLES)), strict=True):
        cells[index] = letter
    picture = " ".join("".join(cells[y * WIDTH :][:WIDTH]) for y in range(HEIGHT))
    return arena(picture, "\n".join(content), cast=cast, include=("pack:stockade",)).scenario


def disturbance(dice):
    one, other = dice.sample(list(ROLES), 2)
    field = f"{dice.randrange(WIDTH)} {dice.randrange(HEIGHT)}"
    choices = (
        f"as {one} cast {dice.choice(KEYS['spells'])} {other}",
        f"gm aura {one} {dice.choice(KEYS['auras'])}",
        f"gm set {one} health={dice.randint(100, 500)}",
        f"gm set {one} max_health=2000",
        f"gm set {one} {dice.choice(ACTOR_KEYS)}",
        f"gm config {dice.choice(SETTINGS)}",
        f"gm terrain arena {field} {field} {dice.choice(('wall', 'safezone'))}",
        f"gm threat {one} {other}",
    )
    return f"{dice.choice(choices)}\nwait {dice.choice((50, 400, 2500))}ms"


@pytest.mark.parametrize("seed", range(int(os.environ.get("DRYPULL_SPELL_SEEDS", "12"))))
def test_a_fight_goes_the_same_without_any_short_cut(arena, monkeypatch, seed):
    dice = random.Random(seed)
    scenario = random_fight(arena, dice)
    lines = ["gm threat e a", *(disturbance(dice) for _ in range(20))]
    usual = Run(scenario, seed).play(*lines)
    take_short_cuts_away(monkeypatch)
    assert Run(scenario, seed).play(*lines).events == usual.events
    assert usual.all("combat_changed")


def test_a_creature_at_rest_leaves_a_victim_whose_threat_drops(arena):
    cast = {
        "E": ("ogre", "max_health = 900\nattack_damage = 1"),
        "a": ("first", 'team = "party"\nai = "none"'),
        "b": ("second", 'team = "party"\nai = "none"'),
    }
    spells = "[spells]\nsmite.damage = 100\njab.damage = 50\nfeint.threat_pct = -90"
    run = arena("aEb", spells, cast=cast)
    run.play("as first cast smite ogre", "as second cast jab ogre", "wait 2s")
    run.play("as first cast feint ogre", "wait 250ms")
    assert [each.target for each in run.all("targeted", actor="ogre")] == ["first", "second"]


@pytest.mark.parametrize(
    "line",
    [
        "gm set knight health=100",
        "gm set knight max_health=5000",
        "gm aura knight hollow",
        "gm config rules.party.heal_below_pct=95",
        "as ogre cast smite knight",
    ],
)
def test_a_healer_who_found_nobody_hurt_sees_the_next_wound(arena, line):
    cast = {
        "h": ("priest", 'team = "party"\nai = "healer"\nspells = ["mend"]'),
        "k": ("knight", 'team = "party"\nai = "none"\nmax_health = 1000\nhealth = 900'),
        "E": ("ogre", 'ai = "none"'),
    }
    content = """
    spells.mend = { target = "friend", heal = 10 }
    spells.smite.damage = 800
    auras.hollow = { max_health = 4000, parts.a = { max_health = 1, gives_health = true } }
    """
    run = arena("hk.E", content, cast=cast).play("wait 1s")
    assert not run.all("heal")
    assert run.play(line, "wait 250ms").one("heal").target == "knight"
