-- The workshop's last card. Every builder's door stands in one yard, so the card names each after its reader.
-- Set up:  @hook CARD=this script
-- Stores:  nothing

---@return Text
function on.look()
  local door = me.name .. "'s door"
  ---@param line string
  ---@return Text
  local function step(line) return { '"', text.command(line), '"' } end
  return {
    { text.style("A front door.", "heading"), " To let others in, ", step("@create " .. door .. "==door") },
    { ", put a link on it with ", step("@action open " .. door .. "=$door=opener") },
    { " and aim that with ", step("@link $opener=$den"), ". " },
    { step("@lock $door=me"), " keeps anyone from walking off with it. " },
    { "Carry it ", step("east"), " and ", step("drop " .. door), " in the yard. You are a builder now: " },
    { step("help links"), " and the museum have the rest, and ", step("help lua"), " goes further." },
  }
end
