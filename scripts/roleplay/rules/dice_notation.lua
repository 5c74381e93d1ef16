-- Dice notation: 2d6+3, d20, d%, 4dF, 4d6kh3, 2d20kl, 4d6dl1, 3d6!, and sums of these.
local limits = require "data.limits"

local dice = {}

---A number, or dice of one kind.
---@class DiceTerm
---@field sign 1|-1
---@field number? integer Set if it is a plain number, and then nothing below is.
---@field count integer
---@field sides integer|"F"
---@field keep integer How many of the dice count.
---@field keeps_lowest boolean
---@field explodes boolean Whether a die that shows its highest face is rolled again, and that added.
---@field written string

---@class Die
---@field faces integer[] More than one if it exploded.
---@field value integer
---@field dropped? boolean

---@param term DiceTerm
---@param s string
---@param at integer
---@return integer after
local function read_keep(term, s, at)
  local how, digits, after = s:match("^([kd][hl]?)(%d*)()", at)
  if not how or how == "d" and digits == "" then return at end
  local n, drops = tonumber(digits) or 1, how:sub(1, 1) == "d"
  term.keep, term.keeps_lowest = drops and term.count - n or n, how == "kl" or how == "dh"
  return after
end

---@param s string In lower case.
---@param at integer
---@return DiceTerm? term
---@return integer after
local function read_term(s, at)
  local count, sides, after = s:match("^(%d*)d(%d+)()", at)
  if not count then
    count, sides, after = s:match("^(%d*)d([f%%])()", at)
  end
  if not count then
    local digits, past = s:match("^(%d+)()", at)
    return digits and { number = tonumber(digits), written = digits }, past
  end
  local term = { count = tonumber(count) or 1, sides = sides == "f" and "F" or tonumber(sides) or 100 }
  term.keep, term.keeps_lowest, term.explodes = term.count, false, s:sub(after, after) == "!"
  after = read_keep(term, s, term.explodes and after + 1 or after)
  term.written = s:sub(at, after - 1):gsub("f", "F")
  return term, after
end

---@param term DiceTerm
local function check(term)
  local count = require("format").number
  if term.number then
    if term.number > limits.DICE_NUMBER then refuse("A roll can add at most ", count(limits.DICE_NUMBER), ".") end
  elseif term.count < 1 or term.count > limits.DICE then
    refuse("A roll can have from 1 to ", limits.DICE, " dice.")
  elseif term.sides ~= "F" and (term.sides < 2 or term.sides > limits.DICE_NUMBER) then
    refuse("A die can have from 2 to ", count(limits.DICE_NUMBER), " sides.")
  elseif term.keep < 1 or term.keep > term.count then
    refuse("That must keep at least one die, and no more than the ", term.count, " that it rolls.")
  elseif term.explodes and term.sides == "F" then
    refuse('Fudge dice do not explode. Leave out the "!".')
  end
end

---Reads the dice at the start of a line. It refuses what is past a limit.
---@param typed string
---@return DiceTerm[]? terms It is nil if the line does not start with dice.
---@return string reason What follows them.
function dice.parse(typed)
  local s, terms, at, count = typed:lower(), {}, 1, 0
  while true do
    local sign, start = s:match(#terms == 0 and "^%s*([+-]?)%s*()" or "^%s*([+-])%s*()", at)
    if not sign then break end
    local term, after = read_term(s, start)
    if not term or not s:sub(after, after):find("^[%s+=#:,-]?$") then
      -- "d20 - to hit" has a reason, but "d20+x" and "d20 + 2x" are slips.
      if not term and sign == "-" and s:find("^%s%-%s", start - 3) then break end
      return nil, ""
    end
    check(term)
    term.sign, at, count = sign == "-" and -1 or 1, after, count + (term.count or 0)
    terms[#terms + 1] = term
    if #terms > limits.DICE_TERMS then refuse("A roll can have at most ", limits.DICE_TERMS, " parts.") end
  end
  if count > limits.DICE then refuse("A roll can have from 1 to ", limits.DICE, " dice.") end
  if count == 0 or s:find("^%s*[*/]%s*%d", at) then return nil, "" end
  return terms, typed:match("^%s*[=#:,-]?%s*(.*)$", at)
end

---The terms in the usual notation.
---@param terms DiceTerm[]
---@return string
function dice.notation(terms)
  local parts = {}
  for i, term in ipairs(terms) do
    parts[i] = (term.sign < 0 and "-" or i > 1 and "+" or "") .. term.written
  end
  return table.concat(parts)
end

---@param term DiceTerm
---@param random fun(low: integer, high: integer): integer
---@return Die
local function roll_die(term, random)
  local sides = term.sides
  local face = sides == "F" and random(-1, 1) or random(1, sides --[[@as integer]])
  local die = { faces = { face }, value = face }
  while term.explodes and face == sides and #die.faces <= limits.DICE_EXPLOSIONS do
    face = random(1, face)
    die.faces[#die.faces + 1], die.value = face, die.value + face
  end
  return die
end

---@param term DiceTerm
---@param random fun(low: integer, high: integer): integer
---@return Die[] rolled In the order that they fell.
---@return integer sum
local function roll_term(term, random)
  local rolled, ranked, sum = {}, {}, 0
  for i = 1, term.count do
    rolled[i] = roll_die(term, random)
    ranked[i] = rolled[i]
  end
  if term.keep < term.count then
    local order = term.keeps_lowest and 1 or -1
    table.sort(ranked, function(a, b) return a.value * order < b.value * order end)
  end
  for i, die in ipairs(ranked) do
    die.dropped = i > term.keep
    sum = sum + (die.dropped and 0 or die.value)
  end
  return rolled, sum
end

---@param term DiceTerm
---@param rolled Die[]
---@return string
local function shown(term, rolled)
  local kept, dropped = {}, {}
  for _, die in ipairs(rolled) do
    local list = die.dropped and dropped or kept
    list[#list + 1] = (term.sides == "F" and die.value > 0 and "+" or "") .. table.concat(die.faces, "+")
  end
  return "[" .. table.concat(kept, ", ") .. (#dropped > 0 and "; dropped " .. table.concat(dropped, ", ") or "") .. "]"
end

---@param terms DiceTerm[]
---@param random fun(low: integer, high: integer): integer
---@return integer total
---@return string working Each die and number: "[4, 5] + 3".
function dice.roll(terms, random)
  local total, parts = 0, {}
  for i, term in ipairs(terms) do
    local value, part = term.number, term.written
    if not value then
      local rolled, sum = roll_term(term, random)
      value, part = sum, shown(term, rolled)
    end
    total = total + term.sign * value
    parts[i] = (term.sign < 0 and "- " or i > 1 and "+ " or "") .. part
  end
  return total, table.concat(parts, " ")
end

return dice
