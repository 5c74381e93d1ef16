-- Writing posts, and changing them afterwards.
local boards = require "state.boards"
local checks = require "commands.checks"
local drafts = require "commands.drafts"
local format = require "format"
local limits = require "rules.limits"
local parse = require "parse"
local reading = require "commands.board_reading"
local screens = require "screens.messages"

local posting = {}

local draft = drafts.new {
  kind = "post",
  start = "+bbpost BOARD/SUBJECT",
  add = "+bbwrite TEXT",
  send = "+bbpost",
  toss = "+bbtoss",
}

---@param typed string
---@return SocialBoard
local function writable(typed)
  checks.voice("post")
  local board = reading.board(typed)
  boards.check_writer(board)
  return board
end

---@param board SocialBoard
---@param subject string
---@param body string
local function publish(board, subject, body)
  checks.length(subject, limits.SUBJECT, "A subject")
  checks.length(body, limits.TEXT, "A post")
  checks.pace(limits.POST_RATE)
  local post = { number = 0, by = me.id, name = me.name, subject = subject, time = now() }
  boards.add(board, post, body, me)
  boards.mark_read(board, me.id, { post })
  local address = reading.address(board, post)
  print("Posted on ", board.name, " as ", address, ".")
  if not boards.standing(board, me) then
    boards.follow(board, me.id, true)
    print("You now follow ", board.name, '. "+bbleave ', board.number, '" ends that.')
  end
  local news = text.style(
    { me, " has posted on ", board.name, ". ", screens.button("+bbread " .. address), " reads it." },
    "notice"
  )
  for _, player in ipairs(boards.listeners(board, me)) do
    player:tell(news)
  end
end

---@param args string
---@return false?
function posting.post(args)
  if args == "" then
    local written = draft:take()
    return publish(writable(tostring(written.to)), written.subject, written.body)
  end
  local heading, body = parse.split(args)
  local name, subject = parse.split(heading, "/")
  if not subject or subject == "" or body == "" then return false end
  local board = writable(name)
  if body then return publish(board, subject, text.paragraphs(body)) end
  draft:begin(board.number, subject)
end

---@param args string
function posting.write(args) draft:append(args) end

function posting.proof() draft:proof("board " .. draft:current().to) end

function posting.toss() draft:discard() end

---@param typed string
---@return SocialBoard
---@return SocialPost[]
local function own_posts(typed)
  local board, posts = reading.posts(typed)
  for _, post in ipairs(posts) do
    if post.by ~= me.id and not me.wizard then
      refuse("Nothing was changed: post ", reading.address(board, post), " is not yours.")
    end
    if post.by ~= me.id then world.audit() end
  end
  return board, posts
end

---@param args string
function posting.remove(args)
  local board, posts = own_posts(args)
  for _, post in ipairs(posts) do
    boards.remove(board, post.number)
  end
  print(format.count(#posts, "post"), " removed from ", board.name, ".")
end

---@param s string
---@param old string
---@param new string
---@return string changed With the first `old` replaced.
local function replaced(s, old, new)
  local first, last = s:find(old, 1, true)
  if not first then refuse('Nothing was changed: "', old, '" is not in it.') end
  return s:sub(1, first - 1) .. new .. s:sub(last + 1)
end

---@param field "subject"|"body"
---@param old string
---@param new string
local function edit_draft(field, old, new)
  local written = draft:current()
  written[field] = replaced(written[field], old, new)
  draft:save(written)
  posting.proof()
end

---@param args string
---@return false?
function posting.edit(args)
  local target, change = parse.split(args)
  local old, new = require("rules.slash_text").cut(change or "")
  if old == "" or not new then return false end
  local field = ({ text = "body", title = "subject" })[target:lower()]
  if field ~= "subject" then
    old, new = text.paragraphs(old), text.paragraphs(new)
  end
  if field then return edit_draft(field, old, new) end
  checks.voice("edit posts")
  local board, posts = own_posts(target)
  if #posts > 1 then refuse("Choose one post, by its number.") end
  writable(tostring(board.number))
  local body = replaced(boards.body(board, posts[1]), old, new)
  checks.length(body, limits.TEXT, "A post")
  checks.pace(limits.POST_RATE)
  boards.edit(board, posts[1], body)
  print("Post ", reading.address(board, posts[1]), " is changed.")
end

---@param args string
---@return false?
function posting.move(args)
  local from, name = parse.split(args, " to ")
  if not name then return false end
  local board, posts = own_posts(from)
  local target = writable(name)
  if target.number == board.number then refuse("That is on ", board.name, " already.") end
  checks.pace(limits.POST_RATE, math.min(#posts, limits.POST_RATE.burst))
  for _, post in ipairs(posts) do
    local body, address = boards.body(board, post), reading.address(board, post)
    boards.remove(board, post.number)
    boards.add(target, post, body, me)
    print("Post ", address, " is now ", reading.address(target, post), ", on ", target.name, ".")
  end
end

return posting
