-- Keeping the district, the runs and the panels in step with the rules, whether a file, a theme or @name changes them.
local current_rules = require "state.current_rules"
local district = require "state.district"
local list = require "commands.list"

local setup = {}

---@param rules TradingRules
---@param overrule boolean
local function rebuild(rules, overrule)
  current_rules.new_edition()
  district.build(rules, list.COMMANDS, overrule)
  timer.after(0, "refresh", { key = "refresh", data = 0 })
end

---@param rules TradingRules
function setup.follow_theme(rules)
  local built, problem = attempt(rebuild, rules, true)
  if not built then refuse("The district can't be built that way: ", problem) end
end

---Makes a street's or store's name the one that a builder gave its object. If the theme refuses it, the object's
---name goes back.
---@param object Object
---@param by Object? Who is told.
function setup.follow_name(object, by)
  local section, index, name = district.renamed(current_rules.load(), object)
  if not section then return end
  local done, problem = attempt(current_rules.rename, section, index, object.name)
  if not done then object:update { name = name } end
  if not (by and by.connected) then return end
  by:tell(done and { "The trading game calls it ", object, " too." } or { "It stays ", name, ": ", problem })
end

---@param from integer? The version that was installed before.
function setup.install(from)
  current_rules.theme:report()
  if from == 1 then
    require("state.records").seed_from_lists()
    require("state.saved_runs").renew_overdue_loans()
  end
  rebuild(current_rules.load(), false)
  for _, object in ipairs(pkg.objects()) do
    if object.valid and object.type ~= "link" then setup.follow_name(object) end
  end
  if not me then return end
  local rules = current_rules.load()
  for _, warning in ipairs(rules.warnings) do
    print("Warning: ", warning)
  end
  print("The way to ", rules.title, " is open. Type ", text.command("trade"), " to play.")
  print(text.command("trade theme"), " changes its products, streets, stores and foes.")
end

---Sends the traders' panels again, a slice at a time.
---@param after integer The number of the last player who has been seen to.
function setup.refresh_panels(after)
  for _, id in ipairs(store:keys "runs") do
    local player = tonumber(id) > after and world.get(id)
    if player and player.connected then
      require("commands.turns").update_panel(player)
      if should_yield() then
        timer.after(0, "refresh", { key = "refresh", data = player.id })
        return
      end
    end
  end
end

return setup
