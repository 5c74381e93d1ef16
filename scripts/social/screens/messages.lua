-- How mail and posts look.
local format = require "format"
local limits = require "rules.limits"
local player_names = require "screens.player_names"

local screens = {}

---A command in quotes, which can be clicked.
---@param line string
---@return Text
function screens.button(line) return { '"', text.command(line), '"' } end

---@param time number
---@return string
function screens.day(time) return (format.date(time):match("^%S+")) end

---Shows a message or a post. Its text is indented, so that no line of it can pass for the server's.
---@param heading string
---@param letter SocialMessage|SocialPost
---@param body string
---@param to? string
function screens.letter(heading, letter, body, to)
  local author = world.get(letter.by)
  local show = author and function(line) me:tell_from(author, line) end or print -- so that a report can hold it
  local edited = letter.edited and ", edited" or ""
  show(text.style(heading .. ": " .. letter.subject, "heading"))
  print("From ", player_names.author(letter), to and " to " .. to or "", ", ", format.date(letter.time), " UTC", edited)
  show(screens.indented(body))
end

---@param body string
---@return string
function screens.indented(body) return "  " .. body:gsub("\n", "\n  ") end

---Shows the first few of the items, and says how many that leaves.
---@param items SocialNumbered[]
---@param show fun(item: any)
---@return any[] shown
function screens.some(items, show)
  local shown = { unpack(items, 1, math.min(#items, limits.READ_AT_ONCE)) }
  for _, item in ipairs(shown) do
    show(item)
  end
  if #items > #shown then
    print("That is ", #shown, " of ", #items, ", the most at once. The next is number ", items[#shown + 1].number, ".")
  end
  return shown
end

return screens
