-- The game's side of an addon: frames, their scripts, chat and the getters.

local guard = ...

local _G, error, rawset, select, setfenv, setmetatable, tostring, type =
  _G, error, rawset, select, setfenv, setmetatable, tostring, type
local gmatch, concat = string.gmatch, table.concat
local ask, text = guard.ask, guard.text

local CHAT_LINE_INSTRUCTIONS = 10000 -- so that a loop cannot flood the log
local ARGS = { "arg1", "arg2", "arg3", "arg4", "arg5", "arg6", "arg7", "arg8", "arg9" }

local now_ms = 0
local states = {} -- by frame, out of the addon's reach
local in_order = {}

-- Nothing is drawn, but an addon that lays itself out should still load.
local Region = {}
local REGION = { __index = Region }
local function nothing() end
for name in gmatch([[
  ClearAllPoints EnableMouse Hide RegisterForDrag SetAllPoints SetAlpha SetBackdrop
  SetBackdropBorderColor SetBackdropColor SetFont SetFontObject SetFrameLevel SetFrameStrata
  SetHeight SetJustifyH SetMinMaxValues SetMovable SetOwner SetParent SetPoint SetScale
  SetStatusBarColor SetStatusBarTexture SetTexCoord SetText SetTextColor SetTexture SetValue
  SetVertexColor SetWidth Show
]], "%S+") do
  Region[name] = nothing
end

function Region.CreateTexture() return setmetatable({}, REGION) end
Region.CreateFontString = Region.CreateTexture

local Frame = setmetatable({}, REGION)
local FRAME = { __index = Frame }

local function state_of(frame)
  return states[frame] or error("call this with a colon, as in frame:Show()", 0)
end

function Frame:RegisterEvent(name)
  name = text(name)
  state_of(self).events[name] = true
  local addon, line = guard.where()
  ask("register", addon or guard.addon, line or 0, name)
end

function Frame:UnregisterEvent(name) state_of(self).events[text(name)] = nil end
function Frame:UnregisterAllEvents() state_of(self).events = {} end
function Frame:IsEventRegistered(name) return state_of(self).events[name] and 1 end
function Frame:GetScript(name) return state_of(self).scripts[name] end
function Frame:GetName() return state_of(self).name end
function Frame:Show() state_of(self).shown = 1 end
function Frame:Hide() state_of(self).shown = nil end
function Frame:IsShown() return state_of(self).shown end
Frame.IsVisible = Frame.IsShown

function Frame:SetScript(name, handler)
  if handler ~= nil and type(handler) ~= "function" then
    error("SetScript takes a function or nil, not a " .. type(handler), 0)
  end
  state_of(self).scripts[text(name)] = handler
  if name == "OnUpdate" then ask("updates") end
end

function CreateFrame(_, name)
  local frame = setmetatable({}, FRAME)
  local state = { frame = frame, name = name, addon = guard.addon, shown = 1 }
  state.events, state.scripts = {}, {}
  states[frame], in_order[#in_order + 1] = state, state
  if name then rawset(_G, name, frame) end
  return frame
end

local function say(message)
  guard.charge(CHAT_LINE_INSTRUCTIONS)
  ask("chat", guard.addon, text(message))
end

UIParent = CreateFrame("Frame", "UIParent")
DEFAULT_CHAT_FRAME = {}

function DEFAULT_CHAT_FRAME:AddMessage(message) say(message) end

function print(...)
  local words = {}
  for index = 1, select("#", ...) do words[index] = tostring((select(index, ...))) end
  say(concat(words, " "))
end

function GetTime() return now_ms / 1000 end

function SetCVar(name, value) ask("set_cvar", text(name), text(value or 0)) end

for name in gmatch("GetCVar SpellInfo UnitExists UnitName", "%S+") do
  _G[name] = function(argument) return ask(name, text(argument or "")) end
end

function GetCastInfo(unit)
  local info = {}
  info.spellId, info.guid, info.castType, info.castStartS, info.castEndS, info.castRemainingMs,
    info.castDurationMs, info.gcdEndS, info.gcdRemainingMs =
    ask("GetCastInfo", text(unit or "player"))
  return info.spellId and info
end

-- As in the 1.12 game, a handler takes no parameters: it reads these globals.
local function call(state, handler, event, args)
  rawset(_G, "this", state.frame)
  rawset(_G, "event", event)
  for index = 1, #ARGS do rawset(_G, ARGS[index], args[index]) end
  guard.run(state.addon, handler)
end

local function load_addon(ms, addon, file_name, source)
  now_ms, guard.addon = ms, addon
  local chunk, message = guard.compile(source, guard.chunk_name(addon, file_name))
  guard.renew()
  if chunk then guard.run(addon, setfenv(chunk, _G)) else guard.report(message, addon, 1) end
end

local function fire(ms, event, ...)
  local args = { ... }
  now_ms = ms
  guard.renew()
  for index = 1, #in_order do
    local state = in_order[index]
    local handler = state.events[event] and state.scripts.OnEvent
    if handler then call(state, handler, event, args) end
  end
end

local function update(ms, elapsed)
  local args = { elapsed }
  now_ms = ms
  guard.renew()
  for index = 1, #in_order do
    local state = in_order[index]
    local handler = state.shown and state.scripts.OnUpdate
    if handler then call(state, handler, nil, args) end
  end
end

-- lupa reads the main thread's globals on each call, with no limit and no protection, so that
-- thread must not share the table to which an addon can give a metatable.
setfenv(0, {})

return load_addon, fire, update
