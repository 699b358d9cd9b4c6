import pytest

import drypull
from tests import command

BOLT = """
    gm place tank 16 5
    control hamhock
    as hamhock cast chain_lightning tank
    wait for cast_went spell=chain_lightning
"""


@pytest.fixture
def run():
    return drypull.start(
        "stockade", sets=["actors.hamhock.attack_damage=100", "actors.tank.miss_pct=0"]
    )


def test_a_run_gives_its_events_view_and_log(run):
    run.play(BOLT)
    assert run.one("damage", spell="chain_lightning", target="tank").amount == 135
    assert (run.view.ms, run.view.actors["tank"].at) == (2000, (16, 5))
    assert run.all("teleported", to=[16, 5]) == [e for e in run.events if e.type == "teleported"]
    assert "00:02.00  Hamhock's Chain Lightning hits Tank for 135" in run.log()


def test_a_failed_check_raises_once(run):
    with pytest.raises(AssertionError, match="there was no died event"):
        run.play("expect died")
    assert run.play("wait 1s").view.ms == 1000


@pytest.mark.parametrize(
    ("kind", "fields"),
    [("damge", {}), ("damage", {"targt": "tank"}), ("damage", {"target": "tnak"})],
)
def test_a_typo_is_never_an_empty_list(run, kind, fields):
    with pytest.raises(drypull.BadInput, match="did you mean"):
        run.all(kind, **fields)


def test_a_saved_run_verifies_and_is_not_overwritten(run, tmp_path):
    run.play(BOLT).save(tmp_path / "bolt.replay")
    assert command.drypull("verify", tmp_path).status == 0
    with pytest.raises(drypull.BadInput):
        run.save(tmp_path / "bolt.replay")
