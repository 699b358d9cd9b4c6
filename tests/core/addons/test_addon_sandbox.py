import pytest
from hypothesis import given
from hypothesis import strategies as st

from drypull_core.addons import host

TOO_LONG, NO_MEMORY = "ran too long", "ran out of memory"
LOOP = "function() while true do end end"
BLOW_UP = '("a"):rep(60), ("a*"):rep(20) .. "b"'

FAULTS = {
    "while true do end": TOO_LONG,
    f"while true do pcall({LOOP}) end": TOO_LONG,
    f"while true do xpcall({LOOP}, {LOOP}) end": TOO_LONG,
    f"xpcall(error, {LOOP})": TOO_LONG,
    f"while true do coroutine.resume(coroutine.create({LOOP})) end": TOO_LONG,
    f"while true do pcall(coroutine.wrap({LOOP})) end": TOO_LONG,
    "local function f() return f() end f()": TOO_LONG,
    "coroutine.resume(coroutine.running()) while true do end": TOO_LONG,
    "local c = coroutine c.wrap(function() c.resume(c.running()) repeat until x end)()": TOO_LONG,
    f"table.sort({{3, 2, 1}}, {LOOP})": TOO_LONG,
    f'string.gsub("a", "a", {LOOP})': TOO_LONG,
    "loadstring('while true do end')()": TOO_LONG,
    'load(function() return " " end)': TOO_LONG,
    'while true do print("spam") end': TOO_LONG,
    'while true do UnitName("player") end': TOO_LONG,
    'while true do string.rep("", 2^31 - 1) end': TOO_LONG,
    f"string.find({BLOW_UP})": TOO_LONG,
    f'pcall(string.gsub, {BLOW_UP}, "")': TOO_LONG,
    f"for _ in string.gfind({BLOW_UP}) do end": TOO_LONG,
    '("a"):rep(40):match(("a?"):rep(40) .. ("a"):rep(40) .. "b")': TOO_LONG,
    '("a"):rep(9999):match("(.-)(.-)(.-)%1b")': TOO_LONG,
    '("("):rep(2^20):find("%b()")': TOO_LONG,
    '("a"):rep(2^20):find(("a"):rep(2^19) .. "b", 1, true)': TOO_LONG,
    'string.find("a", ("a?"):rep(200000))': "pattern too complex",
    'local s = "x" while true do s = s .. s end': NO_MEMORY,
    'local s = "x" while true do pcall(function() s = s .. s end) end': NO_MEMORY,
    'coroutine.wrap(function() local s = "x" while true do s = s .. s end end)()': NO_MEMORY,
    'T = {} local s = ("x"):rep(9999) for n = 1, 1e9 do T[n] = s .. n UnitName("") end': NO_MEMORY,
    'pcall(string.rep, "x", 2^31 - 1)': NO_MEMORY,
    "table.insert({}, -2^31 + 1, 1)": "position out of bounds",
    "unpack({}, -2^31, 2^31 - 1)": "position out of bounds",
    f"setmetatable(_G, {{ __index = {LOOP} }}) local _ = missing": TOO_LONG,
    "setmetatable(_G, { __index = function(_, k) error(k) end }) local _ = typo": "typo",
    f"debug = {{ traceback = {LOOP} }} error('plain')": "plain",
    "local function f() f() end f()": "stack overflow",
    "coroutine.yield()": "attempt to yield",
    "if then": "unexpected symbol",
    "os.exit()": "global 'os'",
    "io.open('x')": "global 'io'",
    "python.eval('1')": "global 'python'",
    "getfenv(0).os.exit()": "field 'os'",
    "getfenv(UnitName).debug.sethook()": "field 'debug'",
    "require('os')": "global 'require'",
    "dofile('x')": "global 'dofile'",
    "loadfile('x')": "global 'loadfile'",
    "newproxy(true)": "global 'newproxy'",
    "string.dump(print)": "field 'dump'",
    'assert(loadstring("\\27LuaQ"))': "only source text",
    'local n = {"", "\\27LuaQ"} assert(load(function() return tremove(n) end))': "only source text",
    f"error(setmetatable({{}}, {{__tostring = {LOOP}}}))": "raised with a table value",
    "UnitName({})": "expected a string or a number, got table",
    "string.find(nil, 'a')": "bad argument #1 to 'find'",
    "CreateFrame('Frame').Show()": "with a colon",
}


@pytest.fixture(autouse=True)
def _small_limits(monkeypatch):
    monkeypatch.setattr(host, "INSTRUCTIONS", 1_000_000)
    monkeypatch.setattr(host, "MEMORY_BYTES", 8 * 2**20)


@pytest.mark.parametrize("code", FAULTS)
def test_a_fault_gets_its_file_and_line_and_the_game_goes_on(yard, with_addons, code):
    addon = f"""local frame = CreateFrame("Frame") frame:RegisterEvent("SPELL_START_SELF")
    frame:SetScript("OnEvent", function()
      do {code} end
    end)"""
    run = with_addons(yard(), addon)
    (failure,) = run.attempt("cast frostbolt foe", "wait 2s", "cast frostbolt foe")
    assert FAULTS[code] in failure.cause
    assert (failure.file[-10:], failure.number) == ("addon1.lua", 3)
    assert run.one("damage")
    assert len(run.log) <= 101


