-- Cast bars and debuff timers, in the 1.12 client's Lua 5.0.
--
--     drypull play casts --addon examples/SpellBars

local debuffBars = {}
local on = {}

local function start(bar, spellId, ms, drains)
  bar.seconds, bar.endsAt, bar.delay, bar.drains = ms / 1000, GetTime() + ms / 1000, 0, drains
  bar:SetMinMaxValues(0, bar.seconds)
  getglobal(bar:GetName() .. "Name"):SetText((SpellInfo(spellId)))
  bar:Show()
  SpellBars_Draw(bar)
end

function SpellBars_Draw(bar)
  local left = bar.endsAt - GetTime()
  if left < 0.001 then return bar:Hide() end
  bar:SetValue(bar.drains and left or bar.seconds - left)
  local words = format("%." .. SpellBarsSettings.decimals .. "f", left)
  if bar.delay > 0 then words = format("|cffff8080+%.1f|r %s", bar.delay, words) end
  getglobal(bar:GetName() .. "Time"):SetText(words)
end

local function freeDebuffBar()
  for _, bar in debuffBars do
    if not bar:IsShown() then return bar end
  end
  local number = getn(debuffBars) + 1
  local bar = CreateFrame("StatusBar", "SpellBarsDebuff" .. number, UIParent, "SpellBarsTemplate")
  bar:SetPoint("TOP", SpellBarsPlayer, "BOTTOM", 0, 14 - 16 * number)
  tinsert(debuffBars, bar)
  return bar
end

function on.VARIABLES_LOADED()
  SpellBarsSettings = SpellBarsSettings or { decimals = 1 }
end

function on.UNIT_CASTEVENT()
  local casterGuid, word, spellId, durationMs = arg1, arg3, arg4, arg5
  for unit, bar in { player = SpellBarsPlayer, target = SpellBarsTarget } do
    if UnitIsUnit(casterGuid, unit) then
      if word == "START" or word == "CHANNEL" then
        start(bar, spellId, durationMs, word == "CHANNEL")
      elseif word == "FAIL" then
        bar:Hide()
      end
    end
  end
end

function on.PLAYER_TARGET_CHANGED() SpellBarsTarget:Hide() end

function on.SPELL_DELAYED_SELF()
  local bar, delayMs = SpellBarsPlayer, arg2
  if not bar:IsShown() then return end
  bar.endsAt, bar.delay = bar.endsAt + delayMs / 1000, bar.delay + delayMs / 1000
  SpellBars_Draw(bar)
end

function on.SPELL_CHANNEL_UPDATE()
  local remainingMs = arg3
  SpellBarsPlayer.endsAt = GetTime() + remainingMs / 1000
end

function on.AURA_CAST_ON_OTHER()
  local spellId, casterGuid, durationMs = arg1, arg2, arg8
  if UnitIsUnit(casterGuid, "player") then start(freeDebuffBar(), spellId, durationMs, true) end
end

function SpellBars_OnLoad()
  for name in on do this:RegisterEvent(name) end
end

function SpellBars_OnEvent() on[event]() end

SLASH_SPELLBARS1 = "/spellbars"

function SlashCmdList.SPELLBARS(words)
  SpellBarsSettings.decimals = tonumber(words) or 1
  DEFAULT_CHAT_FRAME:AddMessage("Times have " .. SpellBarsSettings.decimals .. " decimals")
end
