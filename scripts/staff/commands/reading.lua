-- news, rules and info.
local books = require "state.books"
local finding = require "commands.finding"
local limits = require "data.limits"
local notices = require "screens.notices"
local screens = require "screens.pages"
local unread = require "state.unread"

local NOTHING = {
  news = "There is no news.",
  rules = "The staff have written no rules.",
  help = 'The staff have written no help pages. "help" lists the commands.',
}

---@param book StaffBook
local function list(book)
  if #book.pages == 0 then return print(NOTHING[book.name]) end
  print(screens.list(book, book.name == "news" and unread.editions(me.id) or {}))
  print('"', screens.reader(book), ' NUMBER" shows one, as does its title.')
end

---Shows the first pages, as many as may be read at once.
---@param book StaffBook
---@param pages StaffPage[]
---@return StaffPage? next The first that was left out.
local function show(book, pages)
  local shown, length = {}, 0
  for i, page in ipairs(pages) do
    if length >= limits.READ_AT_ONCE then break end
    print(i > 1 and "\n" or "", screens.page(book, page))
    shown[i], length = page, length + text.len(book:text(page))
  end
  if book.name == "news" then unread.mark(me.id, shown) end
  return pages[#shown + 1]
end

---@param book StaffBook
local function show_unread(book)
  local editions, pages = unread.editions(me.id), {}
  for _, page in ipairs(book.pages) do
    if editions[page.edition] then pages[#pages + 1] = page end
  end
  if #pages == 0 then return list(book) end
  if show(book, pages) then print("\nThere is more: type ", notices.button("news"), " again.") end
end

---@param book StaffBook
local function show_all(book)
  if #book.pages == 0 then return list(book) end
  local left_out = show(book, book.pages)
  if left_out then
    local next_page = notices.button("rules " .. book:number(left_out))
    print("\nThere are more: ", next_page, " is next, and ", notices.button("rules/list"), " lists them.")
  end
end

local BARE = { news = show_unread, rules = show_all, help = list }

local function catch_up()
  unread.mark(me.id, books.open("news").pages)
  print("All the news now counts as read.")
end

---@param name string The book's.
---@return Command[]
return function(name)
  local stem = name == "help" and "info" or name
  local function read(args)
    local book = books.open(name)
    if args == "" or #book.pages == 0 then return BARE[name](book) end
    show(book, { finding.page(book, args) })
  end
  ---@type Command[]
  local commands = {
    { name = stem, aliases = name ~= "help" and { "+" .. stem } or nil, usage = "[TITLE]", run = read },
    {
      name = stem .. "/list",
      aliases = name == "help" and { "help/list" } or nil,
      run = function() list(books.open(name)) end,
    },
  }
  if name == "news" then commands[#commands + 1] = { name = "news/catchup", run = catch_up } end
  return commands
end
