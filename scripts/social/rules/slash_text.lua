-- Text with two parts around a slash, either of which may hold slashes of its own.
local parse = require "parse"

local slash_text = {}

---@param typed string
---@param at integer Where a slash stands.
---@return boolean
local function is_in_number(typed, at) return at > 1 and typed:find("^%d/%d", at - 1) ~= nil end

---Cuts at the first slash that is not written "\/" or "//", which stand for one. A web address is never cut.
---@param typed string
---@param spares_numbers? boolean Whether a slash between digits, as in 3/4, is text too.
---@return string left
---@return string? right
function slash_text.cut(typed, spares_numbers)
  local left, from = {}, 1
  for _ = 1, #typed do
    local at = typed:find("/", from, true)
    if not at then break end
    local piece, address = typed:sub(from, at), at > 1 and typed:match("^://%S*", at - 1)
    if address then
      piece, at = typed:sub(from, at - 2) .. address, at + #address - 2
    elseif piece:sub(-2) == "\\/" then
      piece = piece:sub(1, -3) .. "/"
    elseif typed:sub(at + 1, at + 1) == "/" then
      at = at + 1
    elseif not (spares_numbers and is_in_number(typed, at)) then
      return table.concat(left) .. piece:sub(1, -2), typed:sub(at + 1)
    end
    left[#left + 1], from = piece, at + 1
  end
  return table.concat(left) .. typed:sub(from), nil
end

---Takes "SUBJECT/TEXT" apart. With no subject, or one that is too long, all of it is the text.
---@param typed string
---@param longest integer
---@return string? subject
---@return string body
function slash_text.subject(typed, longest)
  local subject, body = slash_text.cut(typed, true)
  if not body then return nil, subject end
  if body == "" or text.len(parse.trim(subject)) > longest then return nil, subject .. "/" .. body end
  subject = parse.trim(subject)
  return subject ~= "" and subject or nil, parse.trim(body)
end

return slash_text
