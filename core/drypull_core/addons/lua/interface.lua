-- The stock interface's globals. Most are only names; those that addons depend on are written here.

local guard, ui, names = ...

local _G, ipairs, pairs, rawget, select, tonumber, tostring, type =
  _G, ipairs, pairs, rawget, select, tonumber, tostring, type
local gmatch, gsub, lower, match, sub =
  string.gmatch, string.gsub, string.lower, string.match, string.sub
local concat = table.concat

local function getglobal(name) return rawget(_G, name) end

-- Make a function that only answers, and says so the first time that an addon calls it.
local function unmodelled(name, answer)
  local told = false
  return function()
    if not told then
      told = true
      guard.tell("unmodelled", name)
    end
    return answer()
  end
end

for answer, list in pairs(names.unmodelled) do
  local give = answer == "nothing" and ui.nothing or guard.compile("return " .. answer, "=drypull")
  for name in gmatch(list, "%S+") do _G[name] = unmodelled(name, give) end
end
for name in gmatch(names.functions, "%S+") do
  _G[name] = _G[name] or unmodelled(name, ui.nothing)
end
for name in gmatch(names.tables, "%S+") do _G[name] = {} end
for name, key in gmatch(names.entries, "(%S+)%.(%S+)") do _G[name][tonumber(key) or key] = {} end
for name, value in gmatch(names.numbers, "(%S+)=(%S+)") do _G[name] = tonumber(value) end
-- A string that is not written out stands for itself, with the slots that the real one has.
for name, slots in gmatch(names.strings, "([%w_]+)(%S*)") do
  _G[name] = sub(name, 1, 1) .. lower(gsub(sub(name, 2), "_", " ")) .. gsub(slots, "%%", " %%")
end
for name, words in pairs(names.written) do _G[name] = words end

local function color(red, green, blue) return { r = red, g = green, b = blue } end

local function code_of(each)
  return string.format("|cff%02x%02x%02x", each.r * 255, each.g * 255, each.b * 255)
end

for name, each in pairs({
  NORMAL = color(1, 0.82, 0), HIGHLIGHT = color(1, 1, 1), RED = color(1, 0.1, 0.1),
  GREEN = color(0.1, 1, 0.1), GRAY = color(0.5, 0.5, 0.5), LIGHTYELLOW = color(1, 1, 0.6),
}) do
  _G[name .. "_FONT_COLOR"], _G[name .. "_FONT_COLOR_CODE"] = each, code_of(each)
end
FONT_COLOR_CODE_CLOSE = "|r"
PASSIVE_SPELL_FONT_COLOR, DEFAULT_CHATFRAME_COLOR = color(0.77, 0.64, 0), color(0, 0, 0)
TOOLTIP_DEFAULT_COLOR, TOOLTIP_DEFAULT_BACKGROUND_COLOR = color(1, 1, 1), color(0.09, 0.09, 0.19)
RAID_CLASS_COLORS = {
  DRUID = color(1, 0.49, 0.04), HUNTER = color(0.67, 0.83, 0.45), MAGE = color(0.41, 0.8, 0.94),
  PALADIN = color(0.96, 0.55, 0.73), PRIEST = color(1, 1, 1), ROGUE = color(1, 0.96, 0.41),
  SHAMAN = color(0.96, 0.55, 0.73), WARLOCK = color(0.58, 0.51, 0.79),
  WARRIOR = color(0.78, 0.61, 0.43),
}
ManaBarColor = {
  [0] = color(0, 0, 1), color(1, 0, 0), color(1, 0.5, 0.25), color(1, 1, 0), color(0, 1, 1),
}
DebuffTypeColor = {
  none = color(0.8, 0, 0), Magic = color(0.2, 0.6, 1), Curse = color(0.6, 0, 1),
  Disease = color(0.6, 0.4, 0), Poison = color(0, 0.6, 0),
}
MirrorTimerColors = {
  EXHAUSTION = color(1, 0.9, 0), BREATH = color(0, 0.5, 1), DEATH = color(1, 0.7, 0),
  FEIGNDEATH = color(1, 0.7, 0),
}
for reaction = 1, 8 do
  UnitReactionColor[reaction] = color(reaction <= 4 and 1 or 0, reaction >= 4 and 1 or 0, 0)
  FACTION_BAR_COLORS[reaction] = UnitReactionColor[reaction]
end
for name in gmatch("impossible verydifficult difficult standard trivial header", "%S+") do
  QuestDifficultyColor[name] = color(1, 1, 0)
end
ITEM_QUALITY_COLORS = {
  [-1] = color(1, 1, 1), [0] = color(0.62, 0.62, 0.62), color(1, 1, 1), color(0.12, 1, 0),
  color(0, 0.44, 0.87), color(0.64, 0.21, 0.93), color(1, 0.5, 0), color(0.9, 0.8, 0.5),
}
for _, each in pairs(ITEM_QUALITY_COLORS) do each.hex = code_of(each) end

function GetItemQualityColor(quality)
  local each = ITEM_QUALITY_COLORS[quality] or ITEM_QUALITY_COLORS[1]
  return each.r, each.g, each.b, each.hex
end

function GetDifficultyColor() return QuestDifficultyColor.difficult end

for kind in gmatch(names.chat_kinds .. " REPLY", "%S+") do
  ChatTypeInfo[kind] = { r = 1, g = 1, b = 1, sticky = 0, id = 0 }
  ChatTypeGroup[kind] = { "CHAT_MSG_" .. kind }
end
for channel = 1, 10 do
  ChatTypeInfo["CHANNEL" .. channel] = { r = 1, g = 0.75, b = 0.75, sticky = 0 }
