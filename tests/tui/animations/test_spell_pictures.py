"""Cones, lasting areas, missiles, stacks and shields on screen."""

from drypull_tui.panels.frames import Party, Target
from tests.tui.stage import model_of, picture, plain

CASTER = {"Z": ("Z", 'team = "enemy"\nai = "none"\nglyph = "Zz"')}


def shown(arena, ground, toml, *lines):
    run = arena(ground, toml, cast=CASTER, include=())
    model = model_of(run)
    run.play(*lines)
    return model


def test_a_cone_is_drawn_only_on_the_side_to_which_it_opens(arena):
    toml = '[spells.breath]\narea = { shape = "cone", radius_yards = 3 }'
    rows = picture(
        shown(arena, "....... ....... ...Z..a ....... .......", toml, "as Z cast breath a")
    )
    assert all(":" not in row[:6] for row in rows)
    assert [row.count("::") for row in rows] == [1, 2, 0, 2, 1]


def test_a_lasting_area_stays_until_it_ends(arena):
    toml = (
        '[spells.void]\ntarget = "ground"\narea = { radius_yards = 1 }\nlasts = true\naura = "stun"'
    )
    run = arena("Z.... ..... .....", toml, cast=CASTER, include=())
    model = model_of(run)
    run.play("as Z cast void 3 1", "wait 3s")
    assert [row[6:8] for row in picture(model)][::2] == ["~~", "~~"]
    run.play("wait 2s")
    assert "~" not in "".join(picture(model))


def test_a_missile_is_halfway_at_half_its_time(arena):
    toml = "[spells.orb]\nmissile_speed_yards = 5"
    (row,) = picture(shown(arena, "Z.........a", toml, "as Z cast orb a", "wait 1s"))
    assert row.index("◆") == 2 * 5


def test_the_frames_show_stacks_and_what_a_shield_has_left(arena):
    toml = "[auras.rot]\nharmful = true\nmax_stacks = 5\n[auras.shell]\nabsorb = 50000"
    model = shown(arena, "Za", toml, *["gm aura a rot"] * 3, "gm aura a shell")
    model.target = "a"
    (row,) = plain(Party(model).draw(32, 4))
    assert "3▆" in row
    assert "▒" in row
    assert "▼Rot ×3 ▲Shell ▒50k" in " ".join(plain(Target(model).draw(32, 6))).replace("\xa0", " ")
