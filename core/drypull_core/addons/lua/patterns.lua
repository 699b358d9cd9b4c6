-- Keeps pattern matching within the instruction limit.
--
-- Lua matches in C, where no hook runs, and a short pattern can backtrack for years. So a search
-- that might be long is first walked here, where each step counts.

local guard = ...

local error, tonumber, type = error, tonumber, type
local find, gsub, sub = string.find, string.gsub, string.sub
local max = math.max
local charge = guard.charge

local MAX_UNCHECKED_STEPS = 1e7
local MAX_PATTERN_BYTES = 1000 -- the C matcher recurses once for each item, with no check
local MAX_PATTERNS_KNOWN = 5000
local C_STEPS_AN_INSTRUCTION = 64

-- Return where the single-character class that starts at `at` ends.
local function class_end(pattern, at)
  local first = sub(pattern, at, at)
  if first ~= "[" then return first == "%" and at + 1 or at end
  at = at + (sub(pattern, at + 1, at + 1) == "^" and 2 or 1)
  repeat
    at = at + (sub(pattern, at, at) == "%" and 2 or 1)
  until at > #pattern or sub(pattern, at, at) == "]"
  return at
end

-- Split a pattern into items. Each `test` is a pattern that C matches with no backtracking.
local function items_of(pattern, at)
  local items, open, captures = {}, {}, 0
  while at <= #pattern do
    local one, two, item = sub(pattern, at, at), sub(pattern, at, at + 1), nil
    local last = at
    if one == "(" then
      captures = captures + 1
      open[#open + 1], item = captures, { opens = captures }
    elseif one == ")" then
      item, open[#open] = { closes = open[#open] or 0 }, nil
    elseif one == "$" and at == #pattern then
      item = { test = "^$" }
    elseif find(two, "^%%%d") then
      item, last = { repeats = tonumber(sub(two, 2)) }, at + 1
    elseif two == "%b" or two == "%f" then
      last = two == "%b" and at + 3 or class_end(pattern, at + 2)
      item = { test = "^" .. sub(pattern, at, last), scans = two == "%b" }
    else
      last = class_end(pattern, at)
      local class = one == "$" and "%$" or sub(pattern, at, last)
      local count = sub(pattern, last + 1, last + 1)
      item = { test = "^" .. class }
      if find(count, "[*+?-]") then
        item.count, item.most, last = count, "^" .. class .. (count == "?" and "?" or "*"), last + 1
      end
    end
    items[#items + 1], at = item, last + 1
  end
  return items
end

-- Return the position after a match of the items from `index` on, in the order that C tries.
local function walk(text, at, items, index, spans)
  local item = items[index]
  if not item then return at end
  if item.count == "-" then
    while true do
      local after = walk(text, at, items, index + 1, spans)
      if after or not find(text, item.test, at) then return after end
      at = at + 1
    end
  elseif item.count then
    local _, last = find(text, item.most, at)
    if last - at > C_STEPS_AN_INSTRUCTION then charge((last - at) / C_STEPS_AN_INSTRUCTION) end
    for from = last + 1, item.count == "+" and at + 1 or at, -1 do
      local after = walk(text, from, items, index + 1, spans)
      if after then return after end
    end
    return nil
  elseif item.test then
    local _, last = find(text, item.test, at)
    if item.scans then charge(((last or #text) - at + 1) / C_STEPS_AN_INSTRUCTION) end
    if not last then return nil end
    at = last + 1
  elseif item.repeats then
    local earlier = sub(text, spans[item.repeats] or 1, (spans[-item.repeats] or 1) - 1)
    if sub(text, at, at + #earlier - 1) ~= earlier then return nil end
    at = at + #earlier
  else
    spans[item.opens or -item.closes] = at
  end
  return walk(text, at, items, index + 1, spans)
end

-- By pattern, the longest text in which no search can be long.
local safe_bytes, patterns_known = {}, 0

local function surely_short(text, pattern)
  if not safe_bytes[pattern] then
    local _, runs = gsub(pattern, "[*+-]", "")
    local _, scans = gsub(pattern, "%%[b%d]", "")
    local _, options = gsub(pattern, "%?", "")
    if patterns_known == MAX_PATTERNS_KNOWN then safe_bytes, patterns_known = {}, 0 end
    local steps = MAX_UNCHECKED_STEPS / (2 ^ options * (#pattern + 1))
    safe_bytes[pattern], patterns_known = steps ^ (1 / (runs + scans + 1)) - 1, patterns_known + 1
  end
  return #text <= safe_bytes[pattern]
end

-- Walk the search for the first `most` matches from `at` on.
local function rehearse(text, pattern, at, most, may_anchor)
  if #pattern > MAX_PATTERN_BYTES then error("pattern too complex", 0) end
  if surely_short(text, pattern) then return end
  pattern = sub(pattern, 1, (find(pattern, "%z") or 0) - 1)
  local anchored = may_anchor and sub(pattern, 1, 1) == "^"
  local items, spans = items_of(pattern, anchored and 2 or 1), {}
  repeat
    local after = walk(text, at, items, 1, spans)
    if after then most = most - 1 end
    at = max(after or 0, at + 1)
  until anchored or most <= 0 or at > #text + 1
end

local function as_text(value)
  return type(value) == "number" and value .. "" or type(value) == "string" and value
end

local function start_of(text, init)
  init = tonumber(init) or 1
  init = init - init % 1
  if init < 0 then init = #text + init + 1 end
  return init > #text and #text + 1 or init >= 1 and init or 1
end

local checks = {}

function checks.match(text, pattern, init)
  rehearse(text, pattern, start_of(text, init), 1, true)
end

function checks.find(text, pattern, init, plain)
  if plain or not find(pattern, "[%^$*+?.([%%-]") then
    charge(#text * #pattern / C_STEPS_AN_INSTRUCTION ^ 2)
  else
    checks.match(text, pattern, init)
  end
end

function checks.gmatch(text, pattern) rehearse(text, pattern, 1, #text + 1, false) end

function checks.gsub(text, pattern) rehearse(text, pattern, 1, #text + 1, true) end

for name, check in pairs(checks) do
  local real = string[name]
  string[name] = function(...)
    local text, pattern, third, fourth = ...
    local safe = safe_bytes[pattern]
    if safe and type(text) == "string" and #text <= safe and #text < 1000 then return real(...) end
    text, pattern = as_text(text), as_text(pattern)
    if not (text and pattern) then
      error("bad argument #" .. (text and 2 or 1) .. " to '" .. name .. "' (string expected)", 0)
    end
    check(text, pattern, third, fourth)
    return real(...)
  end
end
string.gfind = string.gmatch
