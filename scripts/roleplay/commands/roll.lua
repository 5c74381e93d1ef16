-- roll: dice that the whole room sees. The line starts with a mark, as no pose can.
local dice = require "rules.dice_notation"
local limits = require "data.limits"

---@param args string
---@return string? result
---@return string reason
local function throw(args)
  local terms, reason = dice.parse(args)
  if not terms then return nil, "" end
  local total, working = dice.roll(terms, math.random)
  return dice.notation(terms) .. ": " .. working .. " = " .. total, reason
end

---@param reason string
---@return string
local function aside(reason) return reason ~= "" and " (" .. text.paragraphs(reason) .. ")" or "" end

---@param args string
---@return false? usage
local function run(args)
  local result, reason = throw(args)
  if not result then return false end
  require("checks").pace(limits.ROLL_RATE, 1, me.owner)
  local roller = me.type == "player" and me or require("screens.party").name(me)
  local heard, reached =
    me:speak("roll", here, text.style("<Roll> ", "notice"), roller, " rolls ", result, aside(reason))
  if heard then
    local whole = result .. aside(reason)
    local fits = text.len(whole) <= limits.RECENT_LENGTH
    require("state.recent").add("roll", fits and whole or result:gsub(":.*=", " =") .. aside(reason), assert(reached))
  end
  return nil
end

---@param args string
---@return false? usage
local function roll_alone(args)
  local result, reason = throw(args)
  if not result then return false end
  return print("Only you see this. You roll ", result, text.continued(me, aside(reason)))
end

---@type RoleplayCommand
return {
  names = { "roll", "+roll" },
  summary = "Rolls dice for the room to see.",
  for_puppets = true,
  run = run,
  forms = {
    { usage = "DICE [REASON]", help = "Such as: roll 2d6+3 to climb the wall" },
    { option = "private", usage = "DICE", help = "Rolls for you alone.", run = roll_alone },
    {
      option = "recent",
      usage = "[COUNT]",
      help = "Lists the true rolls that you saw lately.",
      run = function(args) return require "screens.recent"("roll", args) end,
    },
  },
  notes = "Add or subtract dice and numbers. d% has 100 sides, and 4dF is four Fudge dice. "
    .. "4d6kh3 keeps the highest three and 2d20kl1 the lowest one; dl and dh drop them. 3d6! rolls each six again.",
}
