import ast
import importlib
import inspect
import sys
from pathlib import Path

import pytest

import drypull_core.plugins
from drypull import plugin
from drypull_core.support.errors import BadInput, RuleCrashed

HEAD = "from drypull.plugin import *\n"
BELL = """
class Rung(Event, frozen=True, tag="bell.rung"):
    by: ActorName

class Bell(Plugin):
    name = "bell"
    events = (Rung,)

    @dot_command("ring")
    def ring(self, call):
        self.world.after(int(call.words[0]), self.world.emit, Rung(call.actor.key))

    @on("bell.rung")
    def startle(self, event):
        apply_aura(self.world, self.world.actors[event.by], "stun")
"""
PRIVATE = {
    "FlightMaster",
    "first_leg",
    "free_fields",
    "missing",
    "quest_state",
    "summons_of",
}
"""What docs/architecture.md names as the exceptions."""


@pytest.fixture
def with_plugin(arena, tmp_path):
    def start(code):
        (tmp_path / "bell.py").write_text(HEAD + code, encoding="utf-8")
        return arena("a", 'plugins = ["bell"]', player="a", plugins=[tmp_path / "bell.py"])

    return start


def test_a_plugin_file_adds_a_dot_command_an_event_and_a_reaction(with_plugin):
    run = with_plugin(BELL).play("say .RING 120", "wait for bell.rung by=a", "say .rang")
    assert (run.one("aura_applied").ms, run.one("refused").reason) == (150, "unknown_command")


def test_an_installed_plugin_is_found_by_its_entry_point(arena, tmp_path, monkeypatch):
    (tmp_path / "my_bell.py").write_text(HEAD + BELL, encoding="utf-8")
    info = tmp_path / "my_bell-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: my-bell\nVersion: 1\n", encoding="utf-8")
    (info / "entry_points.txt").write_text(
        "[drypull.plugins]\nbell = my_bell:Bell", encoding="utf-8"
    )
    monkeypatch.syspath_prepend(tmp_path)
    run = arena("a", 'plugins = ["bell"]', player="a").play("say .ring 50", "wait 1s")
    assert run.one("bell.rung").by == "a"
    del sys.modules["my_bell"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('tag="bell.rung"', 'tag="rung"', "must be tagged 'bell.rung'"),
        ('@on("bell.rung")', '@on("damge")', "did you mean 'damage'"),
        ("by: ActorName", "by: ActorName(", r"bell.py:4: SyntaxError"),
        ("(Rung,)", "(Rang,)", r"bell.py:8: NameError"),
        ('name = "bell"', "", "defines no Plugin"),
        ("events = (Rung,)", "events = (Rung)", "`events` must be a tuple"),
        ("events = (Rung,)", "events = (Rung,)\n    Settings = dict", "`Settings` must be"),
        (
            "events = (Rung,)",
            "events = (Rung,)\n    derive = classmethod(lambda *_: 1 / 0)",
            r"bell.py:9: .*ZeroDivisionError",
        ),
        ("by: ActorName", 'by: ActorName\n    log = "{bye}"', "field 'bye'; did you mean 'by'"),
        ("by: ActorName", 'by: ActorName\n    log: str = "rung"', "`log` without a type"),
        ("by: ActorName", 'by: ActorName\n    topic = "tlak"', "did you mean 'talk'"),
        ("by: ActorName", 'by: "Nobody"', "cannot be read: name 'Nobody'"),
        ('@on("bell.rung")', "@on", "bell.py:14: TypeError: @on needs a name"),
        ("startle(self, event)", "startle(self)", r"bell.py:14: .*takes \(self, event\)"),
        ("def startle", "async def startle", "bell.py:14: .*needs a plain method"),
        ('@dot_command("ring")', '@gm_command("kill")', "`gm kill` is already a command"),
        ("class Bell", "raise SystemExit\nclass Bell", "bell.py:6: SystemExit"),
        *(
            ("events = (Rung,)", f"events = (Rung,)\n    {line}", cause)
            for line, cause in [
                ('reasons = ("mute",)', "`reasons` must be a dict"),
                ("def derive(self, settings, data): ...", "`derive` must be a @classmethod"),
                ("derive = classmethod(lambda *_: None)", "`derive` must return a dict"),
                ("def __init__(self): ...", r"must take \(self, world\)"),
                ("class Settings(Spec): pitch = 3", "'pitch' needs a type"),
                ("class Settings(Spec): pitch: float = 0.5", "make it a Decimal"),
            ]
        ),
    ],
)
def test_a_faulty_plugin_is_bad_input(with_plugin, old, new, cause):
    with pytest.raises(BadInput, match=cause):
        with_plugin(BELL.replace(old, new))


