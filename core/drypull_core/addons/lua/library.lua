-- Cuts Lua's standard library down to what an addon may have.

local guard, most_bytes = ...

local _G, error, select, tonumber, type = _G, error, select, tonumber, type
local byte, rep, concat = string.byte, string.rep, table.concat
local create, floor = coroutine.create, math.floor
local real_collect, real_loadstring = collectgarbage, loadstring
local guarded_pcall, resume = guard.pcall, guard.resume

local BYTECODE_MARK = 27
local INSTRUCTIONS_A_KIB_COLLECTED = 16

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

local function compile(source, chunk_name)
  if type(source) ~= "string" then error("bad argument #1 to 'loadstring' (string expected)", 0) end
  guard.charge(#source)
  -- Libraries tell Lua's versions apart by what loadstring takes, so an addon gets 5.0's answer.
  local translated, refusal = guard.ask("translate", source, not guard.lone[guard.addon])
  if not translated then return nil, refusal end
  return guard.compile(translated, chunk_name or source)
end

loadstring = compile

function load(read, chunk_name)
  local pieces = {}
  for piece in function() return read() end do
    if piece == "" then break end
    pieces[#pieces + 1] = piece
  end
  return compile(concat(pieces), chunk_name)
end

function collectgarbage(option, value)
  if option == "count" then return real_collect(option) end
  guard.charge(real_collect("count") * INSTRUCTIONS_A_KIB_COLLECTED)
  -- Lua 5.0 takes a threshold here.
  if type(option) ~= "string" then return real_collect() end
  return real_collect(option, value)
end

function gcinfo()
  local used_kib = floor(real_collect("count"))
  return used_kib, used_kib * 2
end

-- This could loop billions of times in C while taking no memory.
function string.rep(text, count)
  if text == "" then return "" end
  if type(text) == "string" and #text * (tonumber(count) or 0) > most_bytes then
    guard.out_of_memory()
  end
  return rep(text, count)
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
