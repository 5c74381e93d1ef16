-- From what was typed to a page.
local finding = {}

---A title with single spaces, and without the quotes that some put around one.
---@param typed string
---@return string
function finding.title(typed) return require("parse").trim(((typed:match('^"(.*)"$') or typed):gsub("%s+", " "))) end

---The page that a number, a title or the start of one means. Otherwise it refuses.
---@param book StaffBook
---@param typed string
---@return StaffPage
function finding.page(book, typed)
  local number = typed:match("^#?(%d+)$")
  if not number then
    return require("match").one(finding.title(typed), book.pages, {
      names = function(page) return page.title end,
      what = book.name .. " page",
    })
  end
  local list = require("screens.pages").reader(book) .. "/list"
  return book.pages[tonumber(number)]
    or refuse("There is no ", book.name, " page ", number, '. "', list, '" lists them.')
end

return finding
