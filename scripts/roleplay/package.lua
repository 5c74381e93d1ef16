---@type Manifest
return {
  version = 1,
  summary = "Finding, meeting and playing with others, for the whole world.",
  wizard = true,
  unique = true,
  check = function() assert(type(require "data.limits") == "table", "data/limits.lua must return a table") end,
  help = [[
These work everywhere, once a wizard has typed "@install roleplay". Each explains itself: try "ws #help".
  ws, status, pinfo, smell  who is here, and what they are like
  wf, laston, wizzes        who is connected, or when they last were
  wa, find                  where people are
  mjoin, msummon            going to someone, or fetching them, if they agree
  follow, ride              moving together
  spoof, ooc, roll          narration, talk out of character, and dice
  morph, away               your other shapes, and being away from the keys]],
}
