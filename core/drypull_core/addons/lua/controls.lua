-- The kinds of widget, and what each remembers besides its place.

local guard, ui = ...

local pairs, tonumber, type = pairs, tonumber, type
local find, gmatch, sub = string.find, string.gmatch, string.sub
local accepts, flag, remembers = ui.accepts, ui.flag, ui.remembers
local kinds, number, state_of = ui.kinds, ui.number, ui.state_of

local CHAT_LINE_INSTRUCTIONS = 10000 -- so that a loop cannot flood the log
local MAX_TEXT_BYTES = 100000

local function set_color(state, red, green, blue, alpha)
  state.red, state.green, state.blue = number(red, 1), number(green, 1), number(blue, 1)
  state.opacity = number(alpha, 1)
end
ui.set_color = set_color

local function color_of(state)
  return state.red or 1, state.green or 1, state.blue or 1, state.opacity or 1
end

function ui.set_text(state, value)
  local is_text = type(value) == "string" or type(value) == "number"
  value = is_text and value ~= "" and sub(value, 1, MAX_TEXT_BYTES) or nil
  if value == state.text then return end
  state.text, ui.layout_version = value, ui.layout_version + 1
  ui.changed(state)
end

-- Return a widget's part, such as a button's label, which is made when it is first needed.
local function part(state, role, kind)
  if not state[role] then
    state[role] = ui.create(kinds[kind], nil, state)
    state[role].addon = state.addon
    ui.fill(state[role], state)
    state[role].is_passive = role ~= "label" and role ~= "NormalTexture"
  end
  return state[role]
end

local function has_texture(methods, role)
  methods["Get" .. role] = function(self)
    local texture = state_of(self)[role]
    return texture and texture.widget
  end
  methods["Set" .. role] = function(self, texture, ...)
    local state = state_of(self)
    if ui.states[texture] then
      state[role] = ui.states[texture]
    elseif texture or state[role] then
      kinds.texture.own.SetTexture(part(state, role, "texture").widget, texture, ...)
    end
  end
end

local function has_font(methods)
  function methods:SetFont(path, height, flags)
    local state = state_of(self)
    state.font_path, state.font_height, state.font_flags = path, number(height), flags or nil
    return 1
  end
  function methods:GetFont()
    local state = state_of(self)
    return state.font_path or "Fonts\\FRIZQT__.TTF", state.font_height or 12, state.font_flags or ""
  end
  function methods:SetFontObject(font) ui.use_font(state_of(self), ui.find(font)) end
  function methods:GetFontObject()
    local font = state_of(self).font
    return font and font.widget
  end
  function methods:SetTextColor(...) set_color(state_of(self), ...) end
  function methods:GetTextColor() return color_of(state_of(self)) end
  remembers(methods, "SetJustifyH", "GetJustifyH", "CENTER")
  remembers(methods, "SetJustifyV", "GetJustifyV", "MIDDLE")
  remembers(methods, "SetShadowColor", "GetShadowColor", 0, 0, 0, 1)
  remembers(methods, "SetShadowOffset", "GetShadowOffset", 0, 0)
  remembers(methods, "SetSpacing", "GetSpacing", 0)
end

function ui.use_font(state, font)
  if not font then return end
  state.font, state.font_path, state.font_height = font, font.font_path, font.font_height
  if font.red then set_color(state, color_of(font)) end
end

local Font = ui.kind("Font", "UIObject")
has_font(Font)
Font.CopyFontObject = Font.SetFontObject

function CreateFont(name) return ui.create(kinds.font, name).widget end

local Layered = ui.kind("LayeredRegion", "Region")
function Layered:SetDrawLayer(layer) state_of(self).layer = layer end
function Layered:GetDrawLayer() return state_of(self).layer or "ARTWORK" end
function Layered:SetVertexColor(...) set_color(state_of(self), ...) end
function Layered:GetVertexColor() return color_of(state_of(self)) end

local Texture = ui.kind("Texture", "LayeredRegion")
remembers(Texture, "SetBlendMode", "GetBlendMode", "BLEND")
flag(Texture, "SetDesaturated", "IsDesaturated")
flag(Texture, "SetTexCoordModifiesRect", "GetTexCoordModifiesRect")
accepts(Texture, "SetGradient SetGradientAlpha SetTexCoord")
function Texture:GetTexCoord() return 0, 0, 0, 1, 1, 0, 1, 1 end
function Texture:GetTexture() return state_of(self).texture end

