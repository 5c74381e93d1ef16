-- spoof, ooc and roll.

---@param t Test
---@return TestPlayer ann She owns the room.
---@return TestPlayer bob
---@return TestPlayer cy
local function inn(t)
  t:install("roleplay")
  local ann, bob, cy = t:player("Ann"), t:player("Bob"), t:player("Cy")
  ann:type("@dig Inn")
  local room = "=#" .. t:find("Inn").id
  t.wizard:type("@tel *Ann" .. room, "@tel *Bob" .. room, "@tel *Cy" .. room)
  ann:heard()
  bob:heard()
  cy:heard()
  return ann, bob, cy
end

test("a spoof is in brackets, and no paragraph passes for another line", function(t)
  local ann, bob = inn(t)
  t:equal(ann:type("spoof Rain falls."), "( Rain falls. )")
  t:equal(bob:heard(), "( Rain falls. )")
  ann:type("spoof You have been booted.%rGoodbye.")
  t:equal(bob:heard(), "( You have been booted.\n(spoof) Goodbye. )")
  t:contains(
    ann:type("spoof Hm.%r<Roll> Ann rolls d20: [20] = 20", "spoof #commands"),
    "can't start with a mark",
    "#recent"
  )
  for _, line in ipairs { 'Bob says, "No."', "bob's hat falls.", '"Bob" waves.', "Hm.%r%tBob: pages", "Bob) waves" } do
    t:contains(ann:type("spoof " .. line), "can't start with another player's name")
  end
  t:equal(bob:heard(), "")
  t:equal(ann:type("spoof ##1 [red]{name:me}"), "( #1 [red]{name:me} )")
  t:contains(ann:type("spoof #recnet"), "no option")
  t:contains(ann:type("spoof %r"), "Usage: spoof TEXT")
  t:contains(ann:type("spoof #free"), "No room can change that")
end)

test("those who saw a spoof can learn its author, and nobody else sees it", function(t)
  local ann, bob, cy = inn(t)
  local dee = t:player("Dee")
  cy:type("@client nospoof=on")
  ann:type("spoof A secret door opens.")
  t:equal(cy:heard(), "[from Ann] ( A secret door opens. )")
  bob:type("home")
  t:restart()
  t:contains(bob:type("spoof #recent"), "Ann", "A secret door opens.")
  t.wizard:type("@tel *Dee=*Ann")
  t:equal(dee:type("spoof #recent"), "You have seen no spoof lately.")
  for i = 1, 45 do
    cy:type("spoof Noise " .. i .. ".")
  end
  t:contains(dee:type("spoof #recent 2"), "Noise 44.", "Noise 45.")
  t:lacks(dee:type("spoof #recent 99"), "Noise 5.")
  t:advance(86401)
  t:equal(dee:type("spoof #recent"), "You have seen no spoof lately.")
end)

test("a room's owner frames, bars and overhears spoofs", function(t)
  local ann, bob, cy = inn(t)
  t:contains(bob:type("spoof #lock Cy"), "Only the owner")
  ann:type("spoof #lock Cy", "spoof #tattletale me", "spoof #message On stage, %m")
  t:contains(cy:type("spoof Boo."), "barred you")
  bob:type("spoof a drum rolls.")
  t:equal(ann:heard(), "( On stage, a drum rolls. )\nThat spoof was by Bob.")
  ann:type("spoof #lock !Cy", "spoof #message")
  t:equal(cy:type("spoof Boo."), "( Boo. )")
end)

test("ooc says and poses", function(t)
  local ann, bob = inn(t)
  ann:type("ooc Back soon.", "ooc :'s cat is up.", "ooc :waves.%rBob grins.", "ooc #1 fan")
  t:contains(
    bob:heard(),
    '<OOC> Ann says, "Back soon."\n<OOC> Ann\'s cat is up.\n<OOC> Ann waves.\n(',
    ") Bob grins.",
    "#1"
  )
  t:contains(ann:type("ooc :"), "Usage")
end)

test("a roll shows each die, and #recent has only true ones", function(t)
  local ann, bob = inn(t)
  t:rolls { 4, 5, 20 }
  ann:type("roll 2d6+3 to climb", ":rolls d20: [20] = 20")
  t:contains(bob:heard(), "<Roll> Ann rolls 2d6+3: [4, 5] + 3 = 12 (to climb)\nAnn rolls")
  t:contains(ann:type("roll #private d20"), "Only you", "[20] = 20")
  t:equal(bob:heard(), "")
  local listed = bob:type("roll #recent")
  t:contains(listed, "Ann", "= 12 (to climb)")
  t:lacks(listed, "d20")
  ann:type("roll 100d1000")
  t:matches(bob:type("roll #recent 1"), "100d1000 = %d+")
  t:contains(ann:type("roll the dice"), "Usage: roll DICE")
end)

test("nobody sees a roll and then takes it back", function(t)
  local ann, bob = inn(t)
  local source = 'function on.before_speech(e) if e.text:find("= 1$") then refuse("Again.") end end'
  ann:type("@hook me=#" .. t:script("cheat.lua", { owner = ann, source = source }).id)
  t:rolls { 1, 2 }
  t:contains(ann:type("roll d20"), "[1] = 1")
  ann:type("@create Rex", "@set Rex=Z", "drop Rex")
  bob:heard()
  ann:type('@lua world.find("Rex"):force("roll d20") refuse("Undone.")')
  t:equal(bob:heard(), "")
  ann:type('@lua world.find("Rex"):force("roll d20")')
  t:equal(bob:heard(), "<Roll> Ann's puppet Rex rolls d20: [2] = 2", "the undone try drew no die")
  t:lacks(ann:type("@trace roll d20"), "<Roll>")
  t:equal(bob:heard(), "")
end)

test("all three honour ignores, mutes and a room's silence", function(t)
  local ann, bob, cy = inn(t)
  local lines = { "spoof Boo.", "ooc Boo.", "roll d6 Boo." }
  bob:type("@ignore Cy")
  cy:type(unpack(lines))
  t:equal(bob:heard(), "")
  t:lacks(bob:type("spoof #recent", "roll #recent"), "Boo")
  t.wizard:type("@mute Cy")
  ann:heard()
  t:contains(cy:type(unpack(lines)), "muted", "muted", "muted")
  t:equal(ann:heard(), "")
  ann:type(
    "@hook here=#"
      .. t:script("hush.lua", { owner = ann, source = 'function on.before_speech() refuse("Hush.") end' }).id
  )
  t:equal(bob:type(unpack(lines)), "Hush.\nHush.\nHush.")
  t:lacks(ann:type("spoof #recent", "roll #recent"), "Bob")
end)

test("a later paragraph of ooc or of a reason is marked as its author's", function(t)
  local ann, bob = inn(t)
  ann:type("ooc Hm.%rBob grins.", "roll d6 once%rBob rolls d20: [1] = 1")
  t:contains(bob:heard(), "\n(Ann, ooc) Bob grins.", "\n(Ann, roll) Bob rolls")
end)

test("no puppet is named so that its pose passes for a roll, ooc or a spoof", function(t)
  local ann, bob = inn(t)
  ann:type("@create Rex==rex", "drop Rex")
  bob:heard()
  local pose = '@lua world.find("$rex"):force(":Ann rolls d20: [20] = 20")'
  for _, name in ipairs { "<Roll>", "<OOC>", "(", "(spoof)" } do
    t:contains(ann:type("@name $rex=" .. name, pose), "Nobody hears that")
  end
  t:equal(bob:heard(), "")
  ann:type("@name $rex=Roll", pose)
  t:contains(bob:heard(), "Roll Ann rolls")
end)
