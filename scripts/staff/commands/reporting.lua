-- @report. Nothing that it says depends on where the player is, or on whether they are connected.
local filing = require "commands.filing"
local parse = require "parse"

---@param args string
---@return boolean?
local function report(args)
  if args == "" then return filing.show_own("@report NAME[=WHY]") end
  local name, why = parse.split(args)
  if name == "" then return false end
  local player, bare = parse.player(name), name:gsub("^%*", "")
  -- Whoever reached `me` under that name may have changed it since, and another may have taken it.
  if not player or player == world.player(bare) then player = select(2, me:received(bare)) end
  if not player or player.type ~= "player" then
    refuse('There is no player called "', name, '". Type "@report NAME=WHY" with the whole name, or "gripe TEXT".')
  end
  if player == me then refuse('You can\'t report yourself. "gripe TEXT" tells the staff anything else.') end
  filing.send(player, why or "")
end

---@param args string
---@return boolean?
local function add(args)
  local number, words = parse.split(args)
  if not words or words == "" then return false end
  filing.add(number, words)
end

---@type Command[]
return {
  { name = "@report", usage = "[NAME[=WHY]]", run = report },
  { name = "@report/add", usage = "NUMBER=TEXT", run = add },
}
