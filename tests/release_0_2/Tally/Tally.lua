-- Counts the player's finished casts on a bar, and prints the count on /tally.
local casts = 0

function Tally_OnEvent()
  casts = casts + 1
  this:SetValue(casts)
  TallyBarText:SetText("Casts: " .. casts)
  this:Show()
end

SLASH_TALLY1 = "/tally"
SlashCmdList["TALLY"] = function()
  DEFAULT_CHAT_FRAME:AddMessage(UnitName("player") .. " has cast " .. casts)
end
