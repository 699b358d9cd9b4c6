-- Runs an addon's code within its limits, and says where it went wrong.
--
-- Addons may replace any global, so these files keep what they use in locals.

local python_answer, set_max_memory, most_bytes, most_seconds = ...

local _G, collectgarbage, error, pcall, setfenv, tonumber, type =
  _G, collectgarbage, error, pcall, setfenv, tonumber, type
local create, resume, status = coroutine.create, coroutine.resume, coroutine.status
local running, yield = coroutine.running, coroutine.yield
local getinfo, sethook, clock = debug.getinfo, debug.sethook, os.clock
local match, sub = string.match, string.sub

local STEP = 1000 -- instructions between two calls of the hook
local CALL_INSTRUCTIONS = 250 -- what a call to Python counts as
local INSTRUCTIONS_A_CLOCK_READING = 2000
local MAX_LEVELS = 250
local MAX_CHARACTERS = 1000
local OUT_OF_MEMORY = "not enough memory"

local guard = {
  getinfo = getinfo,
  date = os.date,
  handle = newproxy(), -- what a widget has at index 0, by which libraries know one
  now_ms = 0,
  addon = 0, -- whose code is running; 0 is the stock interface
  stopped = {}, -- by addon
  place_of_xml = nil, -- the element being built, for an error that no Lua is behind
  lone = {}, -- by addon: it is one Lua file, with no .toc
}
local files = {} -- a file's number, by chunk name; an addon's number is that of its first file
local spent, allowance, next_reading, deadline = 0, math.huge, math.huge, nil
local fatal -- set once a limit is passed, and raised again past every pcall
local handler_threads = setmetatable({}, { __mode = "k" }) -- which no addon may resume
local spare -- a thread whose handler has returned, kept since making one for each is slow
local raised -- what Python raised while answering, such as a KeyboardInterrupt

-- Only while an addon's own code runs: lupa cannot survive running out as it passes values.
local function cap_memory(on) set_max_memory(on and most_bytes or 0) end

-- Return the file and the line that a thread is at, or the running one when there is none.
function guard.where(thread)
  for level = 0, MAX_LEVELS do
    local frame = thread and getinfo(thread, level, "Sl") or not thread and getinfo(level, "Sl")
    if not frame then break end
    local file = files[sub(frame.source, 2)]
    if file and frame.currentline > 0 then return file, frame.currentline end
  end
end

local function abort(cause, thread)
  if not fatal then
    cap_memory(false)
    local file, line = guard.where(thread)
    fatal = { cause = cause, owner = guard.addon, file = file, line = line }
  end
  error(fatal.cause, 0)
end

-- Count work that was not done in instructions.
function guard.charge(instructions)
  spent = spent + instructions
  if fatal or spent > allowance then abort("it ran too long (an endless loop?)") end
  if spent > next_reading then
    next_reading = spent + INSTRUCTIONS_A_CLOCK_READING
    deadline = deadline or clock() + most_seconds
    if clock() > deadline then abort("it ran too long (over " .. most_seconds .. " s of CPU)") end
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
  if handler_threads[thread] then return false, "cannot resume dead coroutine" end
  -- The thread may end before its hook is ever called.
  charge(STEP)
  return uncaught(thread, hooked_resume(thread, ...))
end

local function answered(ok, ...)
  -- What Python raised is a Python object, so it must not reach the addon.
  if not ok then
    raised = ...
    abort("drypull could not answer it")
  end
  cap_memory(running())
  return ...
end

-- Ask Python something on an addon's behalf.
function guard.ask(...)
  charge(CALL_INSTRUCTIONS)
  cap_memory(false)
  return answered(pcall(python_answer, ...))
end

-- Return an addon's argument as text that is short enough to hand over.
function guard.text(value)
  local kind = type(value)
  if kind ~= "string" and kind ~= "number" then
    error("expected a string or a number, got " .. kind, 0)
  end
  return sub(value, 1, MAX_CHARACTERS)
end

-- Tell Python of something that the running line has done, with that line's place.
function guard.tell(what, ...)
  local file, line = guard.where()
  return guard.ask(what, file or guard.addon, line or 0, ...)
end

