-- The stock frames that follow the game: unit frames, nameplates and the player's cast bar.
-- Addons hang their own widgets on these, and read their fields.

local guard, ui = ...

local _G, ipairs, pairs, rawget, type = _G, ipairs, pairs, rawget, type
local CreateFrame, GetTime, WorldFrame = CreateFrame, GetTime, WorldFrame

local OTHERS_ALPHA = 0.5 -- of nameplates, while another is the target's

for name, unit in pairs({
  PlayerFrame = "player", TargetFrame = "target", TargetofTargetFrame = "targettarget",
  PetFrame = "pet", PartyMemberFrame1 = "party1", PartyMemberFrame2 = "party2",
  PartyMemberFrame3 = "party3", PartyMemberFrame4 = "party4",
}) do
  local frame, stem = _G[name], string.gsub(name, "Frame$", "")
  frame.unit, frame.name = unit, _G[name .. "Name"] or _G[stem .. "Name"]
  frame.portrait = _G[name .. "Portrait"] or _G[stem .. "Portrait"]
  frame.healthbar = _G[name .. "HealthBar"] or _G[stem .. "HealthBar"]
  frame.manabar = _G[name .. "ManaBar"] or _G[stem .. "ManaBar"]
  for _, each in ipairs({ frame.healthbar, frame.manabar }) do
    each.unit, each.TextString = unit, _G[each:GetName() .. "Text"]
  end
  ui.show(ui.state_of(frame), unit == "player")
end

local target_frame, plates = ui.find("TargetFrame"), {}

-- The regions come in the client's order, which is how addons tell them apart.
local function new_plate()
  local frame = CreateFrame("Button", nil, WorldFrame)
  frame:SetWidth(110)
  frame:SetHeight(14)
  frame:SetPoint("CENTER")
  local function texture(path, shown)
    local region = frame:CreateTexture()
    region:SetTexture(path)
    ui.show(ui.state_of(region), shown)
  end
  texture("Interface\\Tooltips\\Nameplate-Border", true)
  texture("Interface\\Tooltips\\Nameplate-Glow", false)
  local plate = { name = frame:CreateFontString(), level = frame:CreateFontString() }
  texture("Interface\\TargetingFrame\\UI-TargetingFrame-Skull", false)
  texture("Interface\\TargetingFrame\\UI-RaidTargetingIcons", false)
  plate.state, plate.bar = ui.state_of(frame), CreateFrame("StatusBar", nil, frame)
  plate.bar:SetAllPoints()
  plates[#plates + 1] = plate
  return plate
end

local function free_plate()
  for _, plate in ipairs(plates) do
    if not plate.in_use then return plate end
  end
  return new_plate()
end

local function fill_plate(plate, unit, has_target)
  local state, bar = plate.state, ui.state_of(plate.bar)
  state.guid, state.unit_name = unit.guid, unit.name
  state.alpha = has_target and not unit.is_target and OTHERS_ALPHA or 1
  ui.set_text(ui.state_of(plate.name), unit.name)
  ui.set_text(ui.state_of(plate.level), unit.level)
  ui.set_color(bar, unit.red, unit.green, unit.blue)
  bar.least, bar.most = 0, unit.max_health
  ui.kinds.statusbar.own.SetValue(plate.bar, unit.health)
  ui.show(state, true)
end

-- Bring the frames up to date with who is there. A plate is used again once its unit has gone.
function ui.follow_units()
  local has_target, units = guard.ask("units")
  local present, plate_of = {}, {}
  ui.show(target_frame, has_target)
  for _, unit in ipairs(units) do present[unit.guid] = true end
  for _, plate in ipairs(plates) do
    plate.in_use = plate.in_use and present[plate.state.guid]
    if plate.in_use then plate_of[plate.state.guid] = plate else ui.show(plate.state, false) end
  end
  for _, unit in ipairs(units) do
    local plate = plate_of[unit.guid] or free_plate()
    plate.in_use = true
    fill_plate(plate, unit, has_target)
  end
end

local bar, caption = CastingBarFrame, CastingBarText
local on = {}

local function begin(from, to, value, words)
  bar:SetMinMaxValues(from, to)
  bar:SetValue(value)
  bar:SetAlpha(1)
  ui.state_of(caption).text = words
  bar:Show()
end

function on.SPELLCAST_START(name, length_ms)
  bar.casting, bar.channeling = 1, nil
  bar.startTime, bar.maxValue = GetTime(), GetTime() + length_ms / 1000
  begin(bar.startTime, bar.maxValue, bar.startTime, name)
end

function on.SPELLCAST_CHANNEL_START(length_ms, name)
  bar.casting, bar.channeling, bar.duration = nil, 1, length_ms / 1000
  bar.startTime, bar.endTime = GetTime(), GetTime() + bar.duration
  begin(bar.startTime, bar.endTime, bar.endTime, name)
end

function on.SPELLCAST_DELAYED(delay_ms)
  if not bar.casting then return end
  bar.startTime, bar.maxValue = bar.startTime + delay_ms / 1000, bar.maxValue + delay_ms / 1000
  bar:SetMinMaxValues(bar.startTime, bar.maxValue)
end

function on.SPELLCAST_CHANNEL_UPDATE(left_ms)
  if not bar.channeling then return end
  bar.endTime = GetTime() + left_ms / 1000
  bar.startTime = bar.endTime - bar.duration
  bar:SetMinMaxValues(bar.startTime, bar.endTime)
end

function on.SPELLCAST_CHANNEL_STOP()
  bar.casting, bar.channeling = nil, nil
  bar:Hide()
end

function on.SPELLCAST_STOP()
  if not bar.channeling then on.SPELLCAST_CHANNEL_STOP() end
end
on.SPELLCAST_INTERRUPTED = on.SPELLCAST_STOP

-- Globals, because addons replace these two to change the bar.
function CastingBarFrame_OnEvent()
  local handler = on[rawget(_G, "event")]
  if handler then handler(rawget(_G, "arg1"), rawget(_G, "arg2")) end
end

function CastingBarFrame_OnUpdate()
  if bar.casting then bar:SetValue(GetTime()) end
  if bar.channeling then bar:SetValue(bar.startTime + bar.endTime - GetTime()) end
end

bar.holdTime = 0
for name in pairs(on) do bar:RegisterEvent(name) end
for _, script in ipairs({ "OnEvent", "OnUpdate" }) do
  bar:SetScript(script, function()
    local handler = rawget(_G, "CastingBarFrame_" .. script)
    if type(handler) == "function" then guard.run_as_author(handler) end
  end)
end
