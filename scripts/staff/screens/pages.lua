-- How pages look. Their text is never markup.
local format = require "format"

local screens = {}

---@param time number
---@return string
function screens.day(time) return format.date(time):sub(1, 10) end

---The command that reads a book.
---@param book StaffBook
---@return string
function screens.reader(book) return book.name == "help" and "info" or book.name end

---@param book StaffBook
---@param page StaffPage
---@return Text
function screens.page(book, page)
  local heading = page.title
  if book.name == "news" then heading = heading .. " (" .. screens.day(page.time) .. ")" end
  if book.name == "rules" then heading = book:number(page) .. ". " .. heading end
  return { text.style(heading, "heading"), "\n", book:text(page) }
end

---@param book StaffBook
---@param unread table<integer, boolean> By edition.
---@return Span
function screens.list(book, unread)
  local rows, columns = {}, { { title = "No.", align = "right" }, "Title", "Written" }
  local reader, is_staff = screens.reader(book), me:has_power("pages")
  for number, page in ipairs(book.pages) do
    local title = { text.command(page.title, reader .. " " .. number), unread[page.edition] and " (unread)" or "" }
    rows[number] = { number, title, screens.day(page.time), is_staff and page.by or nil }
  end
  if is_staff then columns[#columns + 1] = "By" end
  return text.table(rows, columns)
end

return screens
