-- What Python calls, to load, fire, update and read the screen. And the getters, which call Python.

local guard, ui, getters, instructions, loading_instructions = ...

local _G, ipairs, rawget, rawset, setfenv, type = _G, ipairs, rawget, rawset, setfenv, type
local select, unpack = select, unpack
local ask, run, text = guard.ask, guard.run, guard.text

local ARGS = { "arg1", "arg2", "arg3", "arg4", "arg5", "arg6", "arg7", "arg8", "arg9" }
local NONE = {}

local client = {}

-- Addons ask the same things many times. An answer stands until the next event, or if it depends
-- on the clock until the next call from Python.
local lasting, passing = {}, {}

function client.forget_answers() lasting = {} end

local function packed(...) return { count = select("#", ...), ... } end

local function word(value)
  if not value then return "" end
  return value == true and "1" or text(value)
end

local function getter(name, is_timed)
  return function(first, second)
    local kept = is_timed and passing or lasting
    local by_first = kept[name]
    local by_second = by_first and by_first[first or ""]
    local answer = by_second and by_second[second or ""]
    if not answer then
      answer = packed(ask(name, word(first), word(second)))
      -- NaN cannot be a key.
      if first == first and second == second then
        by_first, by_second = by_first or {}, by_second or {}
        kept[name], by_first[first or ""], by_second[second or ""] = by_first, by_second, answer
      end
    end
    if answer.count == 1 then return answer[1] end
    return unpack(answer, 1, answer.count)
  end
end

for name, is_timed in pairs(getters) do _G[name] = getter(name, is_timed) end

-- Never kept, since addons change these themselves.
function GetCVar(name) return ask("GetCVar", word(name), "") end

function SetCVar(name, value)
  guard.tell("set_cvar", text(name), word(value or 0), false)
end

function RegisterCVar(name, value)
  guard.tell("set_cvar", text(name), word(value or 0), true)
end

for _, name in ipairs({ "GetAddOnInfo", "GetAddOnMetadata", "GetAddOnDependencies", "GetNumAddOns",
  "IsAddOnLoaded", "IsAddOnLoadOnDemand" }) do
  _G[name] = function(addon, key) return ask("about_addon", name, word(addon), word(key)) end
end

SUPERWOW_VERSION, SUPERWOW_STRING = "1.5", "SuperWoW 1.5"

local function begin(ms, loading)
  guard.now_ms, passing = ms, {}
  guard.renew(loading and loading_instructions or instructions)
end

local function set_arguments(event, args)
  rawset(_G, "event", event)
  for index = 1, #ARGS do rawset(_G, ARGS[index], args[index]) end
end

-- As in the 1.12 client, a handler takes no parameters: it reads `this`, `event` and `arg1`...
local function fire(event, args)
  for _, state in ipairs(ui.listeners[event] or NONE) do
    local handler = state.events[event] and state.scripts and state.scripts.OnEvent
    if handler then
      rawset(_G, "this", state.widget)
      set_arguments(event, args)
      run(state.owners.OnEvent, handler)
    end
  end
end

function client.fire(ms, loading, event, ...)
  begin(ms, loading)
  fire(event, { ... })
end

-- Take one of the steps that `requests.py` gives for loading an addon.
local function take_step(step)
  if step.description then
    guard.place_of_xml = step.description
    run(step.addon, ui.declare, step.description)
    guard.place_of_xml = nil
  elseif step.source then
    local chunk, message = guard.compile(step.source, guard.chunk_name(step.file, step.file_name))
    if chunk then return run(step.addon, setfenv(chunk, _G)) end
    local file, line, words = guard.locate(message, step.file, 1)
    ask("error", file, line, words, false)
  elseif step.report then
    ask(step.report, step.file, step.line, step.text, false)
  else
    fire("ADDON_LOADED", { ask("loaded", step.addon) })
  end
end

function client.load(ms, addon)
  begin(ms, true)
  for _, step in ipairs(ask("steps", addon)) do
    begin(ms, not guard.lone[step.addon])
    take_step(step)
  end
end

