-- A page that is pasted or typed a line at a time. Each line is taken as it is, with no %r.
--
-- Stores:  drafts/<player>, which outlasts a dropped connection until they start on another page
local books = require "state.books"
local saving = require "commands.saving"

local pasting = {}

local PATIENCE = 60 * 60

---@class StaffDraft
---@field book string
---@field title string
---@field body? string

---@return StaffDraft?
local function current() return store:get("drafts/" .. me.id) end

---@param draft StaffDraft?
local function keep(draft) store:set("drafts/" .. me.id, draft) end

local function ask() me:ask(nil, "pasted", { raw = true, timeout = PATIENCE, dropped = "paste_dropped" }) end

---@param book StaffBook
---@param title string
function pasting.begin(book, title)
  local draft = current()
  if draft and draft.body and draft.book == book.name and text.lower(draft.title) == text.lower(title) then
    print("You had got this far:\n", draft.body)
  else
    if draft and draft.body then print('Your unsaved page "', draft.title, '" is dropped. It said:\n', draft.body) end
    keep { book = book.name, title = title }
  end
  print('Type or paste the text. A line of just "." saves it, and ".abort" drops it.')
  ask()
end

---A refusal leaves the question open, so the rest of a paste never runs as commands.
---@param line string
function pasting.take(line)
  local draft, word = current(), require("parse").trim(line):lower()
  if not draft or word == ".abort" then
    keep(nil)
    return print("Nothing was saved.")
  end
  if word == "." or word == ".end" then
    if not me:has_power("pages") then refuse('You no longer have the power pages. ".abort" drops the text.') end
    if not draft.body then refuse('There is no text yet. Type some, or ".abort".') end
    local book = books.open(draft.book)
    keep(nil)
    return saving.save(book, saving.title(book, draft.title), draft.body)
  end
  line = line:gsub("\t", "    ")
  draft.body = draft.body and draft.body .. "\n" .. line or line
  saving.check_body(draft.body)
  keep(draft)
  ask()
end

function pasting.broken_off()
  local draft = current()
  if draft and draft.body then
    print('Your text is kept, unsaved. "', draft.book, "/write ", draft.title, '" goes on with it.')
  end
end

---@param id integer A player who was removed.
function pasting.forget(id) store:set("drafts/" .. id, nil) end

return pasting
