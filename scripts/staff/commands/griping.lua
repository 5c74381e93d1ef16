-- gripe.
local filing = require "commands.filing"

---@param args string
local function gripe(args)
  if args == "" then return filing.show_own("gripe TEXT") end
  filing.send(nil, args)
end

---@type Command[]
return { { name = "gripe", usage = "[TEXT]", run = gripe } }
