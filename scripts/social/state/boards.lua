-- Bulletin boards: their posts, who follows them and what each player has read. A board or post keeps its number
-- for good, so "1/12" never comes to mean another.
--
-- Stores:  boards/<board>, and boards_made
--          posts/<board>/<post> and bodies/<board>/<post>
--          follows/<board>/<player>, true for one who joined and false for one who left
--          marks/<board>/<player>, what they have read
local audience = require "state.audience"
local limits = require "rules.limits"
local player_names = require "screens.player_names"
local ranks = require "rules.ranks"

local boards = {}

---@class SocialBoard
---@field number integer
---@field name string
---@field last integer The number of the latest post ever made.
---@field readers? SocialRank
---@field writers? SocialRank

---@class SocialPost: SocialSigned, SocialNumbered
---@field subject string
---@field time number
---@field edited? boolean

---@class SocialMarks
---@field upto number All posts up to this one are read.
---@field also table<string, boolean> The later ones that are.

---@param tree string
---@param board SocialBoard
---@param ... string|integer
---@return string
local function path(tree, board, ...) return table.concat({ tree, board.number, ... }, "/") end

---@param board SocialBoard
---@return string
local function group(board) return "board-" .. board.number end

---@return SocialBoard[]
local function all()
  local list = {}
  for i, number in ipairs(store:keys("boards")) do
    list[i] = store:get("boards/" .. number)
  end
  return list
end

---@param board SocialBoard
---@param player Object
---@return boolean
local function may_read(board, player) return ranks.held(board.readers, player) end

---Refuses unless `me` may post on a board that they can read.
---@param board SocialBoard
function boards.check_writer(board)
  if ranks.held(board.writers, me) then return end
  refuse("Only ", ranks.holders(board.writers), " post on ", board.name, '. "+bbread" lists the others.')
end

