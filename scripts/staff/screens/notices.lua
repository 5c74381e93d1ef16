-- The lines that tell someone of something to read.
local notices = {}

---A command in quotes, which can be clicked.
---@param line string
---@return Text
function notices.button(line) return { '"', text.command(line), '"' } end

---@param player Object
---@param news string
---@param command string
function notices.tell(player, news, command)
  player:tell(text.style(news, "notice"), " Type ", notices.button(command), ".")
end

---Tells the holders of a power who are connected, but for `me` and those who ignore `me`.
---@param power string
---@param news string
---@param command string
---@param spared? integer The number of one who is not to know.
function notices.tell_staff(power, news, command, spared)
  for _, member in ipairs(world.staff()) do
    local is_left_out = member.id == spared or member == me or me and member:ignores(me)
    if not is_left_out and member.connected and member:has_power(power) then notices.tell(member, news, command) end
  end
end

return notices