end
for menu in gmatch("SELF PET PARTY PLAYER RAID FRIEND RAID_TARGET_ICON", "%S+") do
  UnitPopupMenus[menu] = { "CANCEL" }
end
UnitPopupButtons.CANCEL = { text = CANCEL, dist = 0 }

STANDARD_TEXT_FONT = "Fonts\\FRIZQT__.TTF"
UNIT_NAME_FONT, DAMAGE_TEXT_FONT = STANDARD_TEXT_FONT, STANDARD_TEXT_FONT
NAMEPLATE_FONT = "GameFontWhite"
BOOKTYPE_SPELL, BOOKTYPE_PET, CURRENT_ACTIONBAR_PAGE = "spell", "pet", 1

ui.build_outline(names.outline)
for _, name in ipairs({ "UIParent", "WorldFrame" }) do ui.find(name).is_screen = true end
DEFAULT_CHAT_FRAME, SELECTED_CHAT_FRAME, SELECTED_DOCK_FRAME = ChatFrame1, ChatFrame1, ChatFrame1
ChatFrame1.editBox, ChatFrame1.isDocked, DOCKED_CHAT_FRAMES[1] = ChatFrameEditBox, 1, ChatFrame1
ChatFrameEditBox.chatFrame, ChatFrameEditBox.chatType = ChatFrame1, "SAY"
for window = 1, NUM_CHAT_WINDOWS do
  local frame = _G["ChatFrame" .. window]
  frame.messageTypeList, frame.channelList, frame.zoneChannelList = {}, {}, {}
end
ChatFrame1:Show()
CharacterFrame.numTabs, FriendsFrame.numTabs, SpellBookFrame.bookType = 5, 4, "spell"
BuffFrameUpdateTime, BuffFrameFlashTime, BuffFrameFlashState, BUFF_ALPHA_VALUE = 0, 0, 1, 1

function print(...)
  local words = {}
  for index = 1, select("#", ...) do words[index] = tostring((select(index, ...))) end
  ui.chat(concat(words, " "))
end

function message(words) ui.chat(tostring(words)) end
function GetTime() return guard.now_ms / 1000 end
function TEXT(words) return words end
function GetText(name) return getglobal(name) end
function GetBindingText(key) return key or "" end
function ShowUIPanel(frame) if frame then frame:Show() end end
function HideUIPanel(frame) if frame then frame:Hide() end end
function GetUnitName(unit) return UnitName(unit) end
function SetPortraitTexture() end
function FauxScrollFrame_GetOffset(frame) return frame.offset or 0 end
function FauxScrollFrame_SetOffset(frame, offset) frame.offset = offset end
function PanelTemplates_GetSelectedTab(frame) return frame.selectedTab end
function PanelTemplates_SetTab(frame, tab) frame.selectedTab = tab end
function PanelTemplates_SetNumTabs(frame, count) frame.numTabs = count end

function SetTextStatusBarText(bar, label) bar.TextString = label end

function ChatFrame_TimeBreakDown(seconds)
  local floor = math.floor
  return floor(seconds / 86400), floor(seconds / 3600) % 24, floor(seconds / 60) % 60, seconds % 60
end

function SecondsToTime(seconds)
  local minutes = seconds >= 60 and string.format("%d Mins ", seconds / 60) or ""
  return minutes .. string.format("%d Secs ", seconds % 60)
end

function SecondsToTimeAbbrev(seconds)
  if seconds > 60 then return string.format("%d m", math.ceil(seconds / 60)) end
  return string.format("%d s", seconds)
end

-- A fade ends at once.
function UIFrameFade(frame, fade)
  frame:Show()
  frame:SetAlpha(fade.endAlpha or fade.mode == "OUT" and 0 or 1)
  if fade.finishedFunc then fade.finishedFunc(fade.finishedArg1, fade.finishedArg2) end
end
function UIFrameFadeIn(frame, _, _, alpha) UIFrameFade(frame, { endAlpha = alpha }) end
function UIFrameFadeOut(frame, _, _, alpha) UIFrameFade(frame, { endAlpha = alpha or 0 }) end

function CooldownFrame_SetTimer(frame, start, duration, enabled)
  frame.start, frame.duration = start, duration
  ui.show(ui.state_of(frame), start > 0 and duration > 0 and enabled > 0)
end

for _, field in ipairs({ "ID", "Name", "Value" }) do
  _G["UIDropDownMenu_SetSelected" .. field] = function(frame, value)
    frame["selected" .. field] = value
  end
  _G["UIDropDownMenu_GetSelected" .. field] = function(frame) return frame["selected" .. field] end
end

local SLOTS = {}
for slot in gmatch([[
  Ammo Head Neck Shoulder Shirt Chest Waist Legs Feet Wrist Hands Finger0 Finger1 Trinket0 Trinket1
  Back MainHand SecondaryHand Ranged Tabard Bag0 Bag1 Bag2 Bag3
]], "%S+") do
  SLOTS[#SLOTS + 1] = lower(slot) .. "slot"
end

function GetInventorySlotInfo(name)
  for index, slot in ipairs(SLOTS) do
    if slot == lower(name) then return index - 1, "Interface\\Paperdoll\\UI-PaperDoll-Slot-Bag" end
  end
  guard.refuse("GetInventorySlotInfo: there is no slot " .. name)
end

-- Return the function that an addon has registered for a slash command, and the words after it.
function ui.slash_command(line)
  local typed, rest = match(line, "^(%S+)%s*(.*)")
  for key, handler in pairs(SlashCmdList) do
    local index = 1
    while type(key) == "string" and type(getglobal("SLASH_" .. key .. index)) == "string" do
      if lower(getglobal("SLASH_" .. key .. index)) == lower(typed) then return handler, rest end
      index = index + 1
    end
  end
end
