-- Who has the most.
local format = require "format"
local match = require "match"
local ruleset = require "data.ruleset"
local scores = require "scores"

local rankings = {}

local PLACES = 50

---@param args string
function rankings.show(args)
  local words = ruleset.current().words
  local kinds = {
    { name = "xp", title = "XP" },
    { name = "cash", title = words.Cash },
    { name = "profiles", title = words.Profiles },
    { name = "spent", title = words.Cash .. " spent" },
  }
  local names = function(kind) return kind.name, kind.title end
  local kind = args == "" and kinds[1] or match.one(args, kinds, { what = "ranking", names = names })
  local score, rows, own_id, own_place = {}, {}, tostring(me.id), nil
  local ranked = scores.rank(store:keys("games"), function(id)
    score[id] = store:get("games/" .. id .. "/" .. kind.name)
    return score[id]
  end)
  if #ranked == 0 then return print("Nobody has an empire yet. Type ", text.command("office"), " and be first.") end
  for place, id in ipairs(ranked) do
    if id == own_id then own_place = place end
    if place <= PLACES then rows[place] = { place, world.get(id) or "(gone)", format.number(score[id]) } end
  end
  print(text.table(rows, { { title = "Place", align = "right" }, "Dealer", { title = kind.title, align = "right" } }))
  if own_place then
    print("You are number ", own_place, " of ", #ranked, ", with ", format.number(score[own_id]), ".")
  else
    print("Type ", text.command("office"), " to join in.")
  end
  print('Type "ranking" and xp, ', words.cash, ", ", words.profiles, " or spent.")
end

return rankings
