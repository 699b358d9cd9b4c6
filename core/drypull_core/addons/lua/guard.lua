-- Runs an addon's code within its limits, and says where it went wrong.
--
-- Addons may replace any global, so these files keep what they use in locals.

local python_answer, set_max_memory, most_bytes, most_instructions, most_seconds = ...

local _G, collectgarbage, error, pcall, setfenv, tonumber, type =
  _G, collectgarbage, error, pcall, setfenv, tonumber, type
local create, resume, status = coroutine.create, coroutine.resume, coroutine.status
local getinfo, sethook, clock = debug.getinfo, debug.sethook, os.clock
local match, sub = string.match, string.sub

local STEP = 250
local MOST_LEVELS = 50
local MOST_CHARACTERS = 1000
local OUT_OF_MEMORY = "not enough memory"

local guard = {
  addon = 0, -- whose code is running
  stopped = {}, -- by addon
}
local addons = {} -- by chunk name
local spent, deadline = 0, 0
local fatal -- set once a limit is passed, and raised again past every pcall
local raised -- what Python raised while answering, such as a KeyboardInterrupt

-- Only while an addon's own code runs: lupa cannot survive running out as it passes values.
local function cap_memory(on) set_max_memory(on and most_bytes or 0) end

-- Return the addon and the line that a thread is at, or the running one when there is none.
function guard.where(thread)
  for level = 0, MOST_LEVELS do
    local frame = thread and getinfo(thread, level, "Sl") or not thread and getinfo(level, "Sl")
    if not frame then break end
    local addon = addons[sub(frame.source, 2)]
    if addon and frame.currentline > 0 then return addon, frame.currentline end
  end
end

local function abort(cause, thread)
  if not fatal then
    cap_memory(false)
    local addon, line = guard.where(thread)
    fatal = { cause = cause, addon = addon, line = line }
  end
  error(fatal.cause, 0)
end

-- Count work that was not done in instructions.
function guard.charge(instructions)
  spent = spent + instructions
  if fatal or spent > most_instructions or clock() > deadline then
    abort("it ran too long (an endless loop?)")
  end
end

local charge = guard.charge
local function hook() charge(STEP) end

function guard.out_of_memory(thread) abort(OUT_OF_MEMORY, thread) end

-- Pass on what pcall or resume returned, unless it caught a limit.
local function uncaught(thread, ok, ...)
  if fatal then abort() end
  if not ok and ... == OUT_OF_MEMORY then abort(OUT_OF_MEMORY, thread) end
  return ok, ...
end

function guard.pcall(...) return uncaught(nil, pcall(...)) end

local function unhooked(thread, ...)
  -- Lua would otherwise keep an entry for every thread that ever had a hook.
  sethook(thread)
  return ...
end

local function hooked_resume(thread, ...)
  sethook(thread, hook, "", STEP)
  return unhooked(thread, resume(thread, ...))
end

function guard.resume(thread, ...)
  -- Taking the hook off a thread that is under way would let it run unchecked.
  if status(thread) ~= "suspended" then
    return false, "cannot resume " .. status(thread) .. " coroutine"
  end
  charge(STEP)
  return uncaught(thread, hooked_resume(thread, ...))
end

local function answered(ok, ...)
  -- What Python raised is a Python object, so it must not reach the addon.
  if not ok then
    raised = ...
    abort("drypull could not answer it")
  end
  cap_memory(true)
  return ...
end

-- Ask Python something on an addon's behalf.
function guard.ask(...)
  charge(STEP)
  cap_memory(false)
  return answered(pcall(python_answer, ...))
end

-- Return an addon's argument as text that is short enough to hand over.
function guard.text(value)
  local kind = type(value)
  if kind ~= "string" and kind ~= "number" then
    error("expected a string or a number, got " .. kind, 0)
  end
  return sub(value, 1, MOST_CHARACTERS)
end

-- Return the name under which Lua will report an addon's lines.
function guard.chunk_name(addon, file_name)
  local name = sub(file_name, -50)
  if addons[name] or name == "drypull" then name = addon .. "/" .. name end
  addons[name] = addon
  return "=" .. name
end

-- Report an error at the place that its text names, or else at the one given.
function guard.report(message, addon, line, last)
  if type(message) ~= "string" and type(message) ~= "number" then
    message = "an error was raised with a " .. type(message) .. " value"
  end
  message = sub(message, 1, MOST_CHARACTERS)
  local name, number, rest = match(message, "^(.-):(%d%d?%d?%d?%d?%d?%d?%d?): (.*)")
  if addons[name] then
    addon, line, message = addons[name], tonumber(number), rest
  elseif name == "drypull" then
    message = rest
  end
  python_answer("error", addon or guard.addon, line or 0, message, last or false)
end

local function stop(owner, addon, line)
  local message = fatal.cause .. ", so this addon is stopped"
  if fatal.cause == OUT_OF_MEMORY then
    message, guard.all_stopped = "it ran out of memory, so all addons are stopped", true
  end
  guard.stopped[owner] = true
  guard.report(message, fatal.addon or addon, fatal.line or line, true)
  fatal = nil
  collectgarbage()
  guard.renew()
end

-- Give the next file, event or frame its full allowance.
function guard.renew() spent, deadline = 0, clock() + most_seconds end

local function enter(call)
  setfenv(0, _G)
  cap_memory(true)
  call()
  cap_memory(false)
end

-- Call an addon's function. It gets a thread of its own, whose stack outlives any error.
function guard.run(owner, call)
  if guard.stopped[owner] or guard.all_stopped then return end
  guard.addon = owner
  local thread = create(enter)
  sethook(thread, hook, "", STEP)
  local ok, message = resume(thread, call)
  cap_memory(false)
  sethook(thread)
  if raised then
    guard.all_stopped = true
    error(raised)
  end
  if ok and status(thread) == "dead" then return end
  local addon, line = guard.where(thread)
  -- A tail call leaves no frame behind.
  line = line or getinfo(call, "S").linedefined
  if not ok and message == OUT_OF_MEMORY then fatal = fatal or { cause = message } end
  if fatal then return stop(owner, addon, line > 0 and line or 1) end
  guard.report(ok and "attempt to yield from a handler" or message, addon, line > 0 and line or 1)
end

return guard
