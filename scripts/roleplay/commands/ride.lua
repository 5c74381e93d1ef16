-- ride and carry: following, in the words of being carried.
local escorting = require "commands.escorting"
local modes = require "data.ride_modes"

local MODE = "RIDE/_mode"

---@param leads boolean
---@return fun(args: string, e: Event)
local function arranging(leads)
  return function(args, e)
    if escorting.arrange(args, "ride", leads) == false then
      refuse("Usage: ", e.command, ' NAME. "ride #help" says more.')
    end
  end
end

local VERBS = {
  { arranging(false), "ride", "hopon" },
  { arranging(true), "carry", "handup" },
  { escorting.leave, "hopoff", "dismount" },
  { escorting.dismiss, "dropoff", "doff" },
  { escorting.show, "ridewho", "rwho", "carrywho", "cwho" },
  { escorting.stop_all, "rideend", "rend" },
}

local names, handlers = {}, {}
for _, verb in ipairs(VERBS) do
  for i = 2, #verb do
    names[#names + 1], handlers[verb[i]] = verb[i], verb[1]
  end
end

---@param args string
local function choose_mode(args)
  local mode = args:lower()
  local is_own = #mode <= 30 and mode:find("^%w[%w_-]*$") and me:get("RIDE/" .. mode) ~= nil
  if not modes[mode] and not is_own then
    refuse('Choose ride, hand, paw, walk or fly, or write a mode of your own first: see "ride #custom".')
  end
  require("rules.properties").set(MODE, mode)
  print("You now carry others in the mode ", mode, ".")
end

local function explain_modes()
  print(text.wrap('Word what you do as a carrier with "@set me=RIDE/MODE/NAME:TEXT", and then type "ride #mode MODE".'))
  print(text.table({
    { "You offer", "_handup", "_oohandup", "_ohandup" },
    { "You move", "none", "_ridermsg", "_oldroom, _newroom" },
    { "You drop them", "_dropoff", "_oodropoff", "_odropoff" },
  }, { "When", "You read", "The rider reads", "Others read" }))
  print(text.wrap("What another reads starts with your name. %l is the rider, and %s, %o and %p are your pronouns."))
end

---@type RoleplayCommand
return {
  names = names,
  summary = "Has one player or puppet carry another through each exit that they take.",
  for_puppets = true,
  run = function(args, e) handlers[e.command](args, e) end,
  forms = {
    { usage = "NAME", help = "Asks to ride, or agrees to. Also hopon." },
    { verb = "carry", usage = "NAME", help = "Offers to carry, or agrees to. Also handup." },
    { verb = "hopoff", help = "Gets off. Also dismount." },
    { verb = "dropoff", usage = "[NAME]", help = "Sets one or all down, or declines. Also doff." },
    { verb = "ridewho", help = "Shows who rides on whom. Also carrywho." },
    { verb = "rideend", help = "Ends all of that. Also rend." },
    { option = "mode", usage = "MODE", help = "Carries by ride, hand, paw, walk or fly.", run = choose_mode },
    {
      option = "custom",
      aliases = { "help1", "help2", "help3" },
      help = "Says how to write a mode of your own.",
      run = explain_modes,
    },
  },
  notes = "Each exit's lock holds for a rider too, and nobody is carried home or by a teleport. "
    .. "It ends when you part, when either disconnects, or after an idle hour.",
}
