-- A message or post that is written a paragraph at a time. A player has at most one of each.
--
-- Stores:  drafts/<player>/<kind>
local checks = require "commands.checks"
local limits = require "rules.limits"
local screens = require "screens.messages"

---@class SocialDraft
---@field to any The addressees' numbers, or the board's.
---@field subject string
---@field body string

---@class SocialDrafts
---@field kind string "message" or "post".
---@field start string The commands, as hints name them.
---@field add string
---@field send string
---@field toss string
local Drafts = {}
Drafts.__index = Drafts

---@return string
function Drafts:path() return "drafts/" .. me.id .. "/" .. self.kind end

---@return SocialDraft
function Drafts:current()
  return store:get(self:path()) or refuse("You are not writing a ", self.kind, '. "', self.start, '" starts one.')
end

---@param draft SocialDraft
function Drafts:save(draft)
  checks.length(draft.subject, limits.SUBJECT, "A subject")
  checks.length(draft.body, limits.TEXT, "A " .. self.kind)
  store:set(self:path(), draft)
end

---@param to any
---@param subject string
function Drafts:begin(to, subject)
  if store:get(self:path()) then
    refuse("You are writing a ", self.kind, ' already. "', self.send, '" sends it, and "', self.toss, '" drops it.')
  end
  self:save { to = to, subject = subject, body = "" }
  print("You start a ", self.kind, '. "', self.add, '" adds to it, and "', self.send, '" sends it.')
end

---@param typed string
function Drafts:append(typed)
  local draft, paragraph = self:current(), text.paragraphs(typed)
  draft.body = draft.body == "" and paragraph or draft.body .. "\n" .. paragraph
  self:save(draft)
  print("Added to your ", self.kind, ".")
end

---@param to string Whom or where it is for.
function Drafts:proof(to)
  local draft = self:current()
  print(text.style("Draft for " .. to .. ": " .. draft.subject, "heading"))
  print(screens.indented(draft.body))
end

function Drafts:discard()
  self:current()
  store:set(self:path(), nil)
  print("Your unsent ", self.kind, " is dropped.")
end

---Hands the draft over for sending. If that is then refused, the draft is back.
---@return SocialDraft
function Drafts:take()
  local draft = self:current()
  if draft.body == "" then refuse("Your ", self.kind, ' has no text yet. "', self.add, '" adds some.') end
  store:set(self:path(), nil)
  return draft
end

local drafts = {}

---@param fields { kind: string, start: string, add: string, send: string, toss: string }
---@return SocialDrafts
function drafts.new(fields)
  return setmetatable(fields, Drafts) --[[@as SocialDrafts]]
end

---@param id integer A player who was removed.
function drafts.forget(id) store:set("drafts/" .. id, nil) end

return drafts
