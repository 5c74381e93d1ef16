-- News, rules and help: three books of pages. A page's number is its place in its book.
--
-- Stores:  books/<book>/index, the pages in order, as JSON
--          books/<book>/texts/<serial>
--          books/<book>/undo, the index and the one text as they were before the last change
--          books/<book>/editions, the edition of each page, which is all that a login reads
--          serial, from which serials and editions are drawn
local books = {}

---@class StaffPage
---@field serial integer
---@field edition integer It changes when there is something new to read.
---@field title string
---@field time number
---@field by string

---@class StaffBook
---@field name string "news", "rules" or "help".
---@field pages StaffPage[]
local Book = {}
Book.__index = Book

---@param ... string|integer
---@return string
function Book:path(...) return table.concat({ "books", self.name, ... }, "/") end

---@return string[]
function Book:titles()
  local titles = {}
  for i, page in ipairs(self.pages) do
    titles[i] = page.title
  end
  return titles
end

---The page with just this title, in any case.
---@param title string
---@return StaffPage?
function Book:titled(title)
  local wanted = text.lower(title)
  for _, page in ipairs(self.pages) do
    if text.lower(page.title) == wanted then return page end
  end
  return nil
end

---@param page StaffPage
---@return integer?
function Book:number(page)
  for number, other in ipairs(self.pages) do
    if other == page then return number end
  end
  return nil
end

---@param page StaffPage
---@return string
function Book:text(page) return store:get(self:path("texts", page.serial)) end

---Stores the index, and a page's text, which is nil if the page is gone. What they replace is kept for undo.
---@private
---@param serial integer
---@param body string?
function Book:commit(serial, body)
  local index, texts = self:path("index"), self:path("texts", serial)
  local before = { index = store:get(index, "[]"), serial = serial, body = store:get(texts) }
  store:set(self:path("undo"), before)
  store:set(index, json.encode(self.pages))
  store:set(texts, body)
  local editions = {}
  for i, page in ipairs(self.pages) do
    editions[i] = page.edition
  end
  store:set(self:path("editions"), table.concat(editions, " "))
end

---Adds a page at the end, or gives the one with this title a new edition.
---@param title string
---@param body string
---@return StaffPage
function Book:write(title, body)
  local edition, page = store:add("serial", 1), self:titled(title)
  if not page then
    page = { serial = edition, title = title, edition = edition, time = 0, by = "" }
    self.pages[#self.pages + 1] = page
  end
  page.edition, page.time, page.by = edition, math.floor(now()), me.name
  self:commit(page.serial, body)
  return page
end

---Changes a page without making it unread.
---@param page StaffPage
---@param change { title?: string, body?: string, number?: integer }
function Book:mend(page, change)
  page.title = change.title or page.title
  if change.number then
    table.remove(self.pages, self:number(page))
    table.insert(self.pages, change.number, page)
  end
  self:commit(page.serial, change.body or self:text(page))
end

---@param page StaffPage
function Book:remove(page)
  table.remove(self.pages, self:number(page))
  self:commit(page.serial, nil)
end

---Takes back the last change, which is itself a change.
---@return boolean undone
function Book:undo()
  local before = store:get(self:path("undo"))
  if not before then return false end
  self.pages = json.decode(before.index)
  self:commit(before.serial, before.body)
  return true
end

---@param name string
---@return StaffBook
function books.open(name)
  local book = setmetatable({ name = name }, Book) --[[@as StaffBook]]
  book.pages = json.decode(store:get(book:path("index"), "[]"))
  return book
end

return books
