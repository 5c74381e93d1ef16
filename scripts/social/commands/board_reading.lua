-- Finding boards and posts, and reading them.
local boards = require "state.boards"
local format = require "format"
local match = require "match"
local number_lists = require "rules.number_lists"
local parse = require "parse"
local player_names = require "screens.player_names"
local ranks = require "rules.ranks"
local screens = require "screens.messages"

local reading = {}

local NUMBER = { title = "No.", align = "right" }

---The board that `me` means by a number, a name or its start.
---@param typed string
---@return SocialBoard
function reading.board(typed)
  local open, number = boards.open_to(me), parse.integer(typed)
  if not number then return match.one(typed, open, { what = "board" }) end
  local found
  for _, board in ipairs(open) do
    if board.number == number then found = board end
  end
  if not found then refuse("There is no board ", typed, '. "+bbread" lists them.') end
  return found
end

---The posts that "BOARD/LIST" names, of which there is at least one.
---@param typed string
---@return SocialBoard
---@return SocialPost[]
function reading.posts(typed)
  local name, list = parse.split(typed, "/")
  local board = reading.board(name)
  local picked = list and number_lists.from(list, boards.posts(board, me))
  if not picked then refuse('Choose posts by board and number, as in "1/3", "1/2-5" or "1/u" for the unread.') end
  if #picked == 0 then
    refuse("No post on ", board.name, ' fits "', list, '". "+bbread ', board.number, '" lists them.')
  end
  return board, picked --[[@as SocialPost[] ]]
end

---@param board SocialBoard
---@param post SocialPost
---@return string
function reading.address(board, post) return board.number .. "/" .. post.number end

function reading.list_boards()
  local rows = {}
  for i, board in ipairs(boards.open_to(me)) do
    local posters = board.writers or board.readers
    if board.readers == "wizard" then posters = board.readers end
    rows[i] = {
      board.number,
      text.command(board.name, "+bbread " .. board.number),
      #boards.posts(board, me),
      #boards.unread(board, me),
      boards.standing(board, me) == "following" and "yes" or "no",
      posters and ranks.label(posters) or "everyone",
    }
  end
  if #rows == 0 then refuse('There are no boards. A wizard can make one with "+bbnewgroup NAME".') end
  local posts, unread = { title = "Posts", align = "right" }, { title = "Unread", align = "right" }
  print(text.table(rows, { NUMBER, "Board", posts, unread, "Following", "Who posts" }))
  print('"+bbread NUMBER" lists the posts on one, and ', screens.button("+bbhelp"), " lists the rest.")
end

---@param board SocialBoard
---@param posts SocialPost[]
local function list_posts(board, posts)
  local rows = {}
  for i, post in ipairs(posts) do
    local address = reading.address(board, post)
    local button = text.command(address, "+bbread " .. address)
    rows[i] =
      { button, post.unread and "unread" or "read", player_names.author(post), screens.day(post.time), post.subject }
  end
  print(text.style(board.name, "heading"))
  print(text.table(rows, { NUMBER, "Status", "From", "Date", "Subject" }))
  print(screens.button("+bbread " .. reading.address(board, posts[#posts])), " reads the last of these.")
end

---@param typed string
local function show(typed)
  local board, posts = reading.posts(typed)
  local shown = screens.some(
    posts,
    function(post) screens.letter(board.name .. " " .. reading.address(board, post), post, boards.body(board, post)) end
  )
  boards.mark_read(board, me.id, shown)
end

---@param args string
function reading.read(args)
  if args == "" then return reading.list_boards() end
  if args:find("/", 1, true) then return show(args) end
  local board = reading.board(args)
  local posts = boards.posts(board, me)
  if #posts == 0 then return print("There are no posts on ", board.name, ".") end
  list_posts(board, posts)
end

---The board that is named, or all that `me` has not left.
---@param typed string
---@return SocialBoard[]
local function scanned(typed)
  if typed ~= "" then return { reading.board(typed) } end
  local kept = {}
  for _, board in ipairs(boards.open_to(me)) do
    if boards.standing(board, me) ~= "left" then kept[#kept + 1] = board end
  end
  return kept
end

---@param args string
function reading.next(args)
  for _, board in ipairs(scanned(args)) do
    local number = boards.unread(board, me)[1]
    if number then return show(board.number .. "/" .. number) end
  end
  print("There are no unread posts.")
end

---@param args string
function reading.scan(args)
  local found = false
  for _, board in ipairs(scanned(args)) do
    local count, button = #boards.unread(board, me), screens.button("+bbread " .. board.number .. "/u")
    if count > 0 then print(board.name, " has ", format.count(count, "unread post"), ": ", button, ".") end
    found = found or count > 0
  end
  if not found then print("There are no unread posts.") end
end

---@param args string
function reading.catch_up(args)
  local chosen, names = {}, {}
  if args:lower() == "all" then
    chosen = boards.open_to(me)
  elseif args:find("^%d[%d%s,]*$") then
    for number in args:gmatch("%d+") do
      chosen[#chosen + 1] = reading.board(number)
    end
  else
    chosen = { reading.board(args) }
  end
  for i, board in ipairs(chosen) do
    boards.catch_up(board, me.id)
    names[i] = board.name
  end
  print("All posts on ", #names > 0 and format.list(names) or "the boards", " are marked as read.")
end

---@param args string
---@return false?
function reading.search(args)
  local name, sought = parse.split(args, "/")
  if not sought or sought == "" then return false end
  local board, wanted, found = reading.board(name), text.lower(sought), {}
  for _, post in ipairs(boards.posts(board, me)) do
    local whole = player_names.author(post) .. "\n" .. post.subject .. "\n" .. boards.body(board, post)
    if text.lower(whole):find(wanted, 1, true) then found[#found + 1] = post end
  end
  if #found == 0 then return print("No post on ", board.name, ' holds "', sought, '".') end
  list_posts(board, found)
end

return reading
