-- follow and ride.

---Ann and Bob are in her Hall, from which north leads to the Yard, and south back.
---@param t Test
---@return TestPlayer ann
---@return TestPlayer bob
---@return TestObject install
local function hall(t)
  local install, ann, bob = t:install("roleplay"), t:player("Ann"), t:player("Bob")
  ann:type("@dig Hall==hall", "@dig Yard==yard", "@link me=$yard", "home", "@open south=$hall", "south")
  ann:type("@open north=$yard=north")
  t.wizard:type("@tel *Bob=*Ann")
  return ann, bob, install
end

---@param t Test
---@return TestPlayer ann
---@return TestPlayer bob
---@return TestObject install
local function following(t)
  local ann, bob, install = hall(t)
  bob:type("follow Ann")
  ann:type("lead Bob")
  bob:heard()
  return ann, bob, install
end

test("following takes both their words, in either order", function(t)
  local ann, bob = hall(t)
  ann:type("lead Bob", "north", "south")
  t:contains(bob:heard(), 'Ann offers to lead you. Type "follow Ann" to agree.')
  t:contains(bob:type("follow an"), "You are now following Ann.")
  ann:type("north")
  t:contains(bob:heard(), "Ann leads the way", "Yard")
  t:contains(ann:type("follow"), "Bob is following you.")
  bob:type("unfollow", "follow Ann")
  t:contains(ann:type("south"), "Hall")
  t:equal(bob.location.name, "Yard")
  t:contains(ann:type("north", "unlead Bob", "lead Bob"), "You decline", "You offer")
end)

test("an offer holds for one style, one place and five minutes", function(t)
  local ann, bob = hall(t)
  ann:type("lead Bob")
  t:contains(bob:type("ride Ann", "hopoff"), "You ask to ride with Ann.", "take back")
  ann:type("north")
  t:contains(bob:type("north", "follow Ann", "unfollow"), "You ask to follow Ann.")
  ann:type("carry Bob")
  t:advance(301)
  t:contains(bob:type("hopon Ann"), "You ask")
end)

for name, case in pairs {
  ["a lock"] = { "@lock north=me", "@fail north=It sticks.", "north", told = "It sticks.\nYou are left behind." },
  ["home"] = { "home", told = "left behind" },
  ["a teleport"] = { "@tel $yard", told = "left behind" },
  ["an action on the leader"] = { "@action hop=me", "@link hop=$yard", "hop", told = "left behind" },
  ["being dropped"] = { "unlead", "north", told = "no longer following" },
  ["an ignore"] = { "@ignore Bob", "north", told = "left behind" },
} do
  test("a follower stays behind after " .. name, function(t)
    local ann, bob, install = following(t)
    t:equal(ann.location, bob.location)
    ann:type(unpack(case))
    local heard = bob:heard()
    t:contains(heard, case.told)
    t:lacks(heard, "Yard")
    t:equal({ ann.location.name, bob.location.name }, { "Yard", "Hall" })
    t:equal(install.store:get("party"), nil)
  end)
end

for name, ending in pairs {
  ["walks off"] = function(_, _, bob) bob:type("north", "south") end,
  ["is idle for an hour, though on the move"] = function(t, ann)
    t:advance(3000)
    ann:type("north", "south")
    t:advance(600)
  end,
  ["lets an hour pass"] = function(t) t:advance(3600) end,
  ["is made a guest before a room closed to them"] = function(t)
    t.wizard:type("@set *Bob=GUEST", "@set #" .. t:find("Yard").id .. "=GUEST")
  end,
  ["meets a room that says _noride"] = function(t)
    t.wizard:type("@set #" .. t:find("Yard").id .. "=_noride:yes", "@chown #" .. t:find("Yard").id .. "=me")
  end,
  ["logs out"] = function(_, _, bob)
    bob:quit()
    bob:connect()
  end,
} do
  test("it ends for a follower who " .. name, function(t)
    local ann, bob = following(t)
    ending(t, ann, bob)
    ann:type("north")
    t:equal({ ann.location.name, bob.location.name }, { "Yard", "Hall" })
    t:contains(bob:type("follow"), "You are not following")
  end)
end

