-- The commands that bring players together, and the events that they need.
local company = {}

---Each is a module under commands/, and the key of its link.
---@type string[]
company.COMMANDS = {}

---@param _ Event
function company.install(_) end

---@param _ Event
function company.connect(_) end

---@param _ Event
function company.disconnect(_) end

---@param _ Event
function company.recycle(_) end

return company
