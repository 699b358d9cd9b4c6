-- Sizes and anchors, and the rectangle that they give a widget.
--
-- A rectangle is in the screen's units. An addon gives and gets numbers in the widget's own scale.

local guard, ui = ...

local pairs, tostring, type = pairs, tostring, type
local gsub, upper = string.gsub, string.upper
local number, state_of = ui.number, ui.state_of
local Region, Frame = ui.kinds.region.own, ui.kinds.frame.own

local SCREEN = { left = 0, bottom = 0, width = 1024, height = 768 }
local MAX_LINKS = 150 -- in a chain of anchors
local LETTER_WIDTH = 0.5 -- of the font's height, as no font is read

-- How far along each axis a point lies.
local ACROSS = {
  TOPLEFT = 0, LEFT = 0, BOTTOMLEFT = 0, TOP = 0.5, CENTER = 0.5, BOTTOM = 0.5,
  TOPRIGHT = 1, RIGHT = 1, BOTTOMRIGHT = 1,
}
local UP = {
  BOTTOMLEFT = 0, BOTTOM = 0, BOTTOMRIGHT = 0, LEFT = 0.5, CENTER = 0.5, RIGHT = 0.5,
  TOPLEFT = 1, TOP = 1, TOPRIGHT = 1,
}
local NO_ANCHORS = {}

local function moved() ui.layout_version = ui.layout_version + 1 end

local function scale_of(state)
  local scale = 1
  while state do scale, state = scale * (state.scale or 1), state.parent end
  return scale
end

function ui.text_width(state)
  local letters = gsub(gsub(state.text or "", "|c%x%x%x%x%x%x%x%x", ""), "|r", "")
  return #letters * (state.font_height or 12) * LETTER_WIDTH
end

local function own_size(state)
  local width, height = state.width or 0, state.height or 0
  if state.kind.is.fontstring and state.text then
    if width == 0 then width = ui.text_width(state) end
    if height == 0 then height = state.font_height or 12 end
  end
  return width, height
end

-- Return where a widget starts on one axis, and its size, from the places of its three points.
local function span(places, size)
  local low, middle, high = places[0], places[0.5], places[1]
  if low and high then return low, high - low end
  if size == 0 and middle and (low or high) then
    size = 2 * (low and middle - low or high - middle)
  end
  return low or high and high - size or middle and middle - size / 2, size
end

-- Return a widget's rectangle. It has no `left` or `bottom` when nothing anchors it.
local function rectangle(state, links)
  if state.is_screen then return SCREEN end
  local found = state.rectangle
  if found and found.version == ui.layout_version then return found end
  local scale, width, height = scale_of(state), own_size(state)
  -- Stored first, so that anchors that go round in a circle come to an end.
  found = { version = ui.layout_version, width = width * scale, height = height * scale }
  state.rectangle = found
  if links > MAX_LINKS then return found end
  local xs, ys, anchors = {}, {}, state.anchors or NO_ANCHORS
  for index = 1, #anchors do
    local anchor = anchors[index]
    local other = anchor.to and rectangle(anchor.to, links + 1) or SCREEN
    -- An unanchored widget still lends its size to those that fill it.
    found.adrift = found.adrift or other.adrift or not other.left
    local left, bottom = other.left or 0, other.bottom or 0
    xs[ACROSS[anchor.point]] = left + other.width * ACROSS[anchor.at] + anchor.x * scale
    ys[UP[anchor.point]] = bottom + other.height * UP[anchor.at] + anchor.y * scale
  end
  if state.addon == 0 and not anchors[1] then
    -- A stock frame has no place in the outline, so it is in the middle of the screen.
    xs[0.5], ys[0.5] = SCREEN.width / 2, SCREEN.height / 2
  end
  found.left, found.width = span(xs, found.width)
  found.bottom, found.height = span(ys, found.height)
  return found
end

function ui.size(state)
  local anchors = state.anchors
  if not state.is_screen and not (anchors and anchors[2]) then return own_size(state) end
  local found, scale = rectangle(state, 0), scale_of(state)
  return found.width / scale, found.height / scale
