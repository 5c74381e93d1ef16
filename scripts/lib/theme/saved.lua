-- A theme as the install keeps it, and the rules that come of it.
--
-- Stores:  theme/changes, lines such as "set title=Ale"; theme/edits, a count that never goes back;
--          theme/edition, that count while there are changes; theme/previous, the changes before the last edit
local saved = {}

saved.MOST_CHANGES = 2000
saved.MOST_BYTES = 128 * 1024

---@class ThemeOutcome
---@field rules? any Absent if there are no changes, or the checker refuses them.
---@field problem? string Why it refuses them.
---@field unfit integer How many changes were passed over.

---@return string[]
function saved.lines() return store:get("theme/changes", {}) end

---@return string[]?
function saved.previous() return store:get("theme/previous") end

---@param game Theme
---@param lines string[]
---@return ThemeOutcome
local function build(game, lines)
  local tree = require("theme.changes").replay(game.options, lines)
  local ok, result = pcall(game.options.check, tree:data())
  return { rules = ok and result or nil, problem = not ok and tostring(result) or nil, unfit = #tree.unfit }
end

---@param game Theme
---@return ThemeOutcome
function saved.outcome(game)
  local edition = store:get("theme/edition")
  if not edition then return { unfit = 0 } end
  return pkg.cache("theme/outcome", function(lines) return build(game, lines) end, edition, saved.lines)
end

---What the owner should know, if some or all of the theme has no effect.
---@param game Theme
---@return string?
function saved.trouble(game)
  local outcome, command = saved.outcome(game), game.options.command
  if outcome.problem then
    local advice = ('Mend that, or see "%s list" and "%s reset PATH".'):format(command, command)
    return "The theme no longer fits the game's files, so the game runs without it: "
      .. outcome.problem
      .. "\n"
      .. advice
  end
  if outcome.unfit == 0 then return nil end
  local changes = require("format").count(outcome.unfit, "change")
  return ('The theme has %s that the game\'s files leave no place for. See "%s list".'):format(changes, command)
end

---Checks and keeps a theme, and has the game follow it. It refuses one that does not pass.
---@param game Theme
---@param lines string[]
---@param mending? boolean Whether to keep it even so, as a step in repairing one that did not pass before.
function saved.keep(game, lines, mending)
  if #lines > saved.MOST_CHANGES or #table.concat(lines) > saved.MOST_BYTES then
    local most = require("format").count(saved.MOST_CHANGES, "change") .. " and " .. saved.MOST_BYTES / 1024 .. " KB"
    refuse("A theme holds at most ", most, '. "', game.options.command, ' reset PATH" makes room.')
  end
  local before = saved.lines()
  if table.concat(before, "\n") ~= table.concat(lines, "\n") then store:set("theme/previous", before) end
  store:set("theme/changes", lines[1] and lines or nil)
  store:set("theme/edition", lines[1] and store:add("theme/edits", 1) or nil)
  local problem = saved.outcome(game).problem
  if problem and not mending then refuse(problem) end
  if game.options.changed then game.options.changed(game:rules()) end
end

return saved
