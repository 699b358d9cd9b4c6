-- Cuts Lua's standard library down to what an addon may have.

local guard, most_bytes = ...

local _G, error, rawget, rawset, select, tonumber, type =
  _G, error, rawget, rawset, select, tonumber, type
local byte, rep, concat, insert = string.byte, string.rep, table.concat, table.insert
local create, floor = coroutine.create, math.floor
local real_loadstring, real_unpack = loadstring, unpack
local guarded_pcall, resume = guard.pcall, guard.resume

local BYTECODE_MARK = 27
local MOST_POSITION = 2 ^ 30

-- newproxy is here because a finalizer runs with no hook.
local REMOVED = "os io python package require module dofile loadfile debug newproxy"
for name in string.gmatch(REMOVED, "%S+") do _G[name] = nil end
string.dump = nil

pcall = guarded_pcall

-- The handler runs after the stack has unwound: called from inside the hook, it would have none.
local function handled(handler, ok, ...)
  if ok then return true, ... end
  return false, (select(2, guarded_pcall(handler, (...))))
end

function xpcall(call, handler) return handled(handler, guarded_pcall(call)) end

local function unwrapped(ok, ...)
  if not ok then error((...), 0) end
  return ...
end

coroutine.resume = resume

function coroutine.wrap(call)
  local thread = create(call)
  return function(...) return unwrapped(resume(thread, ...)) end
end

-- Lua does not verify bytecode, so crafted bytecode could read and write any memory.
function guard.compile(source, chunk_name)
  if byte(source) == BYTECODE_MARK then return nil, "only source text can be loaded" end
  return real_loadstring(source, chunk_name)
end

local compile = guard.compile
loadstring = compile

function load(read, chunk_name)
  local pieces = {}
  for piece in function() return read() end do
    if piece == "" then break end
    pieces[#pieces + 1] = piece
  end
  return compile(concat(pieces), chunk_name)
end

-- C takes a position as an int, and its arithmetic overflows near the ends of that range.
local function check_position(value, argument, name)
  local position = tonumber(value) or 0
  if not (position > -MOST_POSITION and position < MOST_POSITION) then
    error("bad argument #" .. argument .. " to '" .. name .. "' (position out of bounds)", 0)
  end
end

function unpack(list, first, last)
  check_position(first, 2, "unpack")
  check_position(last, 3, "unpack")
  return real_unpack(list, first, last)
end

-- These two could loop billions of times in C while taking no memory.
function string.rep(text, count)
  if text == "" then return "" end
  if type(text) == "string" and #text * (tonumber(count) or 0) > most_bytes then
    guard.out_of_memory()
  end
  return rep(text, count)
end

function table.insert(...)
  if select("#", ...) == 3 then
    local position = tonumber((select(2, ...))) or 0
    check_position(position < 0 and MOST_POSITION or position, 2, "insert")
  end
  return insert(...)
end

-- C's generator is shared by the whole process; this one makes every run the same.
local state = 1

function math.randomseed(seed) state = floor(seed) % 2147483646 + 1 end

function math.random(low, high)
  state = state * 48271 % 2147483647
  local fraction = (state - 1) / 2147483646
  if not low then return fraction end
  if not high then low, high = 1, low end
  return low + floor(fraction * (high - low + 1))
end

-- The game's short names.
for name in string.gmatch("byte char find len lower rep sub upper", "%S+") do
  _G["str" .. name] = string[name]
end
for name in string.gmatch("abs ceil floor max min mod random sqrt", "%S+") do
  _G[name] = math[name]
end
format, gsub = string.format, string.gsub
getn, sort, tinsert, tremove = table.getn, table.sort, table.insert, table.remove

function getglobal(name) return rawget(_G, name) end

function setglobal(name, value) rawset(_G, name, value) end