---@param player Object
---@return SocialBoard[]
function boards.open_to(player)
  local open = {}
  for _, board in ipairs(all()) do
    if may_read(board, player) then open[#open + 1] = board end
  end
  return open
end

---@param board SocialBoard
function boards.save(board) store:set(path("boards", board), board) end

---@param name string
---@param writers? SocialRank
---@return SocialBoard
function boards.create(name, writers)
  if name:find("[/=]") or name:find("^%d+$") or name:lower() == "all" or text.len(name) > limits.BOARD_NAME then
    refuse("A board's name has at most ", limits.BOARD_NAME, ' characters and no / or =, and is not a number or "all".')
  end
  local others = all()
  if #others >= limits.BOARDS then refuse("The world has its limit of ", limits.BOARDS, " boards.") end
  for _, other in ipairs(others) do
    if text.lower(other.name) == text.lower(name) then refuse("There is a board called ", other.name, " already.") end
  end
  local board = { number = store:add("boards_made", 1), name = name, last = 0, writers = writers }
  boards.save(board)
  return board
end

---@param board SocialBoard
function boards.delete(board)
  for _, tree in ipairs { "boards", "posts", "bodies", "follows", "marks" } do
    store:set(path(tree, board), nil)
  end
  audience.disband(group(board))
end

---Whether a player hears of a board's new posts. Until they choose, that is so where only a rank posts.
---@param board SocialBoard
---@param player Object
---@return "following"|"left"|nil
function boards.standing(board, player)
  local chosen = store:get(path("follows", board, player.id))
  if chosen == false then return "left" end
  return (chosen or board.writers and not player:flag("guest")) and "following" or nil
end

---@param board SocialBoard
---@param id integer
---@param follows boolean?
function boards.follow(board, id, follows)
  store:set(path("follows", board, id), follows)
  audience.set(group(board), id, follows == true)
end

---@param board SocialBoard
---@param id integer A player who has connected.
function boards.tune_in(board, id)
  if store:get(path("follows", board, id)) then audience.set(group(board), id, true) end
end

---Those who joined a board, are connected, and would see a post of this author's.
---@param board SocialBoard
---@param author Object
---@return Object[]
function boards.listeners(board, author)
  local listeners = {}
  for _, player in ipairs(audience.connected(group(board))) do
    if player ~= author and may_read(board, player) and not player:ignores(author) then
      listeners[#listeners + 1] = player
    end
  end
  return listeners
end

---@param board SocialBoard
---@param id integer
---@return SocialMarks
local function marks_of(board, id) return store:get(path("marks", board, id)) or { upto = 0, also = {} } end

---@param board SocialBoard
---@param id integer
---@param marks SocialMarks
local function set_marks(board, id, marks) store:set(path("marks", board, id), marks) end

---The posts that a player sees, oldest first. Their own count as read.
---@param board SocialBoard
---@param player Object
---@return SocialPost[]
function boards.posts(board, player)
  local posts, marks = {}, marks_of(board, player.id)
  for _, key in ipairs(store:keys(path("posts", board))) do
    local post = store:get(path("posts", board, key))
    post.unread = post.number > marks.upto and not marks.also[key] and post.by ~= player.id
    if not player_names.ignores(player, post.by) then posts[#posts + 1] = post end
  end
  return posts
end

---The numbers of the posts that a player has yet to read. Logins ask this, so it reads as little as it can.
---@param board SocialBoard
---@param player Object
---@return integer[]
function boards.unread(board, player)
  local numbers, marks, hidden = {}, marks_of(board, player.id), { [player.id] = true }
  if marks.upto >= board.last then return numbers end
  local prefix = path("posts", board) .. "/"
  for _, key in ipairs(store:keys(path("posts", board))) do
    local number = tonumber(key)
    if number > marks.upto and not marks.also[key] then
      local by = store:get(prefix .. key .. "/by")
      if hidden[by] == nil then hidden[by] = player_names.ignores(player, by) end
      if not hidden[by] then numbers[#numbers + 1] = number end
    end
  end
  return numbers
end

---@param board SocialBoard
---@param id integer
---@param posts SocialPost[]
function boards.mark_read(board, id, posts)
  local marks = marks_of(board, id)
  for _, post in ipairs(posts) do
    marks.also[tostring(post.number)] = true
  end
  local first_unread, also = nil, {}
  for _, key in ipairs(store:keys(path("posts", board))) do
    local read = tonumber(key) <= marks.upto or marks.also[key]
    if read and first_unread then also[key] = true end
    if not read then first_unread = first_unread or tonumber(key) end
  end
  set_marks(board, id, { upto = first_unread and first_unread - 1 or board.last, also = also })
end

---@param board SocialBoard
---@param id integer
function boards.catch_up(board, id) set_marks(board, id, { upto = board.last, also = {} }) end

---@param board SocialBoard
---@param post SocialPost
---@return string
function boards.body(board, post) return store:get(path("bodies", board, post.number)) end

---@param board SocialBoard
---@param number integer|string
function boards.remove(board, number)
  store:set(path("posts", board, number), nil)
  store:set(path("bodies", board, number), nil)
end

---Adds a post, which pushes the oldest off a full board. One author cannot push off all the rest.
---@param board SocialBoard
---@param post SocialPost It gets its number here.
---@param body string
---@param poster Object
function boards.add(board, post, body, poster)
  local keys, own = store:keys(path("posts", board)), 0
  for _, key in ipairs(keys) do
    if store:get(path("posts", board, key, "by")) == poster.id then own = own + 1 end
  end
  if own >= limits.POSTS_BY_ONE and not poster.wizard then
    refuse("You have ", own, " posts on ", board.name, ', the most for one player. "+bbremove" one first.')
  end
  if #keys >= limits.POSTS then boards.remove(board, keys[1]) end
  board.last = board.last + 1
  post.number, post.unread = board.last, nil
  boards.save(board)
  store:set(path("posts", board, post.number), post)
  store:set(path("bodies", board, post.number), body)
end

---@param board SocialBoard
---@param post SocialPost
---@param body string
function boards.edit(board, post, body)
  store:set(path("posts", board, post.number, "edited"), true)
  store:set(path("bodies", board, post.number), body)
end

---Their posts stay.
---@param id integer A player who was removed.
function boards.forget(id)
  for _, board in ipairs(all()) do
    boards.follow(board, id, nil)
    store:set(path("marks", board, id), nil)
  end
end

return boards
