-- Scenes with roleplay's follow and mjoin.

local LOGGED = "This room is logged"

---Ann runs a scene in the Attic, to which "up" leads. Bob and Cat are downstairs.
---@param t Test
---@return TestPlayer ann
---@return TestPlayer bob
---@return TestPlayer cat
local function attic(t)
  t:install("roleplay")
  t:install("scenes")
  t.wizard:type("@dig Attic==attic", "@tel $attic", "@open down=#0", "down", "@open up=$attic")
  local ann, bob, cat = t:player("Ann"), t:player("Bob"), t:player("Cat")
  ann:type("up", "scene start")
  return ann, bob, cat
end

test("one who is led or summoned in is told of the log, and their first pose is kept", function(t)
  local ann, bob, cat = attic(t)
  bob:type("lead Cat")
  cat:type("follow Bob")
  t:contains(bob:type("up"), LOGGED)
  t:contains(cat:heard(), "you follow", "Attic", LOGGED)
  cat:type(":waves.")
  bob:type("down")
  cat:type(":is downstairs.", "mjoin Ann")
  ann:type("msummon Cat")
  t:contains(cat:heard(), "You join Ann.", LOGGED)
  cat:type(":is back.")
  t:contains(ann:type("scene log"), "of 2:", "Cat waves.", "Cat is back.")
end)
