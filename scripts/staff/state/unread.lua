-- What each player has yet to read: news, and answers from the staff.
--
-- Stores:  read/<player>, the editions, with spaces between
--          answered/<player>, true until they look
local unread = {}

---@return string
local function current() return store:get("books/news/editions", "") end

---The editions that a player has yet to read, and how many they are.
---@param id integer
---@return table<integer, boolean>
---@return integer
function unread.editions(id)
  local editions, read, waiting, count = current(), store:get("read/" .. id, ""), {}, 0
  if read == editions then return waiting, 0 end
  read = " " .. read .. " "
  for edition in editions:gmatch("%d+") do
    if not read:find(" " .. edition .. " ", 1, true) then
      waiting[tonumber(edition)] = true
      count = count + 1
    end
  end
  return waiting, count
end

---Notes some pages as read, and forgets the editions that are gone.
---@param id integer
---@param pages StaffPage[]
function unread.mark(id, pages)
  local waiting, read = unread.editions(id), {}
  for _, page in ipairs(pages) do
    waiting[page.edition] = nil
  end
  for edition in current():gmatch("%d+") do
    if not waiting[tonumber(edition)] then read[#read + 1] = edition end
  end
  store:set("read/" .. id, read[1] and table.concat(read, " "))
end

---@param id integer A reporter.
---@return boolean
function unread.answered(id) return store:get("answered/" .. id, false) end

---@param id integer A reporter.
---@param answered boolean Whether they have something new to read.
function unread.set_answered(id, answered) store:set("answered/" .. id, answered or nil) end

---@param id integer A player who was removed.
function unread.forget(id)
  store:set("read/" .. id, nil)
  unread.set_answered(id, false)
end

return unread