function Texture:SetTexture(path, ...)
  local state = state_of(self)
  if tonumber(path) then
    set_color(state, path, ...)
    path = "Solid Texture"
  end
  state.texture = type(path) == "string" and path ~= "" and path or nil
  return 1
end

local FontString = ui.kind("FontString", "LayeredRegion")
has_font(FontString)
flag(FontString, "SetNonSpaceWrap", "CanNonSpaceWrap")
accepts(FontString, "SetAlphaGradient")
function FontString:SetText(value) ui.set_text(state_of(self), value) end
function FontString:GetText() return state_of(self).text end
function FontString:GetStringWidth() return ui.text_width(state_of(self)) end
function FontString:SetTextHeight(height) state_of(self).font_height = number(height) end

local function has_range(methods)
  local function settle(state, value)
    local least, most = state.least or 0, state.most or 0
    value = value > most and most or value
    value = value < least and least or value
    if value == state.value then return end
    state.value = value
    ui.changed(state)
    ui.signal(state, "OnValueChanged", value)
  end
  function methods:SetMinMaxValues(least, most)
    local state = state_of(self)
    state.least, state.most = number(least, 0), number(most, 0)
    if state.value then settle(state, state.value) end
  end
  function methods:GetMinMaxValues()
    local state = state_of(self)
    return state.least or 0, state.most or 0
  end
  function methods:SetValue(value)
    if not tonumber(value) then return guard.refuse("SetValue takes a number") end
    settle(state_of(self), number(value, 0))
  end
  function methods:GetValue() return state_of(self).value or 0 end
  remembers(methods, "SetOrientation", "GetOrientation", "HORIZONTAL")
end

local StatusBar = ui.kind("StatusBar", "Frame")
has_range(StatusBar)
has_texture(StatusBar, "StatusBarTexture")
function StatusBar:SetStatusBarColor(...) set_color(state_of(self), ...) end
function StatusBar:GetStatusBarColor() return color_of(state_of(self)) end

local Slider = ui.kind("Slider", "Frame")
has_range(Slider)
has_texture(Slider, "ThumbTexture")
remembers(Slider, "SetValueStep", "GetValueStep", 0)

local Button = ui.kind("Button", "Frame")
for role in gmatch("Normal Pushed Highlight Disabled", "%S+") do
  has_texture(Button, role .. "Texture")
end
for role in gmatch("Text Highlight Disabled", "%S+") do
  remembers(Button, "Set" .. role .. "FontObject", "Get" .. role .. "FontObject")
end
for role in gmatch("Highlight Disabled", "%S+") do
  remembers(Button, "Set" .. role .. "TextColor", "Get" .. role .. "TextColor", 1, 1, 1, 1)
end
for name, method in pairs({
  SetText = FontString.SetText, SetFont = FontString.SetFont, GetFont = FontString.GetFont,
  SetTextColor = FontString.SetTextColor, GetTextColor = FontString.GetTextColor,
  GetTextWidth = FontString.GetStringWidth,
}) do
  Button[name] = function(self, ...)
    return method(part(state_of(self), "label", "fontstring").widget, ...)
  end
end
remembers(Button, "SetButtonState", "GetButtonState", "NORMAL")
remembers(Button, "SetPushedTextOffset", "GetPushedTextOffset", 0, 0)
accepts(Button, "LockHighlight RegisterForClicks UnlockHighlight")
accepts(Button, "GetTextHeight", 12)
function Button:GetText() return (state_of(self).label or {}).text end
function Button:GetFontString() return (state_of(self).label or {}).widget end
function Button:SetFontString(label) state_of(self).label = ui.states[label] end
function Button:Enable() state_of(self).disabled = nil end
function Button:Disable() state_of(self).disabled = true end
function Button:IsEnabled() return state_of(self).disabled and 0 or 1 end

function Button:Click(mouse_button)
  local state = state_of(self)
  if state.disabled then return end
  if state.kind.is.checkbutton then state.GetChecked = not state.GetChecked and 1 or nil end
  ui.signal(state, "OnClick", mouse_button or "LeftButton")
end

