-- Logins, logouts and removals, and what watchers are told. Most players have none, so modules load only as needed.
local presence = {}

local LIST, AWAY = "_prefs/wf/list", "_prefs/away/away"

---@class RoleplayNotice
---@field who Object
---@field verb string Follows the name and "has": "connected".
---@field is_away_news? boolean Whether it is of going away or coming back, which the room does not see.
---@field message? string The player's own words.
---@field after? integer The number of the last watcher who has been dealt with.

---@param notice RoleplayNotice
---@param watcher Object
---@return boolean
local function is_wanted(notice, watcher)
  local properties, watching = require "rules.properties", require "rules.watching"
  local who = notice.who
  if watcher == who or not watcher.sees_who or properties.is_no(watcher, watching.NOTICES) then return false end
  if notice.is_away_news then
    if properties.is_no(watcher, watching.AWAY_NOTICES) then return false end
  elseif watcher.location == who.location and not who.location:flag("dark") and not who:flag("dark") then
    return false -- the room has been told
  end
  return watching.allowed(who, watcher)
end

---@param notice RoleplayNotice
---@param watcher Object
---@return string
local function wording(notice, watcher)
  local who = notice.who
  local verb = notice.message and not who.muted and notice.verb .. " (" .. notice.message .. ")" or notice.verb
  local own = watcher:get_text(require("rules.watching").FORMAT, require("data.limits").WATCH_FORMAT)
  if own == "" then return "Watchfor: " .. who.name .. " has " .. verb .. "." end
  local time = require("format").date(now())
  local hour, minute = time:match("(%d+):(%d+)$")
  local clock = hour .. ":" .. minute
  local words = { n = who.name, N = who.name, v = verb, V = verb, t = clock, R = clock, H = hour, M = minute }
  return (own:gsub("%%(%a)", words))
end

---Tells some of a player's watchers, and leaves the rest for a later turn.
---@param notice RoleplayNotice
function presence.go_on(notice)
  local watchers = notice.who.valid and world.online_with(LIST, "#" .. notice.who.id) or {}
  if #watchers == 0 then return end
  local left, after = require("data.limits").NOTICES_AT_ONCE, notice.after or -1
  for _, watcher in ipairs(watchers) do
    if watcher.id > after then
      if left == 0 then
        timer.after(0, "wf_notices", { key = "wf/" .. notice.who.id, data = notice })
        return
      end
      left, notice.after = left - 1, watcher.id
      if is_wanted(notice, watcher) then watcher:tell(text.style(wording(notice, watcher), "notice")) end
    end
  end
end

---@param who Object
---@param count integer How many connections they have now.
function presence.connect(who, count)
  presence.go_on { who = who, verb = count == 1 and "connected" or "reconnected" }
  if who:get_text(LIST, 1) ~= "" and who.sees_who then
    local watching = require "rules.watching"
    local awake = not require("rules.properties").is_no(who, watching.NOTICES) and watching.awake(who) or {}
    if #awake > 0 then require("screens.watched").print(awake) end
  end
  if who:get_text(AWAY, 1) ~= "" and require("rules.profiles").is_away(who) then
    who:tell(text.style("You are still marked as away.", "notice"), ' Type "', text.command("back"), '".')
  end
end

---A player has left, and takes back their requests and their consent to go along.
---@param who Object
function presence.disconnect(who)
  presence.go_on { who = who, verb = "disconnected" }
  for _, topic in ipairs { "meet", "party" } do
    if store:get("offers/" .. topic .. "/from/" .. who.id) then require("state.consent").withdraw(topic, who) end
  end
  if store:get("party/behind/" .. who.id) or store:get("party/ahead/" .. who.id) then
    require("commands.party_moves").disconnect(who)
  end
end

---@param id integer A player who was removed, or a puppet that led or followed.
function presence.remove(id)
  local party = require "state.party"
  party.untie(id)
  party.forget_followers(id)
  require("checks").forget(id)
  require("state.staff_list").forget(id)
  store:set("recent/seen/" .. id, nil)
end

return presence
