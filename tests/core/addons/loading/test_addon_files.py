import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drypull_core.addons.loading import bundle, frame_xml, steps, toc
from drypull_core.support.errors import BadInput


def reports(folder):
    plan = steps.plan([folder])
    found = (each for one in plan.steps for each in one if isinstance(each, steps.Report))
    return [(each.report, plan.files[each.file - 1].name, each.line, each.text) for each in found]


def names(*paths):
    return [each.name for each in toc.load_order(paths)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_paths_have_backslashes_and_any_case(load, addon_folder, encoding):
    listed = "## Title: T\r\n## Version : 2 \r\n\r\n# a.lua\r\nUI\\Main.XML \r\n".encode(encoding)
    xml = '<Ui><Script file="..\\LIB\\a.lua"/><script>print(GetAddOnMetadata("a", "Version"))'
    files = {"ui/main.xml": f"{xml}</script></Ui>".encode(encoding), "Lib/A.lua": "print(Saved)"}
    run = load(addon_folder("A", files, listed))
    assert [each.words for each in run.log] == ["[A] nil", "[A] 2"]


def test_dependencies_load_first_and_once(addon_folder):
    first = addon_folder("A", {}, "## Dependencies: b, C\n## OptionalDeps: Gone, D")
    addon_folder("B", {}, "## RequiredDeps: C, A")
    last = addon_folder("C", {}, "")
    addon_folder("D", {}, "")
    assert names(first, last / "C.toc") == ["C", "B", "D", "A"]
    assert names(first.parent) == ["C", "B", "D", "A"]


def test_a_missing_dependency_or_file_is_a_note(addon_folder):
    needs, lacks = reports(addon_folder("A", {}, "## Dependencies: Gone\ngone.lua"))
    assert (needs[0], lacks[:3]) == ("note", ("note", "A.toc", 2))
    assert "depends on Gone" in needs[3]


def test_of_several_tocs_the_one_named_as_the_folder_loads(addon_folder):
    folder = addon_folder("A", {"A-tbc.toc": ""}, "")
    assert names(folder) == ["A"]
    with pytest.raises(BadInput, match=r"give one of A-tbc\.toc, A\.toc"):
        names(folder.rename(folder.with_name("A-master")))


def test_an_addon_that_loads_on_demand_waits_for_it(load, addon_folder):
    main = 'print(IsAddOnLoaded("B")) print(LoadAddOn("B"), IsAddOnLoaded("B"), LoadAddOn("X"))'
    folder = addon_folder("A", {"a.lua": main})
    addon_folder("B", {"b.lua": 'print("b")'}, "## LoadOnDemand: 1\nb.lua")
    addon_folder("C", {"c.lua": 'print("c")'}, "## LoadOnDemand: 1\nc.lua")
    assert load(folder.parent).chat == ["nil", "b", "1 1 nil MISSING"]


TEMPLATES = """<Ui>
<Button name="Base" virtual="true" hidden="true" text="OKAY">
  <Size x="30" y="10"/>
  <Frames><Frame name="$parentInner"><Scripts><OnLoad>print(this:GetName())</OnLoad></Scripts>
  </Frame></Frames>
  <Scripts><OnLoad>print("replaced")</OnLoad></Scripts>
</Button>
<Button name="Wide" inherits="Base" virtual="true"><Size><AbsDimension x="80"/></Size></Button>
<Button name="Mine" inherits="Wide" hidden="false" id="3">
  <Scripts><OnLoad>
    for _, n in { this:GetID() } do print(n, this:GetWidth(), this:GetHeight(), this:GetText()) end
  </OnLoad><OnShow>print("shown")</OnShow></Scripts>
</Button>
<Script>print(Base, CreateFrame("Button", "Made", nil, "Wide"):IsShown())</Script>
</Ui>"""


def test_templates_are_inherited_and_children_load_first(load, addon_folder):
    assert load(addon_folder("A", {"a.xml": TEMPLATES})).chat == [
        *("MineInner", "3 80 10 Okay", "shown", "MadeInner", "replaced", "nil nil"),
    ]


def test_each_error_names_its_own_file_and_line(load, addon_folder):
    handler = (
        "<Ui>\n<Frame><Scripts>\n<OnLoad\n>\n<!-- a\n -->\n{}\n</OnLoad></Scripts></Frame></Ui>"
    )
    files = {
        "run.xml": handler.format("missing()"),
        "syntax.xml": handler.format("if then"),
        "broken.xml": "<Ui>\n<Frame>\n</Ui>",
        "one/same.lua": "for k in {} do\nend\nmissing()",
        "two/same.lua": "\nmissing()",
    }
    folder = addon_folder("A", files)
    places = [(each.file, each.number) for each in load(folder).runner.failures]
    assert places == list(zip((str(folder / name) for name in files), (7, 7, 3, 3, 2), strict=True))


@pytest.mark.parametrize(
    "written",
    [
        "..\\..\\secret.lua",
        "..\\secret.lua",
        "..\\NoAddon\\secret.lua",
        "Interface\\AddOns\\..\\secret.lua",
        "C:\\secret.lua",
        "{absolute}",
        "link.lua",
        "linked\\secret.lua",
    ],
)
def test_nothing_loads_from_outside_the_addons_folders(addon_folder, tmp_path, written):
    written = written.format(absolute=tmp_path / "secret.lua")
    xml = f'<Ui><Script file="{written}"/><Include file="{written}"/></Ui>'
    folder = addon_folder("A", {"a.xml": xml}, f"{written}\na.xml")
    for place in (tmp_path, folder.parent, folder.parent / "NoAddon"):
        place.mkdir(exist_ok=True)
        (place / "secret.lua").write_text("print(1)", encoding="utf-8")
    (folder / "link.lua").symlink_to(tmp_path / "secret.lua")
    (folder / "linked").symlink_to(tmp_path)
    assert [(each[0], "outside" in each[3]) for each in reports(folder)] == [("error", True)] * 3
    assert len(steps.plan([folder]).files) == 2


def test_a_file_of_the_addon_beside_it_loads_and_travels_with_it(load, addon_folder, tmp_path):
    addon_folder("Lib", {"lib.lua": "print(1)"})
    folder = addon_folder("A", {}, "..\\Lib\\lib.lua\nInterface\\AddOns\\Lib\\lib.lua")
    (moved,) = bundle.pack([folder]).unpack(tmp_path / "worker")
    assert load(tmp_path / moved).chat == ["1", "1"]


@pytest.mark.parametrize("entity", ['"text"', 'SYSTEM "a.toc"'])
def test_entities_are_not_expanded(addon_folder, entity):
    xml = f"<!DOCTYPE Ui [\n<!ENTITY e {entity}>]><Ui><Script>print('&e;')</Script></Ui>"
    assert reports(addon_folder("A", {"a.xml": xml})) == [
        ("error", "a.xml", 2, "it declares the XML entity e, and entities are not expanded")
    ]


def test_an_include_loop_is_named(addon_folder):
    files = {f"{a}.xml": f'<Ui>\n<Include file="{b}.XML"/></Ui>' for a, b in ("ab", "bc", "cb")}
    assert reports(addon_folder("A", files, "a.xml")) == [
        ("error", "c.xml", 2, "an include loop: b.xml → c.xml → b.xml")
    ]


def test_includes_that_multiply_are_refused(addon_folder, monkeypatch):
    monkeypatch.setattr(steps, "MAX_FILES", 100)
    twice = '<Ui><Include file="{0}.xml"/><Include file="{0}.xml"/></Ui>'
    files = {f"{n}.xml": twice.format(n + 1) for n in range(40)}
    with pytest.raises(BadInput, match="over the limit of 100 files"):
        steps.plan([addon_folder("A", files, "0.xml")])


def test_deep_xml_is_refused():
    with pytest.raises(BadInput, match="100 deep"):
        frame_xml.parse(b"<a>" * 5000)


@pytest.mark.parametrize(
    "xml",
    [
        '<Frame name="T" inherits="T" virtual="true"/><Frame inherits="T"/>',
        '<Frame name="T" virtual="true"><Frames><Frame inherits="T"/></Frames></Frame>'
        '<Frame inherits="T"/>',
    ],
)
def test_a_template_inside_itself_is_an_error_at_its_use(load, addon_folder, xml):
    (failure,) = load(addon_folder("A", {"a.xml": f"<Ui>\n{xml}</Ui>"})).runner.failures
    assert (failure.file[-5:], failure.number) == ("a.xml", 2)


BITS = ["<", ">", "</", "/>", '"', "=", "&", "\\", "..", "\n", "\0", "é", " ", "##", ":", "a.xml"]
BITS += ["<Include file=", "<Frame ", 'x="nan"', "<![CDATA[", "<!--", "Dependencies", "A" * 300]


@settings(max_examples=60)
@given(st.data())
def test_a_damaged_addon_is_reported_and_never_crashes_the_reader(addon_folder, data):
    def damaged(text):
        for _ in range(data.draw(st.integers(0, 3))):
            at, cut = data.draw(st.integers(0, len(text))), data.draw(st.integers(0, 9))
            text = text[:at] + data.draw(st.sampled_from(BITS)) + text[at + cut :]
        return text

    folder = addon_folder("A", {"a.xml": damaged(TEMPLATES)}, damaged("## Title: A\na.xml\n"))
    try:
        files = steps.plan([folder]).files
    except BadInput as error:
        files = [folder / error.file]
    assert all(each.parent == folder for each in files)