local CheckButton = ui.kind("CheckButton", "Button")
flag(CheckButton, "SetChecked", "GetChecked")
has_texture(CheckButton, "CheckedTexture")
has_texture(CheckButton, "DisabledCheckedTexture")

accepts(ui.kind("LootButton", "Button"), "SetSlot")

local EditBox = ui.kind("EditBox", "Frame")
has_font(EditBox)

-- An edit box is born with its text, highlight and cursor, so its own art starts at region 6.
function kinds.editbox.furnish(state)
  for index = 1, 5 do
    ui.create(index == 1 and kinds.fontstring or kinds.texture, nil, state).is_passive = true
  end
end

for name in gmatch("AutoFocus MultiLine Numeric Password", "%S+") do
  flag(EditBox, "Set" .. name, "Is" .. name)
end
for name in gmatch("MaxLetters MaxBytes HistoryLines BlinkSpeed", "%S+") do
  remembers(EditBox, "Set" .. name, "Get" .. name, 0)
end
flag(EditBox, "SetAltArrowKeyMode", "GetAltArrowKeyMode")
remembers(EditBox, "SetTextInsets", "GetTextInsets", 0, 0, 0, 0)
accepts(EditBox, "AddHistoryLine ClearFocus HighlightText SetFocus ToggleInputLanguage")
accepts(EditBox, "GetInputLanguage", "ROMAN")
EditBox.SetText, EditBox.SetNumber = FontString.SetText, FontString.SetText
function EditBox:GetText() return state_of(self).text or "" end
function EditBox:GetNumber() return number(state_of(self).text, 0) end
function EditBox:GetNumLetters() return #(state_of(self).text or "") end
function EditBox:Insert(more) ui.set_text(state_of(self), (state_of(self).text or "") .. more) end

function ui.chat(message)
  guard.charge(CHAT_LINE_INSTRUCTIONS)
  guard.ask("chat", guard.addon ~= 0 and guard.addon or guard.where() or 0, guard.text(message))
end

for name in gmatch("MessageFrame ScrollingMessageFrame", "%S+") do
  local Messages = ui.kind(name, "Frame")
  has_font(Messages)
  flag(Messages, "SetFading", "GetFading")
  for each in gmatch("FadeDuration TimeVisible MaxLines InsertMode", "%S+") do
    remembers(Messages, "Set" .. each, "Get" .. each, 0)
  end
  accepts(Messages, "PageDown PageUp ScrollDown ScrollToBottom ScrollToTop ScrollUp")
  accepts(Messages, "UpdateColorByID")
  accepts(Messages, "GetCurrentLine GetCurrentScroll GetNumLinesDisplayed GetNumMessages", 0)
  accepts(Messages, "AtBottom AtTop", 1)
  function Messages:Clear() ui.set_text(state_of(self), nil) end
  -- A chat window writes to the log. Any other frame shows its latest message.
  function Messages:AddMessage(message)
    local state = ui.states[self]
    if state and not find(state.name or "", "^ChatFrame%d$") then
      return ui.set_text(state, message)
    end
    if message ~= nil then ui.chat(message) end
  end
end

local Html = ui.kind("SimpleHTML", "Frame")
has_font(Html)
Html.SetText = FontString.SetText
remembers(Html, "SetHyperlinkFormat", "GetHyperlinkFormat")

local ScrollFrame = ui.kind("ScrollFrame", "Frame")
remembers(ScrollFrame, "SetVerticalScroll", "GetVerticalScroll", 0)
remembers(ScrollFrame, "SetHorizontalScroll", "GetHorizontalScroll", 0)
accepts(ScrollFrame, "GetHorizontalScrollRange GetVerticalScrollRange", 0)
accepts(ScrollFrame, "UpdateScrollChildRect")
function ScrollFrame:GetScrollChild() return (state_of(self).scrolled or {}).widget end

function ScrollFrame:SetScrollChild(child)
  state_of(self).scrolled = ui.states[child]
  if ui.states[child] then kinds.region.own.SetParent(child, self) end
end

