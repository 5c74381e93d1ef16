---@type Manifest
return {
  version = 1,
  summary = "News, rules, help pages, applications and reports, for the whole world.",
  wizard = true,
  unique = true,
  check = function() assert(type(require "data.limits") == "table", "data/limits.lua must return a table") end,
  help_names = { "apply" },
  help = [[
These work everywhere, once a wizard has typed "@install staff".
  news, rules, info     what the staff have written
  gripe TEXT            tells the staff of a problem
  @report NAME=WHY      tells them of a player, with what that player sent you
Where registration is closed, a visitor types "apply NAME" at the welcome screen.
A wizard grants each part of the staff's side with "@power NAME=POWER".
  @pages                writes news, rules and help pages; the power is pages
  @applications         lets in those who apply; the power is approve
  @reports              answers gripes and reports; the power is reports
"help NAME" says more of each.]],
}
