-- Makes Lua 5.1 behave as the client's Lua 5.0, and adds the client's own short names.

local guard = ...

local _G, error, getmetatable, next, pairs, rawget, rawset, select, setmetatable, tonumber, type =
  _G, error, getmetatable, next, pairs, rawget, rawset, select, setmetatable, tonumber, type
local string, table, math = string, table, math
local concat, insert, remove, sort, real_unpack =
  table.concat, table.insert, table.remove, table.sort, unpack
local floor, gmatch, getinfo = math.floor, string.gmatch, guard.getinfo

local MAX_POSITION = 2 ^ 30
local EPOCH_S = 1156248000 -- game time 0 is noon on 22 August 2006, so that every run is the same

-- What Lua 5.0 lacks still runs, and is reported the first time that it does.
local reported = {}

local function only_in_51(what)
  if reported[what] then return end
  reported[what] = true
  guard.tell("newer_lua", what)
end

for library, names in pairs({
  [""] = "select load", ["string."] = "match gmatch reverse", ["table."] = "maxn",
  ["math."] = "fmod modf",
}) do
  local home = _G[string.sub(library, 1, -2)] or _G
  for name in gmatch(names, "%S+") do
    local real, what = home[name], library .. name
    home[name] = function(...)
      only_in_51(what)
      return real(...)
    end
  end
end

-- `for k, v in t do` is loaded as `for k, v in ("")[0](t) do`. A string's metatable can be
-- reached from any environment, where a global could not.
local function each(first, ...)
  if type(first) == "table" then
    local meta = getmetatable(first)
    if type(meta) ~= "table" or not rawget(meta, "__call") then return next, first end
  end
  return first, ...
end

getmetatable("").__index = setmetatable({ [0] = each }, {
  __index = function(_, name)
    if string[name] then only_in_51('a method of a string, as in ("x"):upper(),') end
    return string[name]
  end,
})

-- In 5.0 a list's size is its field `n`, or what setn was given, before it is a count.
local sizes = setmetatable({}, { __mode = "k" })

-- C takes a position as an int, and its arithmetic overflows near the ends of that range.
local function check_position(value, argument, name, least)
  local position = tonumber(value) or 0
  if not (position >= (least or -MAX_POSITION) and position < MAX_POSITION) then
    error("bad argument #" .. argument .. " to '" .. name .. "' (position out of bounds)", 0)
  end
end

local function stated_size(list, name)
  if type(list) ~= "table" then
    error("bad argument #1 to '" .. name .. "' (table expected, got " .. type(list) .. ")", 0)
  end
  local size = rawget(list, "n")
  if type(size) == "number" and size >= 0 and size < MAX_POSITION then return floor(size) end
  return sizes[list]
end

local function resize(list, size)
  if type(rawget(list, "n")) == "number" then rawset(list, "n", size) else sizes[list] = size end
end

function table.getn(list) return stated_size(list, "getn") or #list end

function table.setn(list, size)
  stated_size(list, "setn")
  check_position(size, 2, "setn", 0)
  resize(list, floor(size))
end

function table.insert(list, ...)
  local size, count = stated_size(list, "insert"), select("#", ...)
  local position, value = ...
  if count > 1 then check_position(position, 2, "insert", 0) end
  if not size then
    if count > 1 then return insert(list, position, value) end
    return insert(list, (...))
  end
  if count < 2 then position, value = size + 1, position end
  position = floor(position)
  for index = size, position, -1 do rawset(list, index + 1, rawget(list, index)) end
  rawset(list, position, value)
  resize(list, position > size and position or size + 1)
end

function table.remove(list, position)
  local size = stated_size(list, "remove")
  if not size then return remove(list, position) end
  if size == 0 then return end
  position = floor(position or size)
  local value = rawget(list, position)
  for index = position, size - 1 do rawset(list, index, rawget(list, index + 1)) end
  rawset(list, size, nil)
  resize(list, size - 1)
  return value
end

