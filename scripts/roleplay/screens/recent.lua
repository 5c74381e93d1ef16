-- "spoof #recent" and "roll #recent".
local format = require "format"
local limits = require "data.limits"

---@param kind string
---@param args string How many to show, if not the usual number.
---@return false? usage
return function(kind, args)
  local wanted = args == "" and limits.RECENT_SHOWN or require("parse").integer(args)
  if not wanted or wanted < 1 then return false end
  local seen, rows = require("state.recent").seen_by(kind, me.owner), {}
  for i = #seen, 1, -1 do
    local entry = seen[i]
    local author = world.get(entry.author)
    if #rows < wanted and not (author and me.owner:ignores(author)) then
      table.insert(rows, 1, { format.duration(now() - entry.time) .. " ago", author or entry.name, entry.text })
    end
  end
  if #rows == 0 then return print("You have seen no ", kind, " lately.") end
  return print(text.table(rows, { { title = "When", align = "right" }, "By", kind == "roll" and "Roll" or "Spoof" }))
end
