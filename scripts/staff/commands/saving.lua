-- Checking a page and putting it in its book, whether it came on one line or was pasted.
local checks = require "checks"
local finding = require "commands.finding"
local limits = require "data.limits"
local notices = require "screens.notices"

local saving = {}

---Refuses what cannot be a title.
---@param title string
function saving.check_title(title)
  checks.length(title, limits.TITLE, "A title")
  if title == "" or title:find("^#") or title:find("^%d+$") or title:find("=", 1, true) then
    refuse('A title cannot be empty or a number, start with "#", or hold "=".')
  end
end

---@param body string
function saving.check_body(body)
  checks.length(body, limits.PAGE, "A page")
  local _, breaks = body:gsub("\n", "")
  if breaks >= limits.PAGE_LINES then refuse("A page can have at most ", limits.PAGE_LINES, " lines.") end
end

---The title under which to write: a page's, if its number was typed. It refuses a new one that there is no room for.
---@param book StaffBook
---@param typed string
---@return string
function saving.title(book, typed)
  local number = typed:match("^#?(%d+)$")
  if number then
    local page = book.pages[tonumber(number)]
      or refuse("There is no ", book.name, " page ", number, ", and a new page's title cannot be a number.")
    return page.title
  end
  local title = finding.title(typed)
  saving.check_title(title)
  if #book.pages >= limits.PAGES and not book:titled(title) then
    refuse(
      "There are ",
      limits.PAGES,
      " ",
      book.name,
      ' pages, which is the limit. "',
      book.name,
      '/remove" one first.'
    )
  end
  return title
end

---@param book StaffBook
---@param title string
---@param body string
function saving.save(book, title, body)
  checks.voice("write pages")
  saving.check_body(body)
  if not body:find("%S") then refuse('A page needs some text. "', book.name, '/remove" removes one.') end
  local replaces = book:titled(title) ~= nil
  local page = book:write(title, body)
  local reader = notices.button(book.name .. " " .. (book.name == "help" and page.title or book:number(page)))
  local after = book.name == "help" and ", after any other help of that name." or "."
  print("Saved. ", reader, " shows it", after)
  if replaces then print(notices.button(book.name .. "/undo"), " brings back what it said before.") end
end

return saving