def test_a_plugin_that_raises_is_named_with_its_line(with_plugin):
    with pytest.raises(RuleCrashed, match=r"00:01.00: .*bell.py:12: ValueError"):
        with_plugin(BELL).play("wait 1s", "say .ring loudly")


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("self.world.emit(Rung(call.actor))", "'by' of bell.rung cannot hold Actor"),
        ("message(self.world, None, 5)", "'text' of message cannot hold 5"),
        ("deal_damage(self.world, None, call.actor, 5 / 2)", "whole number from 0 up, not 2.5"),
        ("heal(self.world, None, call.actor, -1)", "whole number from 0 up, not -1"),
        ("deal_damage(self.world, None, 'a', 5)", "AttributeError"),
        ("self.world.after(50, self.start())", "a function"),
        ("raise SystemExit", "SystemExit"),
    ],
)
def test_a_wrong_argument_stops_the_run_at_the_plugins_own_line(with_plugin, code, cause):
    plugin_code = BELL.replace("self.world.after(", f"{code}  # (")
    with pytest.raises(RuleCrashed, match=f"bell.py:12: .*{cause}"):
        with_plugin(plugin_code).play("say .ring")


def test_settings_follow_the_type_argument_and_a_command_may_be_given_as_typed(with_plugin):
    tuned = "class Tuning(Spec):\n    wait_ms: int = 200\nclass Bell(Plugin[Tuning])"
    code = BELL.replace("class Bell(Plugin)", tuned).replace('("ring")', '(".Ring")')
    run = with_plugin(code.replace("int(call.words[0])", "self.settings.wait_ms"))
    assert run.play("say .ring", "wait 1s").one("bell.rung").ms == 200


def test_a_name_that_a_plugin_may_make_must_be_made_before_expect_no_passes_on_it(with_plugin):
    maker = """
    may_name = classmethod(lambda cls, kind, name: name.startswith("clapper"))

    def start(self):
        spec = self.world.content.templates["dummy"]
        despawn(self.world, enter(self.world, "clapper", spec, "dummy", "arena", (0, 0)))
"""
    run = with_plugin(BELL + maker)
    run.play("expect no damage target=clapper", "expect no spawned actor=clapper2")
    for line in ("expect no damage target=clapperr", "expect despawned actor!=clapperr"):
        with pytest.raises(BadInput, match="did you mean 'clapper'"):
            run.play(line)


def test_emitting_an_undeclared_event_is_caught_before_it_spoils_a_replay(with_plugin):
    code = BELL.replace("(Rung,)", "()").replace('"bell.rung")\n    def', '"died")\n    def')
    with pytest.raises(RuleCrashed, match="is not declared"):
        with_plugin(code).play("say .ring 0", "wait 1s")


def rules_used(path):
    """Yield the name and the object of all that a module takes from the rules or the AI."""
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module.split(".")[1:2] in (["rules"], ["ai"]):
            for name in (each.name for each in node.names):
                taken = getattr(importlib.import_module(node.module), name)
                if not inspect.ismodule(taken):
                    yield name, taken
                    continue
                for each in nodes:
                    if isinstance(each, ast.Attribute) and getattr(each.value, "id", "") == name:
                        yield each.attr, getattr(taken, each.attr)


def test_the_built_in_plugins_call_only_the_rules_that_users_plugins_get():
    public = {id(getattr(plugin, name)) for name in plugin.__all__}
    paths = Path(drypull_core.plugins.__file__).parent.rglob("*.py")
    used = {each for path in paths for each in rules_used(path)}
    assert len(used) > 15
    assert {name for name, each in used if id(each) not in public} == PRIVATE
