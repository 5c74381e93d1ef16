-- The +bb commands, as on Myrddin's bulletin board.
local boards = require "state.boards"
local parse = require "parse"
local posting = require "commands.board_posting"
local ranks = require "rules.ranks"
local reading = require "commands.board_reading"

---@param args string
local function join(args)
  local board = reading.board(args)
  boards.follow(board, me.id, true)
  print("You follow ", board.name, ", and will hear of its new posts.")
end

---@param args string
local function leave(args)
  local board = reading.board(args)
  boards.follow(board, me.id, false)
  print("You have left ", board.name, ", and will hear no more of it.")
end

---@param args string
local function new_group(args)
  local board = boards.create(args)
  print(board.name, " is made, as board ", board.number, ".")
end

---@param args string
local function clear_group(args)
  local board = reading.board(args)
  print("That deletes ", board.name, ' and all its posts for good. To go on, type "+bbconfirm ', board.number, '".')
end

---It takes only the number, which cannot be mistaken for another board's.
---@param args string
---@return false?
local function confirm(args)
  if not parse.integer(args) then return false end
  local board = reading.board(args)
  boards.delete(board)
  print(board.name, " is deleted.")
end

---@param field "readers"|"writers"
---@param doing string
---@return fun(args: string): false?
local function locker(field, doing)
  return function(args)
    local name, typed = parse.split(args)
    if not typed then return false end
    local who = typed:lower():gsub("^flag/", "")
    local open = who == "all" or who == ""
    local rank = not open and ranks.parse(who) or nil
    if not open and not rank then return false end
    local board = reading.board(name)
    board[field] = rank
    boards.save(board)
    print(rank and "Only " .. ranks.holders(rank) or "Everyone", " may ", doing, " ", board.name, ".")
  end
end

---@return boolean
local function is_wizard() return me.wizard end

-- stylua: ignore
---@type Command[]
return {
  { name = "+bbread", usage = "[BOARD[/LIST]]", run = reading.read, help = "Lists boards or posts, or reads some." },
  { name = "+bblist", run = reading.list_boards, help = "Lists the boards." },
  { name = "+bbnew", aliases = { "+bbnext" }, usage = "[BOARD]", run = reading.next,
    help = "Reads the next unread post." },
  { name = "+bbscan", run = reading.scan, help = "Counts the unread posts." },
  { name = "+bbcatchup", usage = "BOARD|all", run = reading.catch_up, help = "Marks them as read." },
  { name = "+bbsearch", usage = "BOARD/TEXT", run = reading.search, help = "Finds posts by author or words." },
  { name = "+bbjoin", usage = "BOARD", run = join, help = "Has you told of its new posts." },
  { name = "+bbleave", usage = "BOARD", run = leave, help = "Ends that, and leaves it out of scans." },
  { name = "+bbpost", usage = "[BOARD/SUBJECT[=TEXT]]", run = posting.post, help = "Posts, now or by a draft." },
  { name = "+bbwrite", aliases = { "+bb" }, usage = "TEXT", run = posting.write, help = "Adds a paragraph to it." },
  { name = "+bbproof", run = posting.proof, help = "Shows it." },
  { name = "+bbtoss", run = posting.toss, help = "Drops it." },
  { name = "+bbedit", usage = "BOARD/POST=OLD/NEW", run = posting.edit, help = 'Edits a post, or a draft\'s "text".' },
  { name = "+bbmove", usage = "BOARD/LIST to BOARD", run = posting.move, help = "Moves posts of yours." },
  { name = "+bbremove", usage = "BOARD/LIST", run = posting.remove, help = "Removes posts of yours." },
  { name = "+bbnewgroup", usage = "NAME", run = new_group, allowed = is_wizard, audited = true,
    help = "Makes a board." },
  { name = "+bblock", usage = "BOARD=wizard|all|POWER", run = locker("readers", "read"), allowed = is_wizard,
    audited = true, help = "Says who may read it." },
  { name = "+bbwritelock", usage = "BOARD=wizard|all|POWER", run = locker("writers", "post on"), allowed = is_wizard,
    audited = true, help = "Says who may post on it." },
  { name = "+bbcleargroup", usage = "BOARD", run = clear_group, allowed = is_wizard, audited = true,
    help = "Asks to delete a board." },
  { name = "+bbconfirm", usage = "NUMBER", run = confirm, allowed = is_wizard, audited = true,
    help = "Deletes it." },
}
