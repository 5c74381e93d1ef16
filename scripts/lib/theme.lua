-- Re-theming one install of a game from inside the world. The changes are stored in the install, laid over the data of
-- its files, and count only once the game's own checker has passed them. Nothing that is typed is ever run.
--
--   local market = theme.new {
--     command = "market theme",
--     data = function() return require "data" end,
--     check = function(data) return require("checker").build(data) end,
--     changed = function(rules) require("rooms").build(rules) end,
--     fields = function()
--       return {
--         title = "text",
--         start = { cash = "number", street = theme.reference "streets" },
--         wares = theme.entries { name = "text", price = "range", rare = "flag" },
--         streets = theme.entries { name = "text", links = theme.references "streets" },
--       }
--     end,
--   }
--   function on.install() market:report() require("rooms").build(market:rules()) end
--   function on.theme_line(e) market:answer(e) end
--
-- The game reads market:rules(), its "theme" command calls market:run(args), and package.lua's check calls
-- market:plain(). Whoever controls the install may then type, after the game's word:
--
--   theme [PATH]                             shows the sections, or a part such as wares/ale
--   theme set PATH=VALUE                     changes a field
--   theme add SECTION ID[=FIELD=VALUE; ...]  makes an entry
--   theme remove PATH                        removes an entry or all of a section, or empties a field
--   theme reset [PATH]                       goes back to what the files say
--   theme undo                               takes back the last change, reset or paste
--   theme edit                               takes many such lines, and checks them as one at "." or ".save"
--   theme list                               lists the changes, to paste into "theme edit"
--
-- An entry answers to its id or its name, in any case. Text needs no quotes; the other values look like 1,500 or
-- 200-500 or yes, and lists have commas. A theme holds 2,000 changes and 128 KB, and a value 4,000 bytes.
--
-- If the files change, a stored change that no longer fits is passed over. If the checker then refuses the rest, the
-- game runs as its files have it. The changes are kept, and the owner is told. It all lies under "theme" in the store.
local theme = {}

---What may be changed at a path: "text", "number", "range" (a number or two), "flag" or "list" (of texts); a function
---that makes plain data of what was typed, or refuses; a table of such by name; or what theme.entries,
---theme.reference or theme.references gives. What is not named cannot be changed, and survives as it is.
---@alias ThemeField string|table|fun(typed: string): any

---What a game tells the library. The checker must neither write to the data nor touch the world.
---@class ThemeOptions
---@field command string What is typed to reach it, for hints: "trade theme".
---@field data fun(): table The data as the files have it. It is never written to, and may hold functions.
---@field fields fun(): table The ThemeField of each name at the top of the data.
---@field check fun(data: table): any Makes plain rules of the data, or raises an error.
---@field changed? fun(rules: any) Runs after each change, which is undone if this refuses.
---@field handler? string The name in `on` that calls Theme:answer. The default is "theme_line".

---A game's theme, from theme.new.
---@class Theme
---@field options ThemeOptions
local Theme = {}
Theme.__index = Theme

---Makes a game's theme. It reads nothing until it is used.
---@param options ThemeOptions
---@return Theme
function theme.new(options) return setmetatable({ options = options }, Theme) end

---How a section's entries are kept. One with no id goes by the name that the files give it, or else by its number.
---@class ThemeEntries
---@field map? boolean Whether the section is keyed by id. Otherwise it is a list.
---@field id? string|false The field with the id of an entry in a list: "id" by default, or false for none.
---@field name? string The field with an entry's name. The default is "name". A new entry's starts as its id.
---@field fixed? boolean Whether entries can be neither added nor removed.
---@field new? fun(id: string): table What a new entry starts with.
---@field has? fun(entry: table, field: string): boolean Whether a field applies to an entry. By default all do.

---Describes a section whose entries are alike.
---@param each ThemeField An entry's fields, or what kind of value an entry is.
---@param options? ThemeEntries
---@return ThemeField
function theme.entries(each, options) return { "entries", each = each, options = options or {} } end

---Describes a field that holds the id of an entry, for which its name may be typed.
---@param section string A name at the top of the data.
---@return ThemeField
function theme.reference(section) return { "reference", section = section } end

---Describes a field that holds a list of ids.
---@param section string A name at the top of the data.
---@param words? string[] Words that may stand alone in place of the list.
---@return ThemeField
function theme.references(section, words) return { "references", section = section, words = words or {} } end

---The checked rules with no changes, which all installs share. It does not touch the world.
---@return any
function Theme:plain()
  return pkg.cache("theme/plain", function() return self.options.check(self.options.data()) end)
end

---This install's checked rules, read-only. They are built again only after a change.
---@return any
function Theme:rules()
  if not store:get("theme/edition") then return self:plain() end
  return require("theme.saved").outcome(self).rules or self:plain()
end

---Runs what `me` typed after "theme". It refuses anyone who does not control the install.
---@param args string
function Theme:run(args) require("theme.commands").run(self, args) end

---Takes a line of "theme edit".
---@param e Event
function Theme:answer(e) require("theme.editor").answer(self, e.text) end

---Tells the owner, and @errors, of changes that no longer fit the files. Call it in on.install.
function Theme:report()
  local trouble = require("theme.saved").trouble(self)
  if not trouble then return end
  warn(trouble)
  script.owner:tell(trouble)
end

return theme