local Tooltip = ui.kind("GameTooltip", "Frame")
remembers(Tooltip, "SetMinimumWidth", "GetMinimumWidth", 0)
accepts(Tooltip, [[
  AddFontStrings AppendText FadeOut SetAction SetAuctionItem SetAuctionSellItem SetBagItem
  SetBuybackItem SetCraftItem SetCraftSpell SetHyperlink SetInboxItem SetInventoryItem SetLootItem
  SetLootRollItem SetMerchantCompareItem SetMerchantItem SetPadding SetPetAction SetQuestItem
  SetQuestLogItem SetQuestLogRewardSpell SetQuestRewardSpell SetSendMailItem SetShapeshift SetTalent
  SetTrackingSpell SetTradePlayerItem SetTradeSkillItem SetTradeTargetItem SetTrainerService
  SetAuctionCompareItem
]])

local function tooltip_side(state, side, line)
  return ui.find((state.name or "") .. "Text" .. side .. line)
end

local function write_side(state, side, line, words)
  local label = tooltip_side(state, side, line)
  if label then
    ui.set_text(label, words)
    ui.show(label, label.text ~= nil)
  end
end

function Tooltip:NumLines() return state_of(self).lines or 0 end
function Tooltip:IsOwned(owner) return state_of(self).tooltip_owner == owner and 1 or nil end
function Tooltip:GetAnchorType() return state_of(self).tooltip_anchor or "ANCHOR_NONE" end
function Tooltip:AddLine(words) Tooltip.AddDoubleLine(self, words) end

function Tooltip:AddDoubleLine(left, right)
  local state = state_of(self)
  state.lines = (state.lines or 0) + 1
  write_side(state, "Left", state.lines, left)
  write_side(state, "Right", state.lines, right)
end

function Tooltip:ClearLines()
  local state = state_of(self)
  for line = 1, state.lines or 0 do
    write_side(state, "Left", line)
    write_side(state, "Right", line)
  end
  state.lines = 0
end

function Tooltip:SetOwner(owner, anchor)
  local state = state_of(self)
  state.tooltip_owner, state.tooltip_anchor = owner, anchor
  Tooltip.ClearLines(self)
end

function Tooltip:SetText(words)
  Tooltip.ClearLines(self)
  if words then Tooltip.AddLine(self, words) end
end

-- Addons learn an aura's or a spell's name, or a cast's time, from a hidden tooltip.
for name in gmatch("SetPlayerBuff SetSpell SetUnit SetUnitBuff SetUnitDebuff", "%S+") do
  Tooltip[name] = function(self, first, second)
    local lines = guard.ask("tooltip", name, guard.text(first or ""), guard.text(second or ""))
    Tooltip.ClearLines(self)
    for index = 1, #lines do Tooltip.AddDoubleLine(self, lines[index][1], lines[index][2]) end
  end
end

local Model = ui.kind("Model", "Frame")
remembers(Model, "SetModel", "GetModel")
remembers(Model, "SetModelScale", "GetModelScale", 1)
remembers(Model, "SetFacing", "GetFacing", 0)
remembers(Model, "SetPosition", "GetPosition", 0, 0, 0)
accepts(Model, [[
  AdvanceTime ClearFog ClearModel ReplaceIconTexture SetCamera SetFogColor SetFogFar SetFogNear
  SetLight SetSequence SetSequenceTime
]])
accepts(ui.kind("PlayerModel", "Model"), "RefreshUnit SetRotation SetUnit")
accepts(ui.kind("DressUpModel", "PlayerModel"), "Dress TryOn Undress")
accepts(ui.kind("TabardModel", "PlayerModel"), "CanSaveTabardNow InitializeTabardColors Save")

local Minimap = ui.kind("Minimap", "Frame")
remembers(Minimap, "SetZoom", "GetZoom", 0)
accepts(Minimap, "PingLocation SetArrowModel SetBlipTexture SetIconTexture SetMaskTexture")
accepts(Minimap, "SetPlayerModel")
accepts(Minimap, "GetZoomLevels", 6)
function Minimap:GetPingPosition() return 0, 0 end

local ColorSelect = ui.kind("ColorSelect", "Frame")
remembers(ColorSelect, "SetColorRGB", "GetColorRGB", 1, 1, 1)
remembers(ColorSelect, "SetColorHSV", "GetColorHSV", 0, 0, 1)

for name in gmatch("MovieFrame TaxiRouteFrame WorldFrame", "%S+") do
  ui.kind(name, "Frame")
  kinds[string.lower(name)].name = "Frame"
end
