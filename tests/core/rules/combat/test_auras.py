POISON = "[auras.poison]\nduration_ms = 3000\ntick_ms = 1000\ndamage = 10"


def test_an_aura_ticks_up_to_and_including_its_end(arena):
    run = arena("a", POISON).play("gm aura a poison", "wait 5s")
    assert [(e.ms, e.periodic) for e in run.all("damage")] == [
        (1000, True),
        (2000, True),
        (3000, True),
    ]
    assert run.one("aura_removed").ms == 3000


def test_applying_it_again_starts_it_again(arena):
    run = arena("a", POISON).play("gm aura a poison", "wait 1.5s", "gm aura a poison", "wait 5s")
    assert [each.ms for each in run.all("damage")] == [1000, 2500, 3500, 4500]


def test_a_duration_rounds_up_to_whole_ticks(arena):
    assert arena("a").play("gm aura a stun 101ms", "wait 1s").one("aura_removed").ms == 150


def test_death_ends_every_aura(arena):
    run = arena("a", POISON, sets=["actors.a.health=5"])
    run.play("gm aura a poison", "gm aura a stun", "wait 5s")
    assert [(e.aura, e.ms) for e in run.all("aura_removed")] == [("poison", 1000), ("stun", 1000)]


def test_haste_shortens_swings_and_casts(arena):
    # 2000 / 1.3 = 1538, which rounds up to 1550.
    run = arena("Ha").play("gm aura hamhock bloodlust", "as hamhock attack a", "wait 1550ms")
    assert [each.ms for each in run.all("swung")] == [0, 1550]
    assert run.play("as hamhock cast chain_lightning").one("cast_started").cast_ms == 1550


def test_a_stun_holds_swings_until_it_ends(arena):
    run = arena("Ha").play("gm aura hamhock stun 1s", "as hamhock attack a", "wait 2s")
    assert 1000 <= run.one("swung").ms <= 1250


def test_damage_taken_applies_after_armor(arena):
    run = arena("Ha", sets=["actors.a.armor_pct=20"])
    assert run.play("gm aura a shield_wall", "as hamhock attack a").one("damage").amount == 400
