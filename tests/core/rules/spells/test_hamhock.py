from itertools import pairwise

import pytest

from tests.arena import builtin

CAST = {
    "H": ("hamhock", 'template = "hamhock"\nattack_damage = 1\naggro_yards = 0'),
    "g": ("guard", 'template = "guard"\nattack_damage = 0\naggro_yards = 0'),
}


@pytest.mark.parametrize("seed", range(3))
def test_he_casts_at_his_victim_after_1s_and_then_every_4_to_7s(arena, seed):
    run = arena("H.a.b", 'remove = ["templates.hamhock.ai_rows.2"]', cast=CAST, seed=seed)
    run.play("wait 300ms", "gm threat hamhock a", "wait 2m")
    casts = run.all("cast_started", spell="chain_lightning")
    gaps = {later.ms - earlier.ms for earlier, later in pairwise(casts)}
    assert casts[0].ms == 1300
    assert {each.target for each in casts} == {"a"}
    assert 4000 <= min(gaps) < max(gaps) <= 7000


def test_he_lusts_himself_at_5s_and_then_a_friend_who_lacks_it_at_10s(arena):
    run = arena("gH.a", 'remove = ["templates.hamhock.ai_rows.0"]', cast=CAST)
    run.play("gm threat hamhock a", "wait 30s")
    assert [(e.ms, e.actor) for e in run.all("aura_applied")] == [
        (5000, "hamhock"),
        (10000, "guard"),
    ]


def test_he_says_his_line_once_when_pulled(arena):
    run = arena("H.a", cast=CAST).play(
        "wait 1s", "expect no said", "gm threat hamhock a", "wait 20s"
    )
    assert run.one("said").actor == "hamhock"


def test_the_stockade_stays_quiet_until_the_player_pulls():
    assert builtin("stockade").play("wait 30s").all("combat_changed") == []


def test_the_stockade_can_be_won_and_lost_in_a_minute_or_two():
    runs = [builtin("stockade", seed=seed) for seed in range(12)]
    endings = [run.play("release tank", "wait for ended within 3m").one("ended") for run in runs]
    assert {each.outcome for each in endings} == {"won", "lost"}
    assert all(50_000 <= each.ms <= 130_000 for each in endings if each.outcome == "won")
