-- The kinds of chance that the game needs.
local dice = {}

---@param n integer
---@return boolean
function dice.one_in(n) return math.random(n) == 1 end

---@generic T
---@param list T[] Not empty.
---@return T
function dice.pick(list) return list[math.random(#list)] end

---Some different entries of a list, in random order.
---@generic T
---@param list T[]
---@param count integer At most the list's length.
---@return T[]
function dice.sample(list, count)
  local chosen, swapped = {}, {}
  for i = 1, count do
    local at = math.random(i, #list)
    chosen[i], swapped[at] = list[swapped[at] or at], swapped[i] or i
  end
  return chosen
end

---How many of some tries succeed. It skips from one success to the next, so rare events cost one draw.
---@param tries integer
---@param chance number
---@return integer
function dice.successes(tries, chance)
  if chance <= 0 then return 0 end
  if chance >= 1 then return tries end
  local count, used, scale = -1, 0, math.log(1 - chance)
  repeat
    count = count + 1
    used = used + 1 + math.floor(math.log(1 - math.random()) / scale)
  until used > tries
  return count
end

---How far a walk of -1..1 a second gets on each axis, by the normal approximation.
---@param seconds integer
---@return integer dx
---@return integer dy
function dice.drift(seconds)
  local reach = math.min(seconds, math.sqrt(-4 / 3 * seconds * math.log(1 - math.random())))
  local angle = 2 * math.pi * math.random()
  return math.floor(reach * math.cos(angle) + 0.5), math.floor(reach * math.sin(angle) + 0.5)
end

return dice
