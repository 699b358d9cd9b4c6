"""Replays depend on the order in which rules hear of one moment."""

CAST = {
    "P": ("hero", 'template = "dummy"\nattack_damage = 500'),
    "A": ("ann", 'team = "neutral"'),
    "R": ("rat", 'template = "rat"'),
}
CONTENT = """
win_when_dead = ["rat"]
[templates.rat]
menu = "squeak"
ai_rows.last_words = { when = "death", say = "Eek" }
[menus.squeak]
[auras.hex]
[spells]
drain = { damage = 1, channel_ms = 9000 }
shoot = { damage = 1, repeat_ms = 9000, gcd = false }
[quests.rats]
giver = "ann"
kills = { rat = 1 }
"""


def types_after(run, line):
    before = len(run.events)
    return [each.type for each in run.play(line).events[before:]]


def test_a_death_runs_rows_then_menus_then_credit_then_marks_then_the_outcome(arena):
    run = arena("APR", CONTENT, cast=CAST, player="hero").play(
        "gm quest hero rats taken", "use rat"
    )
    assert types_after(run, "gm kill rat") == [
        "died", "said", "gossip_closed", "quest_updated", "quest_marks", "ended",
    ]  # fmt: skip


def test_stopping_ends_the_channel_then_the_shots_then_the_swings(arena):
    run = arena("APR", CONTENT, cast=CAST, player="hero", sets=["actors.hero.attack_damage=1"])
    run.play("attack rat", "cast shoot", "cast drain")
    assert types_after(run, "stop") == ["channel_updated", "repeat_stopped", "targeted"]


def test_a_kill_by_another_team_gives_no_credit(arena):
    cast = CAST | {"W": ("wolf", 'ai = "none"\nattack_damage = 500')}
    run = arena("APRW", CONTENT, cast=cast, player="hero", sets=['actors.rat.team="party"'])
    run.play("gm quest hero rats taken", "as wolf attack rat")
    assert run.one("died").killer == "wolf"
    assert run.one("why", about="quest").reason == "no_credit"
    assert run.actor("hero").quests["rats"].state == "taken"