function LoadAddOn(name)
  local addon = ask("addon_number", word(name))
  if not addon then return nil, "MISSING" end
  local this, event, args = rawget(_G, "this"), rawget(_G, "event"), {}
  for index = 1, #ARGS do args[index] = rawget(_G, ARGS[index]) end
  for _, step in ipairs(ask("steps", addon)) do
    guard.renew(loading_instructions)
    take_step(step)
  end
  rawset(_G, "this", this)
  set_arguments(event, args)
  return 1
end

UIParentLoadAddOn = LoadAddOn

function client.update(ms, elapsed_s, loading)
  begin(ms, loading)
  set_arguments(nil, NONE)
  local updated = ui.updated
  for index = 1, #updated do
    local state = updated[index]
    local handler = state.visible and state.scripts.OnUpdate
    if handler then
      rawset(_G, "this", state.widget)
      rawset(_G, "arg1", elapsed_s)
      run(state.owners.OnUpdate, handler)
    end
  end
end

function client.follow_units(ms)
  begin(ms)
  run(0, ui.follow_units)
end

local function slash(line)
  local handler, rest = ui.slash_command(line)
  if type(handler) ~= "function" then return ask("no_command", line) end
  guard.run_as_author(handler, rest, rawget(_G, "ChatFrameEditBox"))
end

function client.slash(ms, line)
  begin(ms, true)
  run(0, slash, line)
end

-- Return how opaque a widget is, and what its ancestors say about it.
local function ancestry(state)
  local alpha, shown_ms, top, named = 1, 0, state, nil
  local above = state
  while above and not above.is_screen do
    alpha, top = alpha * (above.alpha or 1), above
    if above.shown_ms > shown_ms then shown_ms = above.shown_ms end
    above = above.parent
    named = named or above and above.name
  end
  return alpha, shown_ms, top, named
end

local function is_bar(state)
  local is = state.kind.is
  return is.statusbar or is.texture and state.texture and (state.resizes or 0) > 2
end

local function describe(state, found, parent_name)
  local alpha, shown_ms, top, named = ancestry(state)
  if alpha <= 0 or parent_name and named ~= parent_name then return end
  local width, height = ui.size(state)
  local has_range = state.kind.is.statusbar or state.kind.is.slider
  local least, most, filled = state.least or 0, state.most or 0, nil
  if has_range then
    filled = most > least and ((state.value or least) - least) / (most - least) or 0
  elseif is_bar(state) and state.parent then
    local whole = ui.size(state.parent)
    filled = whole > 0 and width / whole or 0
  end
  found[#found + 1] = {
    id = state.id, name = state.name, kind = state.kind.name, parent = named,
    addon = state.writer or state.addon,
    text = (state.label or state).text, texture = state.texture,
    value = has_range and (state.value or least) or nil, min = has_range and least or nil,
    max = has_range and most or nil, alpha = alpha,
    width = ui.number(width, 0), height = ui.number(height, 0),
    filled = filled and not state.kind.is.slider and ui.number(filled, 0) or nil,
    red = state.red, green = state.green, blue = state.blue,
    parent_id = state.parent and state.parent.id, group_id = top.id,
    group = top.name, unit = top.unit_name, shown_ms = shown_ms, changed_ms = state.changed_ms,
  }
end

-- Describe the addons' visible widgets, or only their bars and texts, or only those with some
-- name, kind or parent. No addon's code runs.
function client.visible(only_drawn, name, kind, parent_name)
  local found, all = {}, ui.all
  for index = 1, #all do
    local state = all[index]
    if state.visible and (state.addon ~= 0 or state.writer) and not state.is_passive then
      local is_drawn = (state.label or state).text or is_bar(state)
      local fits = (not name or state.name == name) and (not kind or state.kind.name == kind)
      if state.kind.is.region and fits and (is_drawn or not only_drawn) then
        describe(state, found, parent_name)
      end
    end
  end
  return found
end

function client.has_made(name)
  for _, state in ipairs(ui.all) do
    if state.name == name then return true end
  end
  return false
end

return client
