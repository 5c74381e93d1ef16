-- Who follows or rides behind whom. The package watches each of them, to hear them move.
--
-- Stores:  party/behind/FOLLOWER, the tie; party/ahead/LEADER/FOLLOWER, true
local party = {}

---@class Tie
---@field leader integer
---@field style "follow"|"ride"
---@field since number When they agreed, or last moved together.

---@param id integer
---@return Tie?
function party.tie(id) return store:get("party/behind/" .. id) end

---@param follower Object
---@return Object?
function party.leader(follower)
  local tie = party.tie(follower.id)
  return tie and world.get(tie.leader)
end

---@param id integer
---@return Object[]
function party.followers(id)
  local followers = {}
  for _, follower in ipairs(store:keys("party/ahead/" .. id)) do
    followers[#followers + 1] = world.get(follower)
  end
  return followers
end

---How many go where someone goes, directly or behind another.
---@param leader Object
---@return integer
function party.count_behind(leader)
  local count = 0
  for _, follower in ipairs(party.followers(leader.id)) do
    count = count + 1 + party.count_behind(follower)
  end
  return count
end

---Someone, their leader, and so on to the front.
---@param who Object?
---@return Object[]
function party.line_from(who)
  local line = {}
  while who do
    line[#line + 1] = who
    who = party.leader(who)
  end
  return line
end

---@param id integer
local function unwatch_if_alone(id)
  local who = world.get(id)
  if who and not party.tie(id) and #party.followers(id) == 0 then unwatch(who) end
end

---@param id integer The follower's.
function party.untie(id)
  local tie = party.tie(id)
  if not tie then return end
  store:set("party/behind/" .. id, nil)
  store:set("party/ahead/" .. tie.leader .. "/" .. id, nil)
  unwatch_if_alone(id)
  unwatch_if_alone(tie.leader)
end

---@param follower Object
---@param leader Object
---@param style "follow"|"ride"
function party.join(follower, leader, style)
  local tie = { leader = leader.id, style = style, since = now() } ---@type table
  store:set("party/behind/" .. follower.id, tie)
  store:set("party/ahead/" .. leader.id .. "/" .. follower.id, true)
  watch(follower, world.get(0))
  watch(leader, world.get(0))
end

---@param follower Object
function party.renew(follower) store:set("party/behind/" .. follower.id .. "/since", now()) end

---@param id integer The leader's.
function party.forget_followers(id)
  for _, follower in ipairs(party.followers(id)) do
    party.untie(follower.id)
  end
end

return party