-- Raise an error as the client would. A lone file, which may predate that check, only gets a note.
function guard.refuse(message)
  if not guard.lone[guard.addon] then error(message, 0) end
  guard.tell("note", "the client would refuse this: " .. sub(message, 1, MAX_CHARACTERS))
end

local chunk_names = {} -- by file

-- Return the name under which Lua will report a file's lines.
function guard.chunk_name(file, file_name)
  if not chunk_names[file] then
    local name = sub(file_name, -50)
    if files[name] or name == "drypull" then name = file .. "/" .. name end
    files[name], chunk_names[file] = file, "=" .. name
  end
  return chunk_names[file]
end

function guard.file_of(source) return files[sub(source, 2)] end

-- Return an error's place and words. The place is the one that it names, or else the one given.
function guard.locate(message, file, line)
  if type(message) ~= "string" and type(message) ~= "number" then
    message = "an error was raised with a " .. type(message) .. " value"
  end
  message = sub(message, 1, MAX_CHARACTERS)
  local name, number, rest = match(message, "^(.-):(%d%d?%d?%d?%d?%d?%d?%d?): (.*)")
  if files[name] then return files[name], tonumber(number), rest end
  return file or guard.addon, line or 0, name == "drypull" and rest or message
end

function guard.report(message, file, line, last)
  file, line, message = guard.locate(message, file, line)
  python_answer("error", file, line, message, last or false)
end

local function stop(file, line)
  local message = fatal.cause .. ", so this addon is stopped"
  if fatal.cause == OUT_OF_MEMORY then
    message, guard.all_stopped = "it ran out of memory, so all addons are stopped", true
  end
  guard.stopped[fatal.owner] = true
  guard.report(message, fatal.file or file, fatal.line or line, true)
  fatal = nil
  collectgarbage()
  guard.renew(allowance)
end

-- Give the next file, event or frame its full allowance.
function guard.renew(instructions)
  spent, allowance, next_reading, deadline = 0, instructions, INSTRUCTIONS_A_CLOCK_READING, nil
end

-- The stock interface is built with the collector off, and does not count against the addons.
collectgarbage("stop")

function guard.open()
  most_bytes = most_bytes + collectgarbage("count") * 1024
  collectgarbage("restart")
end

local RETURNED = {}

local function run_handlers(call, first, second)
  while true do
    setfenv(0, _G)
    cap_memory(true)
    call(first, second)
    cap_memory(false)
    call, first, second = yield(RETURNED)
  end
end

local function failed(thread, call, message)
  local file, line = guard.where(thread)
  if not file and running() then file, line = guard.where() end
  if not file and guard.place_of_xml then
    file, line = guard.place_of_xml.file, guard.place_of_xml.line
  end
  if not file then
    -- A tail call leaves no frame behind.
    local defined = getinfo(call, "S")
    file = guard.file_of(defined.source)
    line = file and defined.linedefined > 0 and defined.linedefined or 1
  end
  if message == OUT_OF_MEMORY and not fatal then
    fatal = { cause = message, owner = guard.addon, file = file, line = line }
  end
  if not fatal then
    guard.report(message, file, line)
  elseif not running() then
    stop(file, line)
  end
end

-- Call an addon's function. It runs in a separate thread, whose stack outlives any error.
-- One handler may set off another, as Show does. Only a passed limit then stops the outer one.
function guard.run(owner, call, first, second)
  if guard.stopped[owner] or guard.all_stopped then return end
  local outer, thread = guard.addon, spare or create(run_handlers)
  guard.addon, spare, handler_threads[thread] = owner, nil, true
  sethook(thread, hook, "", STEP)
  local ok, message = resume(thread, call, first, second)
  if ok and message == RETURNED then
    spare = thread
  else
    cap_memory(false)
    if raised and not running() then
      guard.all_stopped = true
      error(raised)
    end
    failed(thread, call, ok and "attempt to yield from a handler" or message)
  end
  sethook(thread)
  guard.addon = outer
  if running() then
    charge(STEP)
    cap_memory(true)
  end
end

-- Run a function that the stock interface has been given, as the addon that wrote it.
function guard.run_as_author(call, first, second)
  local file = guard.file_of(getinfo(call, "S").source)
  guard.run(file and guard.ask("owner", file) or 0, call, first, second)
end

return guard
