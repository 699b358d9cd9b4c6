import pytest

from tests.arena import builtin

CAST = {
    "H": ("hamhock", 'template = "hamhock"\nai_rows.0.chance_pct = 0\nattack_damage = 10'),
    "E": ("egg", 'ai = "none"\nmax_health = 100'),
    "L": ("leader", 'template = "dummy"'),
    "T": ("tank", 'template = "warrior"'),
    "P": ("priest", 'template = "priest"'),
    "M": ("mage", 'template = "mage"'),
    "R": ("rogue", 'template = "rogue"'),
}
MAPS = """
[maps]
hall.rows = "......"
cave.rows = "......"
[gates]
dead_end = { map = "arena", area = [0, 0, 0, 0], to_map = "cave", to = [0, 0] }
to_hall = { map = "arena", area = [6, 0, 6, 0], to_map = "hall", to = [0, 0] }
to_cave = { map = "hall", area = [5, 0, 5, 0], to_map = "cave", to = [0, 0] }
[actors]
leader.map = "arena"
mage.map = "arena"
"""
"""For `.#LM...`: the first gate is walled off, so the way to the cave is through the hall."""
BOUNCER = """
from drypull_core.engine.plugin import Plugin


class Bouncer(Plugin):
    name = "bouncer"

    def gate_entering(self, actor, gate):
        return "Wait." if self.world.ms < 12_000 else None
"""


@pytest.fixture
def party(arena):
    def start(picture, toml="", **options):
        player = "leader" if "L" in picture else None
        return arena(picture, toml, cast=CAST, player=player, **options)

    return start


def spells_of(run, caster):
    return [each.spell for each in run.all("cast_started", caster=caster)]


def test_the_party_follows_its_leader_without_stacking(party):
    run = party("LMR" + "." * 27 + " " + "." * 30).play("move 29 0", "wait 8s")
    fields = {run.actor(key).at for key in ("mage", "rogue")}
    assert len(fields) == 2
    assert all(x >= 29 - 8 for x, _ in fields)


def test_on_the_move_the_party_keeps_to_lanes(party):
    rows = ["." * 40] * 2 + ["MRPL" + "." * 36] + ["." * 40] * 2
    run = party(" ".join(rows)).play("move 39 2", "wait 4s")
    assert len({run.actor(key).at[1] for key in ("mage", "rogue", "priest")}) == 3


def test_it_follows_through_as_many_gates_as_it_takes(party):
    run = party(".#LM...", MAPS).play("gm place leader 3 0 cave", "wait 5s")
    assert [each.map for each in run.all("teleported", actor="mage")] == ["hall", "cave"]


@pytest.mark.parametrize(("sets", "denials"), [((), 3), (("rules.party.gate_retry_ms=7000",), 2)])
def test_turned_away_it_waits_at_the_gate_and_tries_again(party, tmp_path, sets, denials):
    (path := tmp_path / "bouncer.py").write_text(BOUNCER, encoding="utf-8")
    run = party(".#LM...", f'plugins = ["bouncer"]{MAPS}', plugins=[path], sets=sets)
    run.play("gm place leader 3 0 hall", "wait 20s")
    assert len(run.all("gate_denied", actor="mage")) == denials
    assert run.actor("mage").map == "hall"


def test_it_tries_a_gate_that_is_shown_closed_only_once():
    run = builtin("raklion").play("gm raklion state closed", "gm place knight 5 9 hatchery")
    run.play("wait 30s", "expect 1 gate_denied actor=elf", "gm raklion state eggs", "wait 1s")
    assert run.actor("elf").map == "hatchery"


def test_it_attacks_an_idle_target_only_with_its_leader(party):
    run = party("LM" + "." * 12 + "E").play("wait 5s", "expect no cast_started")
    assert run.play("attack egg", "wait 6s").one("died", actor="egg").killer == "mage"


def test_it_leaves_the_pull_of_a_hunting_creature_to_its_leader(party):
    run = party("LM" + "." * 20 + "H").play("attack hamhock", "wait 5s", "expect no cast_started")
    run.play("move 18 0", "wait 8s", "expect damage source=mage target=hamhock")


def test_with_nobody_controlled_it_finds_enemies_on_other_maps(party):
    egg = 'egg = { ai = "none", map = "cave", at = [5, 0] }'
    run = party(".#LM...", MAPS + egg).play("wait 5s", "expect no moved", "release leader")
    assert run.play("wait 12s").one("died").actor == "egg"


def test_it_steps_out_of_a_safezone_to_fight(party):
    run = party("sss.EM").play("gm place mage 0 0", "wait 8s")
    assert run.one("died").actor == "egg"


def test_the_tank_wastes_nothing_on_the_way_to_the_pull(party):
    run = party("T" + "." * 50 + "H").play("wait 20s")
    assert {*spells_of(run, "tank")} == {"strike", "thunder_clap"}
    assert all(each.hits == ("hamhock",) for each in run.all("cast_went", spell="thunder_clap"))


def test_the_tank_raises_its_shield_only_when_hurt(party):
    run = party("TH").play("wait 5s", "expect no aura_applied aura=shield_wall")
    run.play("gm set tank health=600", "wait 5s", "expect 1 aura_applied aura=shield_wall")


def test_the_tank_taunts_what_attacks_someone_else(party):
    run = party("TH..M").play("wait 5s", "expect no cast_went spell=taunt")
    run.play("gm threat hamhock mage", "wait 2s", "expect 1 cast_went spell=taunt")
    assert run.actor("hamhock").target == "tank"


def test_a_healer_heals_the_worst_off_and_nobody_who_is_well(party):
    run = party("LPMR").play("gm set mage health=420", "wait 3s", "expect no cast_started")
    run.play("gm set mage health=400", "gm set rogue health=300", "wait 3s")
    assert run.all("heal")[0].target == "rogue"


@pytest.mark.parametrize(("reserve_pct", "attacks"), [(50, True), (51, False)])
def test_a_healer_attacks_only_with_mana_above_its_reserve(party, reserve_pct, attacks):
    sets = [f"rules.party.healer_reserve_pct={reserve_pct}"]
    run = party("LP..E", sets=sets).play("gm set priest mana=650 mana_regen=0", "attack egg")
    assert bool(run.play("wait 2s").all("cast_started", spell="mind_flay")) == attacks


@pytest.mark.parametrize(
    ("sets", "x"), [((), 18), (("rules.party.healer_stand_off_yards=10",), 40)]
)
def test_a_healer_with_no_attack_stands_off(party, sets, x):
    run = party("LP" + "." * 48 + "E", yards=1, sets=sets)
    run.play('gm set priest spells=["heal"]', "attack egg", "wait 15s")
    assert run.actor("priest").at == (x, 0)


def test_damage_dealers_turn_from_an_invincible_target(party):
    shield = "[auras.shield]\ndamage_taken_pct = -100"
    run = party("LM..H.E", shield).play("gm threat hamhock leader", "wait 2s")
    run.play("gm threat egg leader", "wait 2s", "expect no damage target=egg")
    run.play("gm aura hamhock shield", "wait 4s", "expect damage source=mage target=egg")


@pytest.mark.parametrize("seed", range(3))
def test_left_alone_the_stockade_party_wins(seed):
    builtin("stockade", seed=seed).play("release tank", "wait for ended outcome=won within 180s")