end

function ui.anchor(state, point, to, at, x, y)
  state.anchors = state.anchors or {}
  local anchors, index = state.anchors, 1
  while anchors[index] and anchors[index].point ~= point do index = index + 1 end
  anchors[index] = { point = point, to = to, at = at, x = x, y = y }
  moved()
end

function ui.fill(state, other)
  state.anchors = nil
  ui.anchor(state, "TOPLEFT", other, "TOPLEFT", 0, 0)
  ui.anchor(state, "BOTTOMRIGHT", other, "BOTTOMRIGHT", 0, 0)
end

local function point_named(name)
  if ACROSS[name] then return name end
  return type(name) == "string" and ACROSS[upper(name)] and upper(name)
end
ui.point_named = point_named

function Region:SetPoint(point, to, at, x, y)
  local state = state_of(self)
  if number(to) then
    to, at, x, y = nil, nil, to, at
  elseif number(at) then
    at, x, y = nil, at, x
  end
  local other = state.parent
  if to then other = ui.find(type(to) == "string" and ui.full_name(to, state.parent) or to) end
  if to and not other then return guard.refuse("SetPoint: there is no region " .. tostring(to)) end
  point, at = point_named(point), point_named(at or point)
  if not (point and at) then return guard.refuse("SetPoint takes a point, such as TOPLEFT") end
  ui.anchor(state, point, other, at, number(x, 0), number(y, 0))
end

function Region:SetAllPoints(other)
  local state = state_of(self)
  ui.fill(state, ui.find(other) or state.parent)
end

function Region:ClearAllPoints()
  state_of(self).anchors = nil
  moved()
end

function Region:GetNumPoints() return #(state_of(self).anchors or NO_ANCHORS) end

function Region:GetPoint(index)
  local state = state_of(self)
  local anchor = (state.anchors or NO_ANCHORS)[index or 1]
  if state.addon == 0 and not state.anchors then
    return "CENTER", state.parent and state.parent.widget, "CENTER", 0, 0
  end
  if anchor then
    return anchor.point, anchor.to and anchor.to.widget, anchor.at, anchor.x, anchor.y
  end
end

function Region:SetWidth(width)
  local state = state_of(self)
  width = number(width, 0)
  if width == state.width then return end
  -- A texture whose width keeps changing is a bar.
  if state.resized_ms ~= guard.now_ms then state.resizes = (state.resizes or 0) + 1 end
  state.width, state.resized_ms = width, guard.now_ms
  if state.kind.is.texture then ui.changed(state) end
  moved()
end

function Region:SetHeight(height)
  state_of(self).height = number(height, 0)
  moved()
end

function Region:GetWidth() return (ui.size(state_of(self))) end

function Region:GetHeight()
  local _, height = ui.size(state_of(self))
  return height
end

local function place(widget, across, up)
  local state = state_of(widget)
  local found, scale = rectangle(state, 0), scale_of(state)
  if found.adrift or not found.left then return end
  return (found.left + found.width * across) / scale, (found.bottom + found.height * up) / scale
end

function Region:GetCenter() return place(self, 0.5, 0.5) end

for name, share in pairs({ GetLeft = 0, GetRight = 1 }) do
  Region[name] = function(self) return (place(self, share, 0)) end
end
for name, share in pairs({ GetBottom = 0, GetTop = 1 }) do
  Region[name] = function(self)
    local _, y = place(self, 0, share)
    return y
  end
end

function Frame:GetScale() return state_of(self).scale or 1 end
function Frame:GetEffectiveScale() return scale_of(state_of(self)) end

function Frame:SetScale(scale)
  scale = number(scale, 0)
  if scale > 0 then state_of(self).scale = scale end
  moved()
end

function GetScreenWidth() return SCREEN.width / scale_of(ui.find("UIParent")) end
function GetScreenHeight() return SCREEN.height / scale_of(ui.find("UIParent")) end
