-- The words that speak on a channel, such as "+pub". Each is a link: on #0 for a channel that a wizard made, and
-- otherwise on the player who asked for it, so that no player can take a word from the whole world.
--
-- Stores:  aliases/<player>/<word>, its link and its channel's key
local limits = require "rules.limits"

local aliases = {}

---@class SocialAlias
---@field link Object
---@field channel string

local KEY_PREFIX = "speak-"
local PRIVATE = "_/private" -- no stranger's link hears a line that starts with the word
local SHORT = 3 -- letters of a name that make its short form

---@param name string
---@param channel SocialChannel
---@param source Object?
---@return Fields
local function link_fields(name, channel, source)
  local help = '"%s TEXT" speaks on the %s channel, and "%s :TEXT" poses.\nIt also takes on, off, who and last. %s'
  local word = name:match("^[^;]+")
  return {
    name = name,
    description = help:format(word, channel.name, word, 'See "help @channel".'),
    location = source,
    destinations = { script },
    properties = { [PRIVATE] = "yes" },
  }
end

---Whether a link on #0 answers to a word, be it this package's or anyone's.
---@param word string
---@return boolean
local function is_worldwide(word)
  for _, link in ipairs(world.get(0):links()) do
    if (";" .. link.name:lower() .. ";"):find(";" .. word .. ";", 1, true) then return true end
  end
  return false
end

---Gives a channel "+nam" and "+name" everywhere, as far as they are free.
---@param channel SocialChannel
function aliases.add_worldwide(channel)
  local words = {}
  for _, word in ipairs { "+" .. channel.key:sub(1, SHORT), "+" .. channel.key } do
    if word ~= words[1] and not is_worldwide(word) then words[#words + 1] = word end
  end
  if #words == 0 then return end
  pkg.ensure(KEY_PREFIX .. channel.key, "link", link_fields(table.concat(words, ";"), channel, world.get(0)))
end

---Keeps the words of a channel that is not public out of "help".
---@param channel SocialChannel
function aliases.advertise(channel)
  local link = pkg.find(KEY_PREFIX .. channel.key)
  if link then link:update { flags = { channel.access == "public" and "!dark" or "dark" } } end
end

---@param id integer
---@return table<string, SocialAlias>
local function all_of(id) return store:get("aliases/" .. id, {}) end

---The words with which `me` can speak on a channel, their own first.
---@param channel SocialChannel
---@return string[]
function aliases.words(channel)
  local words = {}
  for word, alias in pairs(all_of(me.id)) do
    if alias.channel == channel.key then words[#words + 1] = word end
  end
  table.sort(words)
  local link = pkg.find(KEY_PREFIX .. channel.key)
  words[#words + 1] = link and link.name:match("^[^;]+")
  return words
end

---@param word string In lower case.
---@return string? key The channel of one of `me`'s own words.
function aliases.channel_of(word)
  local alias = all_of(me.id)[word]
  return alias and alias.channel
end

---@param link Object
---@return string? key The channel that it speaks on, whatever it is now called.
function aliases.target(link)
  if link.key then return link.key:sub(#KEY_PREFIX + 1) end
  for _, alias in pairs(all_of(link.location.id)) do
    if alias.link == link then return alias.channel end
  end
  return nil
end

---@param id integer
---@param word string
function aliases.remove(id, word)
  local alias = all_of(id)[word]
  if alias and alias.link.valid then alias.link:recycle() end
  store:set("aliases/" .. id .. "/" .. word, nil)
end

---Gives `me` a word of their own.
---@param word string In lower case.
---@param channel SocialChannel
function aliases.add(word, channel)
  if not word:find("^%+?[a-z][a-z0-9_-]*$") or #word > limits.ALIAS then
    refuse('An alias is one word such as "pub" or "+p", of at most ', limits.ALIAS, " letters and digits.")
  end
  if is_worldwide(word) then refuse('"', word, '" is a command already. Choose another alias.') end
  aliases.remove(me.id, word)
  if #store:keys("aliases/" .. me.id) >= limits.ALIASES then
    refuse("You can have at most ", limits.ALIASES, ' aliases. "delcom" one first.')
  end
  local made, link = pcall(world.create, "link", link_fields(word, channel, me))
  if not made then refuse('"', word, '" cannot be an alias. Choose another.') end -- such as "home"
  ---@type SocialAlias
  local alias = { link = link, channel = channel.key }
  store:set("aliases/" .. me.id .. "/" .. word, alias)
end

---@param id integer
---@param channel SocialChannel
function aliases.remove_all(id, channel)
  for word, alias in pairs(all_of(id)) do
    if alias.channel == channel.key then aliases.remove(id, word) end
  end
end

---@param channel SocialChannel
function aliases.remove_worldwide(channel)
  local link = pkg.find(KEY_PREFIX .. channel.key)
  if link then link:recycle() end
end

---Marks the words that version 1 made, as far as one run may.
---@param after integer The number of the last link that is done.
---@return integer? last Where to go on, if some are left.
function aliases.make_private(after)
  for _, link in ipairs(pkg.objects()) do
    if link.id > after and (not link.key or link.key:find(KEY_PREFIX, 1, true) == 1) then
      link:set(PRIVATE, "yes")
      if should_yield() then return link.id end
    end
  end
end

---The links went with the player.
---@param id integer A player who was removed.
function aliases.forget(id) store:set("aliases/" .. id, nil) end

return aliases
