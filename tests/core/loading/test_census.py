import pytest

from drypull_core.loading.census import check_actor_count
from drypull_core.support import limits, toml
from drypull_core.support.errors import BadInput

PADDING = "#" * 2**19 + "\n"
FORMS = {
    "headers": lambda keys: "".join(f"[actors.{k}]\nat = [1, 1]\n[actors.{k}.x]\n" for k in keys),
    "quoted": lambda keys: "".join(f'[ "actors" . "{k}" ]\n' for k in keys),
    "one table": lambda keys: "[actors]\n" + "".join(f"{k} = {{at = [1, 1]}}\n" for k in keys),
    "dotted": lambda keys: "".join(f"actors.{k}.a = 1\nactors.{k}.b = 1\n" for k in keys),
    "inline": lambda keys: "actors = {" + ", ".join(f'{k} = {{n{k} = "}}"}}' for k in keys) + "}\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_way_of_writing_actors_is_counted_exactly(form):
    keys = [f"a{n}" for n in range(limits.ACTORS + 1)]
    allowed = PADDING + FORMS[form](keys[:-1]) + "[spells]\nbolt = {damage = 1}\n"
    assert len(toml.parse(allowed)["actors"]) == limits.ACTORS
    check_actor_count(allowed)
    with pytest.raises(BadInput, match="over the limit of 2000"):
        check_actor_count(PADDING + FORMS[form](keys))


@pytest.mark.parametrize("wrapping", ['description = """\n{}"""', "description = '''\n{}'''"])
def test_text_that_looks_like_actors_is_not_counted(wrapping):
    check_actor_count(PADDING + wrapping.format(FORMS["headers"](range(3000))))
