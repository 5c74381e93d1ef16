-- mjoin, msummon and meet.

---Ann and Bob are each in a room of their own.
---@param t Test
---@return TestPlayer ann
---@return TestPlayer bob
---@return TestObject install
local function apart(t)
  local install, ann, bob = t:install("roleplay"), t:player("Ann"), t:player("Bob")
  ann:type("@dig Attic==attic", "@link me=$attic", "home", "@dig Cellar==cellar")
  bob:type("@dig Barn==barn", "@link me=$barn", "home", "@dig Loft==loft")
  ann:heard()
  return ann, bob, install
end

test("nobody moves until both agree, and then only once", function(t)
  local ann, bob, install = apart(t)
  t:contains(ann:type("msummon Bob", "msummon bob"), "You ask Bob to join you.")
  t:equal(bob:heard(), 'Ann asks you to come and join them. Type "mjoin Ann" to agree.')
  t:contains(bob:type("meet"), "mjoin Ann")
  t:equal(bob.location.name, "Barn")
  t:contains(bob:type("mjoin Ann"), "You join Ann.", "Attic")
  t:equal(install.store:get("offers"), nil)
  t:contains(bob:type("mjoin Ann"), "here already")
  t:contains(bob:type("home", "mjoin Ann"), "You ask to join Ann.")
  t:equal(bob.location.name, "Barn")
  ann:type("msummon Bob")
  t:equal(bob.location.name, "Attic")
end)

test("meet leaves the choice, and the same request twice is no agreement", function(t)
  local ann, bob = apart(t)
  ann:type("msummon Bob")
  bob:type("msummon Ann")
  t:equal({ ann.location.name, bob.location.name }, { "Attic", "Barn" })
  t:equal(ann:type("meet Bob"), 'Bob asks you to come and join them. Type "mjoin Bob" to agree.')
  t:equal(ann.location.name, "Attic")
  t:contains(ann:type("mjoin Bob", "home", "meet Bob"), "You join Bob.", "who will choose which of you goes")
  t:contains(bob:heard(), "mjoin Ann", "msummon Ann")
  t:contains(bob:type("meet Ann"), '"mjoin Ann" to go, or "msummon Ann" to host')
  t:equal({ ann.location.name, bob.location.name }, { "Attic", "Barn" })
  bob:type("msummon Ann")
  t:equal(ann.location.name, "Barn")
  ann:type("home", "mjoin Bob")
  bob:type("meet Ann")
  t:equal({ ann.location.name, bob.location.name }, { "Barn", "Barn" })
end)

for name, ending in pairs {
  ["in five minutes"] = function(t) t:advance(301) end,
  ["when it is cancelled"] = function(_, ann) ann:type("mcancel") end,
  ["when it is declined"] = function(_, _, bob) bob:type("mdecline Ann") end,
  ["when the asker moves"] = function(_, ann) ann:type("@tel $cellar") end,
  ["when the host moves"] = function(_, _, bob) bob:type("@tel $loft") end,
  ["when the asker logs out"] = function(_, ann)
    ann:quit()
    ann:connect()
  end,
} do
  test("consent ends " .. name, function(t)
    local ann, bob = apart(t)
    ann:type("mjoin Bob")
    ending(t, ann, bob)
    t:contains(bob:type("msummon Ann"), "You ask Ann to join you.")
    t:ok(ann.location ~= bob.location)
  end)
end

for name, ignore in pairs { ["@ignore"] = "@ignore Ann", ["#ignore"] = "meet #ignore Ann" } do
  test(name .. " drops a request, and the asker cannot tell", function(t)
    local ann, bob = apart(t)
    local lines = { "msummon Bob", "meet", "mcancel Bob", "mjoin Bob" }
    local usual = ann:type(unpack(lines))
    ann:type("mcancel")
    bob:type(ignore)
    t:equal(ann:type(unpack(lines)), usual)
    t:equal(bob:heard(), "")
    t:lacks(bob:type("meet", "mdecline"), "Ann")
    bob:type("msummon Ann")
    t:equal(ann.location.name, "Attic")
  end)
