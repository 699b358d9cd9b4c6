import pytest
from hypothesis import given
from hypothesis import strategies as st

from drypull_core.addons.loading.lua_source import translate

RUNS = {
    'for index, colour in { "red" } do print(index, colour) end': "1 red",
    "for k in (function() for _ in {} do end do end return { a = 1 } end)() do print(k) end": "a",
    "for k in { a = 1 } -- do\ndo print(k) end": "a",
    'for word in string.gfind("in do", "%a+") do last = word end print(last)': "do",
    "for k in next, { b = 1 } do print(k) end": "b",
    "local p = print setfenv(1, {}) for k in { 5 } do p(k) end": "1",
    'loadstring("for k in { 5 } do print(k) end")()': "1",
    'print("for k in t do # %", [[ for k in t do ]])': "for k in t do # %  for k in t do ",
    "print([[a [[b]] ]=] c]]) --[[ x [[ y ]] z ]]": "a [[b]] ]=] c",
    "--[=[ a comment to Lua 5.0\nif 1 == 1then print(1) end": "1",
    "local function f(...) print(arg.n, unpack(arg)) end f(nil, 2, nil)": "3 nil 2 nil",
    'local t = { "a", "b" } table.setn(t, 0) tinsert(t, "c") print(getn(t), t[1])': "1 c",
    "local t = { n = 1, 7, 8 } tinsert(t, 1, 6) print(t.n, tremove(t), t.n, unpack(t))": "2 7 1 6",
    "print(bit.band(12, 10), bit.bor(12, 10), bit.bxor(12, 10), bit.lshift(1, 4))": "8 14 6 16",
    "print(sin(90), mod(7, 4), date('%H:%M'))": "1 3 12:00",
    "local pick = select or unpack print(pick(2, 1, 2))": "2",
}


@pytest.mark.parametrize("code", RUNS)
def test_lua_50_runs_with_no_warning(load, code):
    assert [each.text for each in load(code).log] == [RUNS[code]]


@pytest.mark.parametrize(
    "code",
    [
        "x = #{}",
        "x = 5 % 2",
        "function f(...) return ... end",
        "x = [=[a]=]",
        'x = select("#")',
        'x = string.match("a", "a")',
        'x = ("x"):upper()',
    ],
)
def test_what_only_lua_51_takes_runs_with_a_warning(load, code):
    note, said = load(f'\n{code}\nprint("ran")').log
    assert (note.kind, note.number, said.text) == ("note", 2, "ran")
    assert "client has Lua 5.0 and would refuse it" in note.text


def test_a_library_that_tries_newer_syntax_learns_that_this_is_50(load, addon_folder):
    code = 'print(loadstring("return function(...) return ... end") and "5.1" or "5.0")'
    assert load(addon_folder("A", {"a.lua": code})).chat == ["5.0"]


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b'print(string.len("J\xe4ger"), "J\xe4ger")', "5 Jäger"),
        (b'-- \xe4\nprint(strlen("\xe4\xb8\x9d"), "\xe4\xb8\x9d \xe4")', "3 丝 ä"),
        (b'\xef\xbb\xbf-- a\rprint("bom")\r\n\x1a', "bom"),
        ('print("wide ä")'.encode("utf-16"), "wide ä"),
    ],
)
def test_source_is_bytes(load, tmp_path, data, said):
    (tmp_path / "a.lua").write_bytes(data)
    assert load(tmp_path / "a.lua").chat == [said]


PIECES = [b"for", b"in", b"do", b"end", b"function", b"if", b"while", b"k", b"1", b" ", b"\n"]
PIECES += [bytes([each]) for each in b"()[]=\"'\\-#%.\xe4"] + [b"[[", b"]]", b"--", b"..."]


@given(st.lists(st.sampled_from(PIECES), max_size=40))
def test_any_bytes_keep_their_lines(pieces):
    for source in (b"".join(pieces), b" ".join(pieces)):
        assert translate(source).source.count(b"\n") == source.count(b"\n")
