-- Which player a name means, and whether one may see or reach another. The package has wizard powers and is told
-- everything, so every command asks here. A viewer may be a puppet, which stands for its owner without their powers.
local players = {}

-- In bytes, and in characters.
local LONGEST_ALIAS, ALIAS_MEMBERS = 80, 2000

---The player who answers for a player or puppet.
---@param who Object
---@return Object
function players.behind(who) return who.type == "player" and who or who.owner end

---Whether a DARK player is hidden from a viewer, as from WHO. To that viewer they must seem asleep.
---@param player Object
---@param viewer Object
---@return boolean
function players.is_hidden(player, viewer) return player:flag("dark") and player ~= viewer and not viewer.wizard end

---Whether a player is connected, as far as a viewer may know.
---@param player Object
---@param viewer Object
---@return boolean
function players.is_awake(player, viewer) return player.connected and not players.is_hidden(player, viewer) end

---Whether what a sender wrote or asked may be shown to a reader. Never tell the sender that it may not.
---@param sender Object
---@param reader Object
---@return boolean
function players.reaches(sender, reader)
  local from, to = players.behind(sender), players.behind(reader)
  return from == to or not from.muted and not to:ignores(from)
end

---Refuses if WHO is closed to `me`, as a list of who is connected would open it.
---@param command string
function players.need_who(command)
  if not me.sees_who then refuse("This world does not show you who is connected, so ", command, " cannot.") end
end

---@type string? The names of all who are connected, in lower case, each after a newline.
local online_names

---Up to two players whom WHO lists, with names that start in a certain way.
---@param start string
---@return Object[]
local function online_starting(start)
  online_names = online_names or text.lower("\n" .. table.concat(world.online(), "\n"))
  local found, sought = {}, "\n" .. text.lower(start)
  local at = online_names:find(sought, 1, true)
  while at and #found < 2 do
    local player = world.player(online_names:match("[^\n]*", at + 1))
    if player and not players.is_hidden(player, me) then found[#found + 1] = player end
    at = online_names:find(sought, at + 1, true)
  end
  return found
end

---As parse.player, but to a puppet "me" is its owner.
---@param typed string
---@return Object?
function players.exactly(typed)
  if typed:lower() == "me" then return players.behind(me) end
  return require("parse").player(typed)
end

---The player whom `me` means: exactly, or by the start of the name of someone here or, failing that, on WHO.
---@param typed string
---@return Object? player
---@return string? reason Why there is none, in words for `me`.
function players.find(typed)
  local exact, start = players.exactly(typed), typed:gsub("^%*", "")
  if exact then return exact end
  local found = start ~= "" and me:players_near(2, start) or {}
  if #found == 0 and start ~= "" and me.sees_who then found = online_starting(start) end
  if #found == 1 then return found[1] end
  local quoted = '"' .. text.sub(typed, 1, 30) .. '"'
  if #found == 0 then return nil, "There is no player called " .. quoted .. "." end
  return nil, "More than one name starts with " .. quoted .. ". Type more of it."
end

---As players.find, but it refuses if there is none.
---@param typed string
---@return Object
function players.named(typed)
  local player, reason = players.find(typed)
  if not player then refuse(reason) end
  return player --[[@as Object]]
end

---What a word stands for, if it is no player's name but an alias that page knows: `me`'s own, or the world's.
---@param word string
---@return string
local function aliased(word)
  if #word > LONGEST_ALIAS or word:find("[/:]") or players.exactly(word) then return word end
  for _, holder in ipairs { players.behind(me), assert(world.get(0)) } do
    local members = holder:get_text("_prefs/alias/a" .. word:gsub("^%*", ""), ALIAS_MEMBERS)
    if members ~= "" then return members end
  end
  return word
end

---The names in a list, with aliases spelt out. A "!" before an alias goes before each of its names.
---@param typed string
---@return string[]
function players.words(typed)
  local limits, words, count = require "data.limits", {}, 0
  for mark, word in typed:gmatch("(!?)([^%s,]+)") do
    count = count + 1
    for name in aliased(word):gmatch("%S+") do
      words[#words + 1] = mark .. name
    end
    if count > limits.NAMES_TYPED or #words > limits.SHORT_LIST then
      refuse("Give at most ", limits.NAMES_TYPED, " names at once, or ", limits.SHORT_LIST, " through aliases.")
    end
  end
  return words
end

---The players whom some names mean, once each. `me` is told of each name that fits nobody, and refused if none does.
---@param typed string
---@return Object[]
function players.several(typed)
  local found, seen, reasons = {}, {}, {}
  for _, word in ipairs(players.words(typed)) do
    local player, reason = players.find(word)
    if not player then
      reasons[#reasons + 1] = reason
    elseif not seen[player] then
      found[#found + 1], seen[player] = player, true
    end
  end
  if #found == 0 then refuse(reasons[1] and table.concat(reasons, "\n") or "Name at least one player.") end
  if reasons[1] then print(text.style(table.concat(reasons, "\n"), "refusal")) end
  return found
end

return players
