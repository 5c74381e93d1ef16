-- Dice notation, with no world.
local dice = require "rules.dice_notation"

---@param typed string
---@param faces integer[]
---@return string
local function rolled(typed, faces)
  local terms = assert(dice.parse(typed))
  local total, working = dice.roll(terms, function() return table.remove(faces, 1) end)
  return working .. " = " .. total
end

---A seeded source of whole numbers.
---@param seed integer
---@return fun(low: integer, high: integer): integer
local function source(seed)
  return function(low, high)
    seed = seed * 48271 % 2147483647
    return low + seed % (high - low + 1)
  end
end

test("each notation shows its dice and adds up", function(t)
  t:equal(rolled("2d6+3", { 4, 5 }), "[4, 5] + 3 = 12")
  t:equal(rolled("D20 - 1", { 1 }), "[1] - 1 = 0")
  t:equal(rolled("d%", { 100 }), "[100] = 100")
  t:equal(rolled("4dF", { 1, -1, 0, 1 }), "[+1, -1, 0, +1] = 1")
  t:equal(rolled("4d6kh3", { 2, 6, 1, 5 }), "[2, 6, 5; dropped 1] = 13")
  t:equal(rolled("4d6k3", { 2, 2, 2, 2 }), "[2, 2, 2; dropped 2] = 6")
  t:equal(rolled("2d20kl", { 17, 3 }), "[3; dropped 17] = 3")
  t:equal(rolled("3d6dl1", { 3, 1, 4 }), "[3, 4; dropped 1] = 7")
  t:equal(rolled("3d6dh1", { 3, 1, 4 }), "[3, 1; dropped 4] = 4")
  t:equal(rolled("2d6!", { 6, 6, 2, 3 }), "[6+6+2, 3] = 17")
  t:equal(rolled("10-d4+d8", { 2, 7 }), "10 - [2] + [7] = 15")
  t:equal(dice.roll(assert(dice.parse "d6!"), function() return 6 end), 66, "explosions end")
end)

test("a reason follows the dice in any of the usual ways", function(t)
  for _, typed in ipairs { "d20 To hit", "d20=To hit", "d20 # To hit", "d20: To hit", "d20 - To hit", "d20, To hit" } do
    local terms, reason = dice.parse(typed)
    t:equal({ dice.notation(assert(terms)), reason }, { "d20", "To hit" }, typed)
  end
end)

test("a slip is not rolled as something else", function(t)
  for _, typed in ipairs { "", "d", "7", "2d", "2d6+", "2d6+x", "2d6x2", "2d6 * 2", "2d6.5", "dice", "2d6kk", "d6d" } do
    t:equal(dice.parse(typed), nil, typed)
  end
  for typed, why in pairs {
    ["0d6"] = "1 to 100 dice",
    ["60d6+41d4"] = "1 to 100 dice",
    [("9"):rep(400) .. "d6"] = "1 to 100 dice",
    ["d1"] = "2 to 1,000,000 sides",
    ["d6+1000001"] = "at most 1,000,000",
    ["2d6kh3"] = "must keep",
    ["2d6dl2"] = "must keep",
    ["dF!"] = "do not explode",
    ["d6" .. ("+1"):rep(10)] = "at most 10 parts",
  } do
    t:fails(function() dice.parse(typed) end, why)
  end
end)

test("any roll reads back as it was written, and totals the dice that it shows as kept", function(t)
  local random = source(16)
  for _ = 1, 300 do
    local written = ""
    for i = 1, random(1, 4) do
      local count = random(2, 9)
      local keep = ({ "", "kh", "kl", "dl", "dh" })[random(1, 5)]
      local term = count .. "d" .. ({ "F", "%", "6!", random(2, 30) })[random(1, 4)]
      term = term .. (keep ~= "" and keep .. random(1, count - 1) or "")
      written = written .. (i == 1 and term or ({ "+", "-" })[random(1, 2)] .. ({ term, random(0, 99) })[random(1, 2)])
    end
    local terms, reason = dice.parse(written:upper():gsub("[+-]", " %0 ") .. " Why")
    t:equal({ dice.notation(assert(terms, written)), reason }, { written, "Why" })
    local total, working = dice.roll(assert(terms), random)
    local sum = 0
    for sign, part in ("+ " .. working:gsub("; dropped[^%]]*", ""):gsub(", ", ",")):gmatch("([+-]) (%S+)") do
      for face in part:gmatch("-?%d+") do
        sum = sum + (sign .. "1") * face
      end
    end
    t:equal(sum, total, written .. ": " .. working)
  end
end)

test("no string of dice-like characters breaks the parser", function(t)
  local random, alphabet, parsed = source(9), "0123456789ddddkhlf%!+- =x", 0
  for _ = 1, 3000 do
    local typed = ("."):rep(random(1, 8)):gsub(".", function()
      local at = random(1, #alphabet)
      return alphabet:sub(at, at)
    end)
    local done, terms = attempt(dice.parse, typed)
    if done and terms then
      parsed = parsed + 1
      t:equal(dice.parse(dice.notation(terms)), terms, typed)
      t:equal(dice.roll(terms, random) % 1, 0, typed)
    end
  end
  t:ok(parsed > 50)
end)
