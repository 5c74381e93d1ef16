-- What the holders of the power pages type. Each book has the same switches.
local books = require "state.books"
local checks = require "checks"
local finding = require "commands.finding"
local format = require "format"
local notices = require "screens.notices"
local parse = require "parse"
local saving = require "commands.saving"

local BOOKS = { "news", "rules", "help" }

---Each takes the book and what stands on either side of the first "=", and returns false for its usage line.
---@alias StaffSwitch fun(book: StaffBook, left: string, right: string?): boolean?

---@type StaffSwitch
local function write(book, left, right)
  local title = saving.title(book, left)
  if not right then return require("commands.pasting").begin(book, title) end
  saving.save(book, title, text.paragraphs(right))
end

---@type StaffSwitch
local function append(book, left, right)
  if not right then return false end
  local page = finding.page(book, left)
  saving.save(book, page.title, book:text(page) .. "\n" .. text.paragraphs(right))
end

---@type StaffSwitch
local function replace(book, left, right)
  local old, new = parse.split(right or "")
  if old == "" or not new then return false end
  old, new = text.paragraphs(old), text.paragraphs(new)
  local page, most = finding.page(book, left), require("data.limits").PAGE
  local pattern = old:gsub("%p", "%%%0")
  local _, count = book:text(page):gsub(pattern, "")
  if count == 0 then refuse('"', page.title, '" does not hold "', old, '". Capitals count.') end
  if count * text.len(new) > most then refuse("A page can have at most ", format.number(most), " characters.") end
  local body = book:text(page):gsub(pattern, function() return new end)
  saving.check_body(body)
  if not body:find("%S") then refuse('That would leave the page empty. "', book.name, '/remove" removes one.') end
  book:mend(page, { body = body })
  print("Changed in ", format.count(count, "place"), ' in "', page.title, '".')
end

---@type StaffSwitch
local function rename(book, left, right)
  if not right then return false end
  local page, title = finding.page(book, left), finding.title(right)
  saving.check_title(title)
  if (book:titled(title) or page) ~= page then refuse('There is a page called "', title, '" already.') end
  print('"', page.title, '" is now called "', title, '".')
  book:mend(page, { title = title })
end

---@type StaffSwitch
local function move(book, left, right)
  local number = parse.integer(right or "")
  if not number then return false end
  local page = finding.page(book, left)
  if not book.pages[number] then refuse("Give a place from 1 to ", #book.pages, ".") end
  book:mend(page, { number = number })
  print('"', page.title, '" is now number ', number, ".")
end

---@type StaffSwitch
local function remove(book, left, right)
  if right then return false end
  local page = finding.page(book, left)
  book:remove(page)
  print('Removed "', page.title, '". ', notices.button(book.name .. "/undo"), " brings it back.")
end

---@type StaffSwitch
local function undo(book, left)
  if left ~= "" then return false end
  if not book:undo() then refuse("No ", book.name, " page has been changed, so there is nothing to undo.") end
  print("The last change to the ", book.name, " pages is taken back. The same again redoes it.")
end

local SWITCHES = {
  { "write", "TITLE[=TEXT]", write },
  { "add", "TITLE[=TEXT]", write },
  { "append", "TITLE=TEXT", append },
  { "replace", "TITLE=OLD=NEW", replace },
  { "rename", "TITLE=NEW TITLE", rename },
  { "move", "TITLE=NUMBER", move },
  { "remove", "TITLE", remove },
  { "delete", "TITLE", remove },
  { "undo", nil, undo },
}

local function list_all()
  for _, name in ipairs(BOOKS) do
    local book = books.open(name)
    print(text.style(format.count(#book.pages, name .. " page"), "heading"))
    if #book.pages > 0 then print(require("screens.pages").list(book, {})) end
  end
  print(notices.button("help @pages"), " says how to write them.")
end

---@type Command[]
local commands = { { name = "@pages", run = list_all } }
for _, name in ipairs(BOOKS) do
  for _, switch in ipairs(SWITCHES) do
    commands[#commands + 1] = {
      name = name .. "/" .. switch[1],
      aliases = name == "help" and { "info/" .. switch[1] } or nil,
      usage = switch[2],
      run = function(args)
        checks.voice("change pages")
        return switch[3](books.open(name), parse.split(args))
      end,
    }
  end
end
return commands
