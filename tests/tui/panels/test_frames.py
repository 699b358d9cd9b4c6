from drypull_tui.panels.frames import Foes, Party, Target
from tests.arena import builtin
from tests.tui.stage import model_of, plain

CELL = "H.a.b#c ..d..#."


def test_forty_players_fit_the_party_frame_of_a_small_terminal(arena):
    actors = "".join(
        f'[actors.p{n}]\ntemplate = "dummy"\nglyph = "{n:02}"\nat = [0, 0]\n' for n in range(40)
    )
    party = Party(model_of(arena("..", actors).play("gm kill p39")))
    text = "".join(plain(party.draw(26, 6)))
    assert all(f"{n:02}▆" in text for n in range(39))
    assert "39†" in text
    party.click(3, 1)
    assert party.model.target == "p8"


def test_the_foes_frame_shows_whom_each_attacks():
    model = model_of(builtin("stockade").play("gm threat guard_1 mage", "wait 300ms"))
    assert plain(Foes(model).draw(30, 4))[1].endswith("1100 →Ma")


def test_the_target_frame_counts_auras_down(arena):
    model = model_of(arena("a.b", player="a").play("gm aura b stun 5s", "wait 1500ms"))
    model.target = "b"
    frame = Target(model)
    assert "▼Stun\xa03.5" in plain(frame.draw(26, 3))[-1]
    assert (frame.title, frame.note) == ("B", "2 yd")


def test_of_many_foes_the_frame_lists_the_nearest(arena):
    spawns = [f"gm spawn dummy {x} 0" for x in range(30, 0, -1)]
    run = arena(
        "a" + "." * 30, "[templates.dummy]\nteam = 'enemy'\n[actors.a]\nteam = 'party'", player="a"
    )
    foes = Foes(model_of(run.play(*spawns)))
    assert len(foes.draw(36, 4)) == 4
    assert sorted(each.at[0] for each in foes.members()) == [1, 2, 3, 4]
    assert foes.note == "nearest 4 of 30"
