-- Builds widgets from descriptions: an addon's XML, the stock outline, and templates of either.
--
-- `frame_xml.py` says what a description holds. Its `calls` are the methods that set it up.

local guard, ui = ...

local _G, error, ipairs, rawget, setfenv, tostring, type, unpack =
  _G, error, ipairs, rawget, setfenv, tostring, type, unpack
local gmatch, lower, match = string.gmatch, string.lower, string.match
local getmetatable, tonumber = getmetatable, tonumber
local kinds, state_of = ui.kinds, ui.state_of

local MAX_TEMPLATES_DEEP = 50
local NONE = {}

local templates = {} -- by name in lower case
local build

local function complain(description, message)
  guard.ask("note", description.file or guard.addon, description.line or 0, message)
end

local function compiled(script)
  if script.handler == nil then
    local chunk, message = guard.compile(script.source, guard.chunk_name(script.file, script.chunk))
    script.handler = chunk and setfenv(chunk, _G) or false
    if not chunk then
      local file, line, words = guard.locate(message, script.file, script.line)
      guard.ask("error", file, line, words, false)
    end
  end
  return script.handler or nil
end

-- Return a description's templates, the most basic first, and then itself.
local function lineage(description)
  local chain = { description }
  while chain[1].inherits do
    local name = chain[1].inherits
    local template = templates[lower(name)]
    if not template then
      if not ui.find(name) then complain(chain[1], "there is no template " .. name) end
      break
    end
    if #chain > MAX_TEMPLATES_DEEP then error("the template " .. name .. " inherits itself", 0) end
    for index = #chain, 1, -1 do chain[index + 1] = chain[index] end
    chain[1] = template
  end
  return chain
end

