import csv
import io
from collections import Counter

import pytest
from rich.cells import cell_len

from drypull_replays.sweep.report.charts import Columns, Row
from drypull_replays.sweep.report.figures import percent
from drypull_replays.sweep.report.heat_map import heat_maps
from tests.command import drypull
from tests.replays.sweep.rigs import duel


def plain(lines):
    return [each.plain.rstrip() for each in lines]


def sweep_with_a_hero_named(folder, name, *more):
    args = ["--set", f'actors.hero.name="{name}"', "--set", "actors.ogre.max_health=999"]
    return drypull("sweep", *duel(folder), *args, "--seeds", 2, "-j", 1, *more).out


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        (" @SUM(A1)", "' @SUM(A1)"),
        ("-2+3", "'-2+3"),
        ('[bold]Sir, the \\"Bold\\"', '[bold]Sir, the "Bold"'),
        ("\\u001b[31mRed\\r\\n=1", "\ufffd[31mRed\ufffd =1"),
        ("勇者🐉", "勇者🐉"),
    ],
)
def test_names_stay_text_in_csv(tmp_path, name, cell):
    rows = csv.DictReader(io.StringIO(sweep_with_a_hero_named(tmp_path, name, "--csv")))
    assert [row["first_party_death"] for row in rows] == [cell, cell]


def test_varied_values_stay_text_in_csv_but_numbers_stay_numbers(tmp_path):
    vary = ["--vary", "title==A1", "--vary", "auras.stun.haste_pct=-5"]
    out = drypull("sweep", *duel(tmp_path), *vary, "--seeds", 1, "-j", 1, "--csv").out
    assert [row[:3] for row in csv.reader(io.StringIO(out))] == [
        ["seed", "title", "auras.stun.haste_pct"],
        ["0", "'=A1", "-5"],
    ]


@pytest.mark.parametrize("name", ["[bold]Sir", "勇者🐉", "勇者" * 20, "\\u001b[2J"])
def test_names_stay_text_and_keep_the_report_aligned(tmp_path, name, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    out = sweep_with_a_hero_named(tmp_path, name)
    line = out.partition("Who died")[2].split("\n")[1]
    assert line.lstrip().startswith(name.replace("\\u001b", "\ufffd")[:9])
    assert cell_len(line.partition("1.00")[0]) == 22
    assert "\x1b" not in out


def test_six_variants_fit_eighty_columns(tmp_path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    vary = ["--vary", "actors.ogre.max_health=1,50,100,150,200,100000"]
    lines = drypull("sweep", *duel(tmp_path), *vary, "--seeds", 3, "-j", 1).out.split("\n")
    assert max(cell_len(each) for each in lines if "drypull run" not in each) == 80
    assert ["A:", "1", "B:", "50", "C:", "100"] in [each.split() for each in lines]


def test_bars_share_one_scale():
    lines = Columns(["A", "B"], 50).bars([Row("Won", [4, 1], "", solid=True)], str)
    assert plain(lines)[1] == "  Won".ljust(22) + "4 ██████████  1 ██▌"


def test_a_share_is_never_rounded_to_never_or_always():
    assert [percent(each) for each in (0, 1e-6, 1 - 1e-6, 1)] == ["0%", "0.1%", "99.9%", "100%"]


def test_the_heat_map_reads_without_colour():
    lines = heat_maps(["#...", "#.~s"], [Counter({(1, 0): 90, (3, 0): 1, (1, 1): 45})], [""], 80)
    assert plain(lines)[:2] == ["  ██9 · 1", "  ██5 ~~:"]


def test_a_large_map_is_cropped_to_its_deaths_or_else_scaled_down():
    rows = ["." * 256] * 256
    near = plain(heat_maps(rows, [Counter({(200, 200): 2, (203, 200): 1})], [""], 80))
    assert any("2 · · 1" in line for line in near)
    far = plain(heat_maps(rows, [Counter({(0, 0): 1, (1, 1): 1, (255, 255): 3})], [""], 80))
    assert (far[0].split()[0], far[-2].split()[-1]) == ("2", "3")
    assert max(map(len, near + far)) <= 80
