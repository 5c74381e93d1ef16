-- Scenes with the commands of the roleplay package.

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

test("a spoof and a roll are kept with their author, and ooc and a private roll are not", function(t)
  local ann = attic(t)
  t:rolls { 4, 1 }
  ann:type("spoof Rain.%rThunder.", "roll 2d6 to hit", "ooc Back soon.", "roll #private d20")
  t:equal(
    ann:type("scene log"),
    table.concat({
      "Scene 1, from line 1 of 2:",
      "[spoof by Ann] ( Rain.",
      "(Ann) Thunder. )",
      "[roll by Ann] Ann rolls 2d6: [4, 1] = 5 (to hit)",
      "That is all.",
    }, "\n")
  )
end)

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
