-- Reads the game's own names and texts, which are in game.json and in no ruleset.
local schema = require "schema"

local game_texts = {}

local LONGEST_WORD, LONGEST_NAME = 30, 60
local LOBBY_COMMANDS = { "office", "visit", "ranking", "rankings", "rules", "speed", "karma" }

---@class KarmaWords What things are called. Those with a capital start a sentence.
---@field karma string
---@field Karma string
---@field cash string
---@field Cash string
---@field profile string
---@field profiles string
---@field Profiles string
---@field adviser string
---@field Adviser string
---@field database string
---@field before_money string
---@field after_money string

---@class KarmaPlace
---@field name string An office's has a "%s" for its owner.
---@field description string
---@field refusal? string
---@field door? string What to type to go in.
---@field link? string The door with its aliases.

---Makes a reader of text that has exactly one "%s".
---@param read SchemaReader
---@param meaning string
---@return SchemaReader
function game_texts.with_blank(read, meaning)
  return function(value, place, load)
    local written = read(value, place, load)
    local at = written and written:find("%s", 1, true)
    if written and (not at or written:find("%s", at + 1, true)) then
      schema.fail(place, "must hold %s once, where " .. meaning .. " goes")
    end
    return written
  end
end

---Makes a reader of text that lacks some characters.
---@param options SchemaText
---@param pattern string
---@param why string
---@return SchemaReader
local function without(options, pattern, why)
  local read = schema.text(options)
  return function(value, place, load)
    local written = read(value, place, load)
    local found = written and written:match(pattern)
    if found then schema.fail(place, 'cannot hold "' .. found .. '", ' .. why) end
    return written
  end
end

-- These end up in objects' messages, where the server would run what is in braces.
local BRACES = "which would start a program"
local word = without({ longest = LONGEST_WORD }, "{", BRACES)
local message = without({ lines = true }, "{", BRACES)
local name = without({ longest = LONGEST_NAME }, "[{;=&|]", "which has a meaning of its own in names")
local line = schema.text { optional = true }
local door = schema.record {
  name = name,
  aliases = without({ longest = LONGEST_NAME, optional = true }, "[{=&|]", "which has a meaning of its own in names"),
  description = message,
  refusal = message,
}

local read_words = schema.record {
  karma = word,
  cash = word,
  money = game_texts.with_blank(word, "the amount"),
  profile = word,
  profiles = word,
  adviser = word,
}
local read_places = schema.record {
  tower = schema.record { name = name, description = message },
  office = schema.record { name = game_texts.with_blank(name, "its owner's name"), description = message },
  garden = door,
  backroom = door,
}

---@param s string
---@return string
local function capital(s) return text.sub(s, 1, 1):upper() .. text.sub(s, 2) end

---@param places table<string, table>
local function name_doors(places)
  local taken = {}
  for _, command in ipairs(LOBBY_COMMANDS) do
    taken[command] = "a command at the " .. places.tower.name
  end
  for _, key in ipairs { "garden", "backroom" } do
    local place = places[key]
    place.door = text.lower(place.name):gsub("^the ", "")
    place.link = place.door .. (place.aliases and ";" .. place.aliases or "")
    local claim = "a name of the door to " .. place.name
    for alias in text.lower(place.link):gmatch "[^; ][^;]*" do
      local trimmed = alias:gsub(" $", "")
      if (taken[trimmed] or claim) ~= claim then
        schema.fail("places." .. key, 'cannot answer to "' .. trimmed .. '", which is ' .. taken[trimmed])
      end
      taken[trimmed] = claim
    end
  end
end

---@param file table With the sections of game.json.
---@param database KarmaEntry
---@return KarmaWords words
---@return table<string, KarmaPlace> places
---@return string how_to_play
function game_texts.read(file, database)
  local load, lines = { warnings = {} }, {}
  local words, places = read_words(file.words, "words", load), read_places(file.places, "places", load)
  for _, noun in ipairs { "karma", "cash", "profiles", "adviser" } do
    words[capital(noun)] = capital(words[noun])
  end
  words.before_money, words.after_money = words.money:match "^(.-)%%s(.*)$"
  words.database = database.lower_title == "database" and "database" or database.title
  name_doors(places)
  for key, written in pairs(schema.object(file.rules, "rules")) do
    local read = line(written, "rules." .. key, load)
    lines[#lines + 1] = read and (read:gsub("^%d%.", "  %0"):gsub("{(%a+)}", words))
  end
  return words, places, table.concat(lines, "\n")
end

return game_texts