test("a leader who turns DARK is not followed, or spoken of", function(t)
  local ann, bob = following(t)
  t.wizard:type("@set *Ann=DARK")
  ann:type("north")
  t:equal(bob:heard(), "")
  t:equal(bob.location.name, "Hall")
  ann:type("south")
  t:equal(bob:type("follow Ann"), 'You see no player or puppet called "Ann" here.')
  t.wizard:type("@tel *" .. t:player("Annie").name .. "=*Bob")
  t:equal(bob:type("follow Ann"), "You ask to follow Annie.")
end)

test("a chain of eight moves as one, and cannot grow or close", function(t)
  local ann, last, install = following(t)
  local first = last
  for i = 2, 9 do
    local next_one = t:player("P" .. i)
    t.wizard:type("@tel *P" .. i .. "=*Ann")
    next_one:type("follow " .. last.name)
    t:contains(last:type("lead P" .. i), i <= 8 and "is now following you" or "At most 8")
    last = i <= 8 and next_one or last
  end
  last:type("lead Ann")
  t:contains(ann:type("follow P8"), "circle")
  t:restart()
  ann:type("north")
  t:equal(last.location.name, "Yard")
  first:type("south")
  t:equal({ ann.location.name, last.location.name }, { "Yard", "Hall" })
  t.wizard:type("@toad P4", "yes")
  t:equal(install.store:get("party/behind/" .. t:find("P5").id), nil)
end)

test("ride has Fuzzball's verbs and modes, and a carrier words only their own part", function(t)
  local ann, bob = hall(t)
  ann:type("@set me=sex:female", "@set me=RIDE/cart/_ridermsg:wheels %l off in %p cart.")
  ann:type("@set me=RIDE/cart/_hopon:You are booted.", "ride #mode cart", "handup Bob")
  t:contains(bob:type("hopon Ann", "rwho"), "You are now riding on Ann.", "You are riding on Ann.")
  ann:type("north")
  t:contains(bob:heard(), "Ann wheels Bob off in her cart.", "Yard")
  t.wizard:type("@mute Ann")
  ann:type("south")
  t:lacks(bob:heard(), "cart")
  t:contains(ann:type("ride #mode fly", "cwho", "doff bob"), "Bob is flying with you.", "no longer flying")
  t:contains(ann:type("ride #mode warp", "carry", "carry Bob"), "Choose ride", "Usage: carry NAME", "muted")
end)

test("an offer never reaches one who ignores its maker", function(t)
  local ann, bob = hall(t)
  bob:type("@ignore Ann")
  t:contains(
    ann:type("carry Bob", "lead Bob", "unlead"),
    "You offer to carry Bob.",
    "You offer to lead Bob.",
    "take back"
  )
  t:equal(bob:heard(), "")
end)

test("an owner's puppet follows or carries without being asked, and a stranger's is asked", function(t)
  local ann, bob = hall(t)
  ann:type("@create Rex", "@set Rex=Z", "@set Rex=X", "@flock Rex=me", "drop Rex")
  t:contains(bob:type("lead Rex"), "You offer")
  ann:type("lead Rex", "north")
  t:equal(t:find("Rex").location.name, "Yard")
  ann:type("rideend", "ride Rex", "@force Rex=south")
  t:equal(ann.location.name, "Hall")
  ann:type("@recycle Rex", "yes")
  t:contains(ann:type("ridewho"), "You are not following")
end)

test("a follower boards, is driven and gets out with their leader", function(t)
  local ann, bob = following(t)
  ann:type("@create cart", "@set cart=V", "drop cart", "@action board=cart", "@link board=cart", "board", "north")
  t:equal({ bob.location.name, bob.location.location.name }, { "cart", "Yard" })
  ann:type("leave", "south")
  t:equal(bob.location.name, "Hall")
end)

test("sleepers add little to the cost of agreeing to follow", function(t)
  local ann, bob = hall(t)
  local function steps()
    ann:type("lead Bo")
    local cost = t:cost(function() t:contains(bob:type("follow An"), "You are now following Ann.") end)
    bob:type("unfollow")
    return cost.steps
  end
  local alone = steps()
  for i = 1, 50 do
    t:player("P" .. i):quit()
    t.wizard:type("@tel *P" .. i .. "=*Ann")
  end
  t:near(steps(), alone, 50 * 4)
end)

test("the room is not told that a DARK player follows a wizard", function(t)
  t:install("roleplay")
  local sam, ann = t:player("Sam"), t:player("Ann")
  t.wizard:type("@set *Sam=DARK", "lead Sam")
  ann:heard()
  t:contains(sam:type("follow Wizard"), "You are now following Wizard.")
  t:equal(ann:heard(), "")
end)