local function set_up(state, description)
  local font = description.inherits and ui.find(description.inherits)
  if font and font.kind.is.font then ui.use_font(state, font) end
  if description.width then state.width = description.width end
  if description.height then state.height = description.height end
  if description.texture then state.texture = description.texture end
  if description.layer then state.layer = description.layer end
  if description.hidden ~= nil then ui.show(state, not description.hidden) end
  if description.fills then ui.fill(state, state.parent) end
  if description.stock_scripts then
    state.stock_scripts = state.stock_scripts or {}
    state.stock_scripts[#state.stock_scripts + 1] = description.stock_scripts
  end
  if not description.calls then return end
  local methods = getmetatable(state.widget).__index
  for _, call in ipairs(description.calls) do
    if methods[call[1]] then methods[call[1]](state.widget, unpack(call, 2)) end
  end
end

-- Anchors wait until the whole frame is there, since one may name a later sibling.
local function place(state, description)
  for _, anchor in ipairs(description.anchors or NONE) do
    local other = anchor.to and ui.find(ui.full_name(anchor.to, state.parent)) or state.parent
    local point = ui.point_named(anchor.point)
    if point then
      ui.anchor(state, point, other, ui.point_named(anchor.at) or point, anchor.x, anchor.y)
    end
  end
end

local function add_child(state, description, pending)
  local child = build(description, state, pending)
  if not (child and description.role) then return end
  state[description.role] = child
  child.is_passive = description.role ~= "label" and description.role ~= "NormalTexture"
    and description.role ~= "scrolled"
end

local function finish(pending)
  for _, each in ipairs(pending) do
    local state = each.state
    for _, description in ipairs(each.chain) do place(state, description) end
    if state.kind.is.layeredregion and not state.anchors then ui.fill(state, state.parent) end
  end
end

-- `pending` lists the widgets of the frame being built whose anchors are still to be set.
function build(description, parent, pending)
  local kind = kinds[lower(description.kind)]
  if not kind then
    return complain(description, "there is no kind of widget " .. description.kind)
  end
  local chain = lineage(description)
  for _, each in ipairs(chain) do
    if each.parent and (each == description or not pending) then
      parent = ui.find(each.parent) or parent
    end
  end
  local state = ui.create(kind, description.name, parent)
  local own = (kind.is.frame or not pending) and {} or pending
  -- The outline has no places, so the stock frames stay where an addon puts them.
  if state.addon ~= 0 then own[#own + 1], state.loading = { state = state, chain = chain }, true end
  for _, each in ipairs(chain) do
    set_up(state, each)
    for _, child in ipairs(each) do
      if not child.is_frame then add_child(state, child, own) end
    end
  end
  for _, each in ipairs(chain) do
    if each.text and (kind.is.button or kind.is.fontstring or kind.is.editbox) then
      local words = rawget(_G, each.text)
      state.widget:SetText(type(words) == "string" and words or each.text)
    end
  end
  if own ~= pending then finish(own) end
  for _, each in ipairs(chain) do
    for _, child in ipairs(each) do
      if child.is_frame then add_child(state, child, own) end
    end
    for _, script in ipairs(each.scripts or NONE) do
      ui.set_script(state, script.name, compiled(script))
    end
  end
  if own ~= pending and own[2] and state.children then finish(own) end
  if state.addon == 0 then return state end
  ui.signal(state, "OnLoad")
  state.loading = nil
  if state.visible then ui.signal(state, "OnShow") end
  return state
end

-- Take one of an XML file's own elements: keep a template, or build a widget.
function ui.declare(description)
  if description.virtual and description.kind ~= "Font" then
    if description.name then templates[lower(description.name)] = description end
  else
    build(description)
  end
end

local function from_lua(kind, name, parent, template)
  if type(template) ~= "string" or template == "" then
    return ui.create(kinds[lower(kind)], name, parent)
  end
  local file, line = guard.where()
  return build({ kind = kind, name = name, inherits = template, file = file, line = line }, parent)
end

function CreateFrame(kind, name, parent, template)
  local known = type(kind) == "string" and kinds[lower(kind)]
  if not (known and known.is.frame) then
    guard.refuse("CreateFrame: there is no kind of frame " .. tostring(kind))
    kind = "Frame"
  end
  return from_lua(kind, name, ui.find(parent), template).widget
end

local Frame = kinds.frame.own

for _, kind in ipairs({ "Texture", "FontString" }) do
  Frame["Create" .. kind] = function(self, name, layer, template)
    local font = ui.find(template)
    local state = from_lua(kind, name, state_of(self), not font and template)
    ui.use_font(state, font)
    state.layer = layer
    return state.widget
  end
end

function Frame:CreateTitleRegion() return ui.create(kinds.region).widget end

local ROLES = { ButtonText = "label", NormalText = "label", BarTexture = "StatusBarTexture" }

local function outline_entry(tag, name, options)
  local entry = { kind = tag, name = name ~= "-" and (string.gsub(name, "^%$", "$parent")) or nil }
  if not kinds[lower(tag)] then
    entry.role = ROLES[tag] or tag
    entry.kind = entry.role == "label" and "FontString" or "Texture"
  end
  entry.is_frame = kinds[lower(entry.kind)].is.frame
  for key, value in gmatch(options, "(%w+)=?(%S*)") do
    if key == "size" then
      local width, height = match(value, "(.*)x(.*)")
      entry.width, entry.height = tonumber(width), tonumber(height)
    elseif key == "id" then
      entry.calls = { { "SetID", tonumber(value) } }
    elseif key == "file" then
      entry.texture = "Interface\\" .. value
    elseif key == "on" then
      -- Addons call the handler that they replace, so there must be one.
      entry.stock_scripts = {}
      for script in gmatch(value, "%w+") do entry.stock_scripts["On" .. script] = ui.nothing end
    else
      entry[key] = value == "" or value
    end
  end
  return entry
end

-- Build the stock frames from `stock/frames.txt`.
function ui.build_outline(outline)
  local open, roots = {}, {}
  for indent, tag, name, options in gmatch(outline, "\n( *)(%w+) (%S+)([^\r\n]*)") do
    local entry, above = outline_entry(tag, name, options), open[#indent - 1] or roots
    above[#above + 1], open[#indent] = entry, entry
  end
  for _, entry in ipairs(roots) do ui.declare(entry) end
end