def test_slow_instructions_run_into_the_time_limit(yard, with_addons, monkeypatch):
    monkeypatch.setattr(host, "INSTRUCTIONS", 10**15)
    monkeypatch.setattr(host, "CPU_SECONDS", 0.05)
    (failure,) = with_addons(yard(), "while true do collectgarbage() end").runner.failures
    assert TOO_LONG in failure.cause


def test_a_stopped_addon_takes_no_other_down_even_if_it_wrecks_the_globals(yard, with_addons):
    ticks = 'local say = print CreateFrame("Frame"):SetScript("OnUpdate", function() say("%s") end)'
    wreck = "for _, t in pairs({ string, math, _G }) do for k in next, t do t[k] = nil end end"
    run = with_addons(
        yard(), ticks % "good", ticks % "bad" + f"\npcall(function() {wreck} end)\nrepeat until x"
    )
    (failure,) = run.attempt("wait 100ms")
    assert (failure.file[-10:], failure.number) == ("addon2.lua", 3)
    assert run.chat == ["good", "good"]


def test_ctrl_c_during_a_getter_is_not_the_addons_to_catch(yard, with_addons, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setitem(host.GETTERS, "UnitName", interrupt)
    with pytest.raises(KeyboardInterrupt):
        with_addons(yard(), 'while true do pcall(UnitName, "player") end')


def test_a_bytecode_file_is_not_loaded(yard, with_addons):
    (failure,) = with_addons(yard(), "\x1bLuaQ").runner.failures
    assert "only source text" in failure.cause


def test_no_python_object_can_be_reached(yard, with_addons):
    walk = """local seen, count = {}, 0
    local function visit(value)
      if value == nil or seen[value] then return end
      seen[value], count = true, count + 1
      assert(type(value) ~= "userdata")
      visit(getmetatable(value))
      if type(value) == "function" then visit(getfenv(value)) end
      if type(value) == "table" then for k, v in pairs(value) do visit(k) visit(v) end end
    end
    local frame = CreateFrame("Frame") frame:RegisterEvent("SPELL_START_SELF")
    frame:SetScript("OnEvent", function()
      visit({ _G, "", GetCastInfo(), { SpellInfo(116) }, { UnitExists("player") },
        { pcall(UnitName, "\\255") }, { pcall(SetCVar, 0/0, "\\0") },
        { frame:RegisterEvent("X") } })
      print(count > 200)
    end)"""
    assert with_addons(yard(), walk).play("cast frostbolt foe").chat == ["true"]


def test_ordinary_lua_still_works(yard, with_addons):
    addon = """
    print(pcall(function() return 1, nil, 3 end))
    print(xpcall(function() error("x", 0) end, function(e) return e .. "!" end))
    local count = coroutine.wrap(function(a) local b = coroutine.yield(a + 1) return b * 2 end)
    print(count(1), count(5), loadstring("return 7")())
    local line = ("Frostbolt hits the training dummy for 38 frost damage. "):rep(20)
    print(line:match("(.-) hits (.-) for (%d+) (%a+) damage"))
    print(select(2, line:gsub("(%w+)%s+(%w+)%s*", "%2")), strfind(12345, 34))
    local list = { "b" } tinsert(list, 1, "a") tinsert(list, "c") print(table.concat(list))
    print(math.random(5, 5), math.random() < 1)"""
    assert with_addons(yard(), addon).play().chat == [
        *("true 1 nil 3", "false x!", "2 10 7", "Frostbolt the training dummy 38 frost"),
        *("80 3 4", "abc", "5 true"),
    ]


ITEMS = ["a", "b", ".", "%a", "[ab]", "[^a]", "[]a]", "%(", "$", "^", "*"]
PIECES = [item + count for item in ITEMS for count in ("", "*", "+", "-", "?")]
PIECES += ["(a*)", "(.-)", "()", "(.)%1", "%b()", "%f[a]"]


@pytest.fixture(scope="module")
def rehearsed_end():
    """Where the Lua walk thinks that a match at the start ends, and where C does."""
    lua = pytest.importorskip("lupa.lua51").LuaRuntime()
    source = (host._LUA_DIR / "patterns.lua").read_text(encoding="utf-8")
    probe = """return function(text, pattern)
      local ok, _, last = pcall(find, text, "^" .. pattern)
      if ok then return walk(text, 1, items_of(pattern, 1), 1, {}) or 0, last and last + 1 or 0 end
      return 0, 0
    end"""
    return lua.execute(source + probe, lua.eval("{ charge = function() end }"))


@given(
    st.lists(st.sampled_from(PIECES), max_size=4),
    st.lists(st.text("ab()$*", max_size=8), min_size=9),
)
def test_the_rehearsal_takes_the_same_way_as_the_real_matcher(rehearsed_end, pieces, texts):
    for text in texts:
        ours, real = rehearsed_end(text, "".join(pieces))
        assert ours == real


def test_an_addon_cannot_resume_the_thread_of_an_earlier_handler(yard, with_addons):
    addon = """
    local frame = CreateFrame("Frame")
    frame:SetScript("OnHide", function() earlier = coroutine.running() end)
    frame:Hide()
    print(coroutine.resume(earlier, print, "ran"))"""
    assert with_addons(yard(), addon).play().chat == ["false cannot resume dead coroutine"]
