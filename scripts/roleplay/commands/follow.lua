-- follow and lead: walking behind another, once both have agreed.
local escorting = require "commands.escorting"

---@param args string
---@param e Event
local function run(args, e)
  if e.command == "unfollow" then return escorting.leave() end
  if e.command == "unlead" then return escorting.dismiss(args) end
  if args == "" then return escorting.show() end
  return escorting.arrange(args, "follow", e.command == "lead")
end

---@param args string
---@param e Event
local function stop(args, e)
  if e.command == "lead" or args ~= "" then return escorting.dismiss(args) end
  return escorting.leave()
end

---@type RoleplayCommand
return {
  names = { "follow", "lead", "unfollow", "unlead" },
  summary = "Has one player or puppet take each exit that another takes.",
  for_puppets = true,
  run = run,
  forms = {
    { usage = "NAME", help = "Asks to follow them, or agrees to." },
    { verb = "lead", usage = "NAME", help = "Offers to lead them, or agrees to." },
    { help = "Shows whom you follow, and who follows you." },
    { verb = "unfollow", help = 'Stops following. So does "follow #stop".' },
    { verb = "unlead", usage = "[NAME]", help = "Stops leading one or all, or declines to." },
    { option = "stop", aliases = { "off", "end" }, usage = "[NAME]", run = stop },
    { option = "who", run = escorting.show },
  },
  notes = "Each exit's lock holds for a follower too, and nobody follows home or a teleport. "
    .. "It ends when you part, when either disconnects, or after an idle hour.",
}
