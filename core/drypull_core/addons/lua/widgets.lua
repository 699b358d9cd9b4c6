-- Widgets: their kinds, parents, visibility, scripts and events.
--
-- An addon holds an empty table with a metatable. All that a widget remembers is in a state of its
-- own, out of the addon's reach, so reading the screen never runs an addon's code.

local guard, has_toc = ...

local _G, error, pairs, rawget, rawset, setmetatable, tonumber, type, unpack =
  _G, error, pairs, rawget, rawset, setmetatable, tonumber, type, unpack
local gmatch, gsub, lower = string.gmatch, string.gsub, string.lower
local insert, remove = table.insert, table.remove
local text = guard.text

local MAX_DEPTH = 100
local handle = has_toc and guard.handle or nil

local ui = {
  states = {}, -- by widget
  all = {}, -- states, oldest first
  kinds = {}, -- by name in lower case
  listeners = {}, -- by event: states, oldest first
  updated = {}, -- states that have had an OnUpdate, oldest first
  layout_version = 0,
}
local states, all, kinds = ui.states, ui.all, ui.kinds

local function nothing() end
ui.nothing = nothing

local function state_of(widget)
  return states[widget] or error("call this with a colon, as in frame:Show()", 0)
end
ui.state_of = state_of

-- Return the state of a widget that is given as itself or by its name.
function ui.find(widget)
  if type(widget) == "string" then return states[rawget(_G, widget)] end
  return states[widget]
end

-- Return a finite number, or else the fallback.
function ui.number(value, fallback)
  value = tonumber(value)
  if value and value - value == 0 then return value end
  return fallback
end

-- Declare a kind of widget, and return the table for its own methods.
function ui.kind(name, base)
  local kind = { name = name, base = kinds[lower(base or "")], own = {} }
  kind.is = { [lower(name)] = 1 }
  for each in pairs(kind.base and kind.base.is or {}) do kind.is[each] = 1 end
  kinds[lower(name)] = kind
  return kind.own
end

-- Methods that are accepted, and change nothing that can be seen.
function ui.accepts(methods, names, answer)
  for name in gmatch(names, "%S+") do
    methods[name] = answer == nil and nothing or function() return answer end
  end
end

