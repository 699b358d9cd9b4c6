-- A cast bar, a debuff tracker and a swing timer, written to the chat.
--
--     drypull play casts --addon examples/castwatch.lua

local AUTO_REPEAT = 2
local BAR_CELLS = 10
local SWING_SECONDS = 2
local DEBUFF_SECONDS = { [172] = 12, [853] = 3 } -- Corruption, Hammer of Justice

-- A global, so that another addon or a test can look at it.
CastWatch = { bar = nil, debuffs = {}, swingAt = nil }

local function say(pattern, ...)
  DEFAULT_CHAT_FRAME:AddMessage(string.format(pattern, unpack(arg)))
end

local function drawBar(words)
  local bar = CastWatch.bar
  local left = math.max(bar.endsAt - GetTime(), 0)
  local share = bar.drains and left / bar.seconds or 1 - left / bar.seconds
  local cells = math.floor(share * BAR_CELLS + 0.5)
  local picture = string.rep("=", cells) .. string.rep(".", BAR_CELLS - cells)
  say("|cffffd100%s|r [%s] %.1fs %s", SpellInfo(bar.spellId) or "?", picture, left, words)
end

local function startBar(spellId, ms, drains)
  CastWatch.bar = { spellId = spellId, seconds = ms / 1000, endsAt = GetTime() + ms / 1000 }
  CastWatch.bar.drains = drains
  drawBar(drains and "channelling" or "casting")
end

local function endBar(words)
  if CastWatch.bar then drawBar(words) end
  CastWatch.bar = nil
end

local on = {}

function on.SPELL_START_SELF()
  local itemId, spellId, casterGuid, spellType = arg1, arg2, arg3, arg8
  local castTime = (arg6 and arg6 > 0) and arg6 or arg7
  if itemId > 0 then say("%s uses item %d", UnitName(casterGuid), itemId) end
  if spellType == AUTO_REPEAT or castTime == 0 then return end
  -- Type 1 is any spell with a channel, so only arg6 says whether a cast comes first.
  startBar(spellId, castTime, not (arg6 and arg6 > 0))
  if CastWatch.swingAt then say("swing timer reset to %.1fs", SWING_SECONDS) end
  CastWatch.swingAt = CastWatch.swingAt and GetTime() + SWING_SECONDS
end

local function trackDebuff(spellId, casterGuid, targetGuid, numHit, numMissed)
  local seconds = DEBUFF_SECONDS[spellId]
  if seconds and numHit > 0 and numMissed == 0 then
    local name = string.format("%s on %s", SpellInfo(spellId), UnitName(targetGuid) or "someone")
    local debuffs, endsAt = CastWatch.debuffs, GetTime() + seconds
    debuffs[targetGuid .. ":" .. spellId] = { name = name, endsAt = endsAt }
    say("|cffb48cff%s|r from %s, %ds", name, UnitName(casterGuid), seconds)
  end
end

function on.SPELL_GO_SELF()
  local spellId, casterGuid, targetGuid, numHit, numMissed = arg2, arg3, arg4, arg6, arg7
  local bar = CastWatch.bar
  if event == "SPELL_GO_SELF" and bar and bar.spellId == spellId then
    -- A channel that misses its target never starts.
    local missed = numMissed > 0 and UnitExists(targetGuid)
    if missed or not bar.drains then endBar(missed and "missed" or "done") end
  end
  trackDebuff(spellId, casterGuid, targetGuid, numHit, numMissed)
end

on.SPELL_GO_OTHER = on.SPELL_GO_SELF

function on.SPELL_FAILED_SELF()
  local spellId, result = arg1, arg2
  -- A second press is refused too, and must not take down the bar of the first.
  local bar, current = CastWatch.bar, GetCastInfo()
  if bar and bar.spellId == spellId and not (current and current.spellId == spellId) then
    endBar(string.format("|cffff5050failed, 0x%02X|r", result))
  else
    say("%s refused, 0x%02X", SpellInfo(spellId) or "a spell", result)
  end
end

function on.SPELL_DELAYED_SELF()
  local delayMs = arg2
  if not CastWatch.bar then return end
  CastWatch.bar.endsAt = CastWatch.bar.endsAt + delayMs / 1000
  drawBar(string.format("pushed back %dms", delayMs))
end

function on.SPELL_CHANNEL_START()
  local spellId, durationMs = arg1, arg3
  if not CastWatch.bar then startBar(spellId, durationMs, true) end
end

function on.SPELL_CHANNEL_UPDATE()
  local remainingMs = arg3
  if not CastWatch.bar then return end
  CastWatch.bar.endsAt = GetTime() + remainingMs / 1000
  if remainingMs > 0 then drawBar("cut short") else endBar("over") end
end

function on.UNIT_CASTEVENT()
  local casterGuid, word = arg1, arg3
  local _, playerGuid = UnitExists("player")
  if casterGuid == playerGuid and word == "MAINHAND" then
    CastWatch.swingAt = GetTime() + SWING_SECONDS
  end
end

local frame = CreateFrame("Frame")
for name in pairs(on) do frame:RegisterEvent(name) end
frame:SetScript("OnEvent", function() on[event]() end)

frame:SetScript("OnUpdate", function()
  local now = GetTime()
  for key, debuff in pairs(CastWatch.debuffs) do
    -- Seconds are floats, so allow for their rounding.
    if debuff.endsAt < now + 0.001 then
      CastWatch.debuffs[key] = nil
      say("%s has run out", debuff.name)
    end
  end
  if CastWatch.swingAt and CastWatch.swingAt < now then CastWatch.swingAt = nil end
end)