end

test("a DARK player seems asleep, and a muted one asks nothing", function(t)
  local ann, bob = apart(t)
  bob:quit()
  local lines = { "mjoin Bob", "msummon Bo", "mcancel Bob", "mdecline Bob", "meet" }
  local asleep = ann:type(unpack(lines))
  t.wizard:type("@set *Bob=DARK")
  bob:connect()
  t:equal(ann:type(unpack(lines)), asleep)
  t:contains(bob:type("mjoin Ann"), "You are DARK")
  t.wizard:type("@set *Bob=!DARK", "@mute Bob")
  t:contains(bob:type("mjoin Ann"), "muted")
  t:equal(ann:heard(), "")
  t:contains(ann:type("meet #off") .. t.wizard:type("mjoin Ann"), "not taking requests")
end)

test("a guest of a locked room cannot let others in, and its owner can", function(t)
  local ann, bob = apart(t)
  local cy = t:player("Cy")
  ann:type("@open down=$cellar", "@lock down=me|*Bob", "msummon Bob")
  bob:type("mjoin Ann", "down", "msummon Cy")
  local refusal = cy:type("mjoin Bob")
  t:contains(refusal, "You can't enter the place where Bob is")
  t:lacks(refusal, "Cellar")
  ann:type("down", "msummon Cy")
  cy:type("mjoin Ann")
  t:equal(cy.location.name, "Cellar")
end)

test("an owner bars it for a whole area, both ways", function(t)
  local ann, bob = apart(t)
  local cy = t:player("Cy")
  t:contains(cy:type("meet #bar"), "Only the owner")
  ann:type("meet #bar", "@tel $cellar=$attic", "@tel $cellar", "@set here=_nomeet/why:A folder.", "msummon Cy")
  cy:type("mjoin Ann")
  t:contains(cy:type("mjoin Bob"), "does not allow")
  bob:type("meet Cy")
  t:contains(cy:type("mjoin Bob"), "You can't leave this place")
  t:contains(cy:type("msummon Bob"), "Bob can't enter this place")
end)

test("a game has its say, and guests stay out of rooms closed to them", function(t)
  local ann, bob = apart(t)
  local source = 'function on.before_move() refuse("Finish the game.") end'
  bob:type("@hook here=#" .. t:script("game.lua", { owner = bob, source = source }).id, "mjoin Ann")
  t:equal(ann:type("msummon Bob"), "Something keeps Bob from coming just now.")
  local guest = t:player("Visitor", { flags = { "guest" } })
  t.wizard:type("@set #" .. ann.location.id .. "=GUEST")
  ann:type("msummon Visitor")
  t:contains(guest:type("mjoin Ann"), "can't enter")
end)

test("requests are limited, and bad input gets a cause", function(t)
  local ann, _, install = apart(t)
  t:contains(ann:type("mjoin", "mjoin me", "mjoin Zed"), "Usage: mjoin NAME", "That is you", "no player called")
  for i = 1, 10 do
    ann:type("msummon " .. t:player("P" .. i).name)
  end
  t:contains(ann:type("msummon Bob"), "at most 10 requests")
  t:restart(301)
  t:advance(0)
  t:equal(install.store:get("offers"), nil)
end)

test("names may be an alias of page's, and only so many are looked up", function(t)
  local ann, bob = apart(t)
  local cy = t:player("Cy")
  ann:type("page #alias pals=Bob Cy")
  t:contains(ann:type("msummon pals"), "You ask Bob to join you.", "You ask Cy to join you.")
  t:contains(cy:heard(), "Ann asks you")
  t:equal(ann:type("meet #ignore pals"), "You ignore requests to meet from Bob and Cy.")
  t:equal(ann:type("meet #ignore !pals"), "You ignore requests to meet from nobody.")
  for _, command in ipairs { "msummon", "meet #ignore", "spoof #lock" } do
    t:contains(bob:type(command .. (" An"):rep(21)), "at most 20 names")
  end
end)