-- A pair of methods that only stores values and gives them back.
function ui.remembers(methods, setter, getter, ...)
  local initial = { ... }
  methods[setter] = function(self, a, b, c, d) state_of(self)[getter] = { a, b, c, d } end
  methods[getter] = function(self)
    local values = state_of(self)[getter] or initial
    return unpack(values, 1, #initial > 1 and #initial or 1)
  end
end

-- The same for something that is on or off, which the client gives back as 1 or nil.
function ui.flag(methods, setter, getter)
  methods[setter] = function(self, on) state_of(self)[getter] = on and on ~= 0 and 1 or nil end
  methods[getter] = function(self) return state_of(self)[getter] end
end

-- A lone file may call any of these on any widget, as it could before widgets had kinds.
local ALWAYS_ACCEPTED = {}
ui.accepts(ALWAYS_ACCEPTED, [[
  EnableMouse RegisterForDrag SetBackdrop SetBackdropBorderColor SetBackdropColor SetFont
  SetFontObject SetFrameLevel SetFrameStrata SetJustifyH SetMinMaxValues SetMovable SetOwner
  SetScale SetStatusBarColor SetStatusBarTexture SetTexCoord SetText SetTextColor SetTexture
  SetValue SetVertexColor
]])

local function metatable_of(kind, lenient)
  local key = lenient and "lenient" or "strict"
  if not kind[key] then
    local methods, each = {}, kind
    while each do
      for name, method in pairs(each.own) do methods[name] = methods[name] or method end
      each = each.base
    end
    if lenient then setmetatable(methods, { __index = ALWAYS_ACCEPTED }) end
    kind[key] = { __index = methods }
  end
  return kind[key]
end

-- Run one of a widget's scripts, from inside another. As in the client, it reads `this` and `arg1`.
function ui.signal(state, script, argument)
  local handler = state.scripts and state.scripts[script]
  if not handler then return end
  local outer_this, outer_argument = rawget(_G, "this"), rawget(_G, "arg1")
  rawset(_G, "this", state.widget)
  if argument ~= nil then rawset(_G, "arg1", argument) end
  guard.run(state.owners[script], handler)
  rawset(_G, "this", outer_this)
  if argument ~= nil then rawset(_G, "arg1", outer_argument) end
end

local function refresh_visibility(state)
  local visible = state.shown and (not state.parent or state.parent.visible)
  if visible == state.visible then return end
  state.visible, state.shown_ms = visible, guard.now_ms
  local regions, children = state.regions, state.children
  for index = 1, regions and #regions or 0 do refresh_visibility(regions[index]) end
  for index = 1, children and #children or 0 do
    if children[index] then refresh_visibility(children[index]) end
  end
  if not state.loading then ui.signal(state, visible and "OnShow" or "OnHide") end
end

function ui.show(state, shown)
  if state.shown == shown then return end
  state.shown = shown
  refresh_visibility(state)
end

local function siblings(state)
  local key = state.kind.is.frame and "children" or "regions"
  state.parent[key] = state.parent[key] or {}
  return state.parent[key]
end

local function attach(state, parent)
  local depth, above = 0, parent
  while above do
    depth = depth + 1
    if above == state then return guard.refuse("a widget cannot be its own ancestor") end
    if depth > MAX_DEPTH then error("widgets are nested over " .. MAX_DEPTH .. " deep", 0) end
    above = above.parent
  end
  if state.parent then
    local list = siblings(state)
    for index = #list, 1, -1 do
      if list[index] == state then remove(list, index) end
    end
  end
  state.parent = parent
  if parent then insert(siblings(state), state) end
end

-- Return a name with `$parent` filled in from the nearest ancestor that has one.
function ui.full_name(name, parent)
  if type(name) ~= "string" and type(name) ~= "number" then return nil end
  while parent and not parent.name do parent = parent.parent end
  return (gsub(name, "^%$[Pp]arent", function() return parent and parent.name or "Top" end))
end

function ui.create(kind, name, parent)
  local widget = setmetatable({}, metatable_of(kind, guard.lone[guard.addon]))
  if handle then widget[0] = handle end
  local state = {
    widget = widget, kind = kind, id = #all + 1, addon = guard.addon, shown = true,
    visible = not parent or parent.visible, shown_ms = guard.now_ms,
  }
  attach(state, parent)
  states[widget], all[state.id] = state, state
  if name and name ~= "" then
    state.name = ui.full_name(name, parent)
    -- The client leaves a global that is already there.
    if state.name and (rawget(_G, state.name) == nil or guard.lone[guard.addon]) then
      rawset(_G, state.name, widget)
    end
  end
  if kind.furnish then kind.furnish(state) end
  return state
end

-- Note that what a widget shows has changed. A stock widget that an addon writes to becomes its.
function ui.changed(state)
  state.changed_ms = guard.now_ms
  if state.addon == 0 and guard.addon ~= 0 then state.writer = guard.addon end
end

local Object = ui.kind("UIObject")

function Object:GetName(wants_guid)
  local state = state_of(self)
  return wants_guid and state.guid or state.name
end

function Object:GetObjectType() return state_of(self).kind.name end
function Object:IsObjectType(name) return state_of(self).kind.is[lower(name)] end
function Object:GetAlpha() return state_of(self).alpha or 1 end

function Object:SetAlpha(alpha)
  local state = state_of(self)
  alpha = ui.number(alpha, 1)
  if state.alpha == 0 and alpha > 0 then state.shown_ms = guard.now_ms end
  state.alpha = alpha < 0 and 0 or alpha > 1 and 1 or alpha
end

local Region = ui.kind("Region", "UIObject")

function Region:Show() ui.show(state_of(self), true) end
function Region:Hide() ui.show(state_of(self), false) end
function Region:IsShown() return state_of(self).shown and 1 or nil end
function Region:IsVisible() return state_of(self).visible and 1 or nil end

function Region:GetParent()
  local parent = state_of(self).parent
  return parent and parent.widget
end

function Region:SetParent(parent)
  local state = state_of(self)
  if parent and not ui.find(parent) then
    return guard.refuse("SetParent: there is no such frame")
  end
  attach(state, ui.find(parent))
  ui.layout_version = ui.layout_version + 1
  refresh_visibility(state)
end

local Frame = ui.kind("Frame", "Region")
Frame.GetFrameType, Frame.IsFrameType = Object.GetObjectType, Object.IsObjectType

-- Return a copy of a list with one more state, so that a loop over the old list is undisturbed.
local function with(list, state)
  local longer = {}
  for index = 1, #list do
    if state and list[index].id > state.id then longer[#longer + 1], state = state, nil end
    longer[#longer + 1] = list[index]
  end
  longer[#longer + 1] = state
  return longer
end

local function listen(state, event)
  state.events = state.events or {}
  if state.events[event] == nil then
    ui.listeners[event] = with(ui.listeners[event] or {}, state)
  end
  state.events[event] = true
end

function Frame:RegisterEvent(event)
  local state = state_of(self)
  event = text(event)
  if not (state.events and state.events[event]) then guard.tell("register", event) end
  listen(state, event)
end

function Frame:RegisterAllEvents()
  for _, event in pairs(guard.ask("register_all")) do listen(state_of(self), event) end
end

function Frame:UnregisterEvent(event)
  local events = state_of(self).events
  if events and events[event] then events[event] = false end
end

function Frame:UnregisterAllEvents()
  local events = state_of(self).events or {}
  for event in pairs(events) do events[event] = false end
end

function Frame:IsEventRegistered(event)
  local events = state_of(self).events
  return events and events[event] and 1 or nil
end

function ui.set_script(state, script, handler)
  if not state.scripts then state.scripts, state.owners = {}, {} end
  state.scripts[script] = handler
  state.owners[script] = state.addon ~= 0 and state.addon or guard.addon
  if script == "OnUpdate" and handler and not state.is_updated then
    state.is_updated, ui.updated = true, with(ui.updated, state)
    guard.ask("updates")
  end
end

function Frame:SetScript(script, handler)
  if handler ~= nil and type(handler) ~= "function" then
    error("SetScript takes a function or nil, not a " .. type(handler), 0)
  end
  ui.set_script(state_of(self), text(script), handler)
end

function Frame:GetScript(script)
  local state = state_of(self)
  if state.owners and state.owners[script] then return state.scripts[script] end
  for _, handlers in pairs(state.stock_scripts or {}) do
    if handlers[script] then return handlers[script] end
  end
  return nil
end

function Frame:HasScript(script)
  local is_click = script == "OnClick" or script == "OnDoubleClick"
  return (state_of(self).kind.is.button or not is_click) and 1 or nil
end

local function widgets_of(list)
  local widgets = {}
  for index = 1, list and #list or 0 do widgets[index] = list[index].widget end
  return unpack(widgets)
end

function Frame:GetChildren() return widgets_of(state_of(self).children) end
function Frame:GetRegions() return widgets_of(state_of(self).regions) end
function Frame:GetNumChildren() return #(state_of(self).children or "") end
function Frame:GetNumRegions() return #(state_of(self).regions or "") end

local function level_of(state)
  return state.level or state.parent and level_of(state.parent) + 1 or 0
end

local function strata_of(state)
  return state.strata or state.parent and strata_of(state.parent) or "MEDIUM"
end

function Frame:GetFrameLevel() return level_of(state_of(self)) end
function Frame:SetFrameLevel(level) state_of(self).level = ui.number(level) end
function Frame:GetFrameStrata() return strata_of(state_of(self)) end
function Frame:SetFrameStrata(strata) state_of(self).strata = strata end

ui.remembers(Frame, "SetID", "GetID", 0)
ui.remembers(Frame, "SetBackdrop", "GetBackdrop")
ui.remembers(Frame, "SetBackdropColor", "GetBackdropColor", 1, 1, 1, 1)
ui.remembers(Frame, "SetBackdropBorderColor", "GetBackdropBorderColor", 1, 1, 1, 1)
ui.remembers(Frame, "SetHitRectInsets", "GetHitRectInsets", 0, 0, 0, 0)
ui.remembers(Frame, "SetMinResize", "GetMinResize", 0, 0)
ui.remembers(Frame, "SetMaxResize", "GetMaxResize", 0, 0)
for name in gmatch("Movable Resizable Toplevel UserPlaced ClampedToScreen", "%S+") do
  ui.flag(Frame, "Set" .. name, "Is" .. name)
end
for name in gmatch("Mouse MouseWheel Keyboard", "%S+") do
  ui.flag(Frame, "Enable" .. name, "Is" .. name .. "Enabled")
end
ui.accepts(Frame, [[
  DisableDrawLayer EnableDrawLayer GetTitleRegion Lower Raise RegisterForDrag StartMoving
  StartSizing StopMovingOrSizing
]])

function EnumerateFrames(after)
  for index = (states[after] and states[after].id or 0) + 1, #all do
    if all[index].kind.is.frame then return all[index].widget end
  end
end

return ui