function table.concat(list, separator, first, last)
  return concat(list, separator or "", first or 1, last or stated_size(list, "concat") or #list)
end

function table.sort(list, before)
  local size = stated_size(list, "sort")
  if not size or size == #list then return sort(list, before) end
  local part = {}
  for index = 1, size do part[index] = rawget(list, index) end
  sort(part, before)
  for index = 1, size do rawset(list, index, part[index]) end
end

function table.foreachi(list, call)
  for index = 1, stated_size(list, "foreachi") or #list do
    local result = call(index, rawget(list, index))
    if result ~= nil then return result end
  end
end

function unpack(list, first, last)
  if first or last then
    check_position(first, 2, "unpack")
    check_position(last, 3, "unpack")
  end
  return real_unpack(list, first or 1, last or stated_size(list, "unpack") or #list)
end

for name in gmatch("byte char find len lower rep sub upper", "%S+") do
  _G["str" .. name] = string[name]
end
for name in gmatch([[
  abs ceil deg exp floor frexp ldexp log log10 max min mod rad random randomseed sqrt
]], "%S+") do
  _G[name] = math[name]
end
format, gsub, PI = string.format, string.gsub, math.pi
getn, tinsert, tremove, _G.sort = table.getn, table.insert, table.remove, table.sort
foreach, foreachi = table.foreach, table.foreachi

-- The short names of these work in degrees.
local deg, rad = math.deg, math.rad
for name in gmatch("sin cos tan", "%S+") do
  local forward, inverse = math[name], math["a" .. name]
  _G[name] = function(degrees) return forward(rad(degrees)) end
  _G["a" .. name] = function(ratio) return deg(inverse(ratio)) end
end
function atan2(y, x) return deg(math.atan2(y, x)) end

function getglobal(name) return rawget(_G, name) end

function setglobal(name, value) rawset(_G, name, value) end

local WORD = 2 ^ 32

-- Make an operation on 32 bits. `keeps` says, by how many of two bits are set, whether one stays.
local function bitwise(keeps)
  local function apply(left, right, ...)
    left, right = floor(left) % WORD, floor(right) % WORD
    local result, place = 0, 1
    while left > 0 or right > 0 do
      local one, other = left % 2, right % 2
      if keeps[one + other] then result = result + place end
      left, right, place = (left - one) / 2, (right - other) / 2, place * 2
    end
    if ... then return apply(result, ...) end
    return result
  end
  return apply
end

bit = {
  band = bitwise({ false, true }),
  bor = bitwise({ true, true }),
  bxor = bitwise({ true, false }),
  bnot = function(value) return WORD - 1 - floor(value) % WORD end,
  lshift = function(value, count) return floor(value) * 2 ^ count % WORD end,
  rshift = function(value, count) return floor(value % WORD / 2 ^ count) end,
  arshift = function(value, count) return floor(value / 2 ^ count) end,
  mod = math.mod,
}

function time() return EPOCH_S + floor(guard.now_ms / 1000) end

function date(pattern, seconds)
  pattern = guard.text(pattern or "%m/%d/%y %H:%M:%S")
  -- Some C libraries end the process on a code that they do not know.
  pattern = string.gsub(string.gsub(pattern, "^!", ""), "%%(.?)", function(code)
    if not string.find(code, "[aAbBcdHIjmMpSUwWxXyY%%]") then return "" end
  end)
  return guard.date("!" .. pattern, seconds or EPOCH_S + floor(guard.now_ms / 1000))
end

local profile_from_ms = 0
function debugprofilestart() profile_from_ms = guard.now_ms end
function debugprofilestop() return guard.now_ms - profile_from_ms end

-- Libraries read their own folder's name from this, so the paths are the client's.
function debugstack(first, top, bottom)
  local lines = {}
  for level = (first or 1) + 1, (first or 1) + (top or 12) + (bottom or 10) do
    local frame = getinfo(level, "Sln")
    if not frame then break end
    local file = guard.file_of(frame.source)
    local place = file and guard.ask("client_path", file) .. ":" .. frame.currentline or "[C]"
    local what = frame.name and "in function `" .. frame.name .. "'" or "in main chunk"
    lines[#lines + 1] = place .. ": " .. what .. "\n"
  end
  return concat(lines)
end

-- An error is always drypull's to report, or an addon that hides errors would pass its tests.
local function report(message)
  local file, line, words = guard.locate(message, guard.where())
  guard.ask("error", file, line, words, false)
end

function geterrorhandler() return report end
function seterrorhandler() end
_ERRORMESSAGE = report

function RunScript(source)
  local chunk, message = loadstring(source)
  if chunk then chunk() else error(message, 0) end
end

guard.open()

-- lupa reads the main thread's globals on each call, with no limit and no protection, so that
-- thread must not share the table to which an addon can give a metatable.
setfenv(0, {})
