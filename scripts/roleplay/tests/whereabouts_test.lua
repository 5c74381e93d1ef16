-- wa, find, laston and wizzes.
local kit = require "tests.kit"

test("a room is private until its owner lists it", function(t)
  local ann, bob = kit.start(t)
  local nothing = ann:type("wa", "find", "wa #names")
  local den = kit.room(t, bob, "Den")
  t:equal(ann:type("wa", "find", "wa #names"), nothing)
  t:equal(ann:type("find Bob"), "Bob is awake, but cannot be found.")
  bob:type("wa #set Tea and talk", "wa #setdir north, then up")
  t:contains(kit.squeezed(ann:type("wa")), "Den 1 1 Tea and talk")
  t:contains(ann:type("whereare #dir"), "north, then up")
  t:equal(ann:type("whereis bo"), "Bob is in Den. Directions: north, then up")
  t:contains(kit.squeezed(ann:type("find")), "Bob Den")
  for _, line in ipairs { "@set here=DARK", "@set here=_private:yes", "wa #set" } do
    bob:type("@set here=!DARK", "@set here=_private:", line)
    t:lacks(ann:type("wa", "find", "find Bob"), "Den")
  end
  kit.move(t, ann, den)
  t:contains(ann:type("wa #set Mine now"), "only a room that you control")
  t:equal(ann:type("find Bob"), "Bob is here, in Den.")
end)

test("a listed room's inner rooms and vehicles stay private", function(t)
  local ann, bob = kit.start(t)
  local den = kit.room(t, bob, "Den", "Cosy")
  bob:type("@dig Closet=#" .. den.id, "@create cart", "@set cart=VEHICLE", "@set cart=_whereare:x", "drop cart")
  for _, name in ipairs { "Closet", "cart" } do
    kit.move(t, bob, t:find(name))
    t:lacks(ann:type("wa", "find", "find Bob"), "Den", name)
  end
end)

test("an unfindable player is neither named nor counted", function(t)
  local ann, bob = kit.start(t)
  kit.room(t, bob, "Den", "Cosy")
  for _, line in ipairs { "find #hide", "wa #never", "@set me=whereis/_unfindable:yes", "@set me=_private:yes" } do
    bob:type(line)
    t:lacks(ann:type("wa", "find", "find Bob"), "Den")
    t:contains(bob:type("find me"), "Den")
    bob:type("find #show")
    t:contains(ann:type("wa", "find", "find Bob"), "Den", "Den", "Den")
  end
end)

test("wa sorts, filters and remembers its options", function(t)
  local ann, bob = kit.start(t)
  local cy = t:player("Cy")
  kit.move(t, cy, kit.room(t, bob, "Zoo", "Lions"))
  kit.room(t, ann, "Attic", "Dust")
  t:advance(600)
  ann:type("wf Cy")
  t:contains(kit.squeezed(ann:type("wa")), "Zoo 2 0 1 Lions", "Attic 1 1 Dust")
  for _, options in ipairs { "#byroom", "#byactive", "#rev", "#bywfl #reversed" } do
    t:contains(ann:type("wa " .. options), "Attic", "Zoo")
  end
  t:lacks(ann:type("wa 2"), "Attic")
  t:contains(ann:type("wa 3"), "that many")
  t:lacks(ann:type("wa #wf"), "Bob")
  t:contains(ann:type("wa #default #names #twoline", "wa"), "Bob, Cy")
  t:contains(ann:type("wa #comments"), "Lions")
  t:contains(ann:type("wa #names #bogus", "wa #default oops"), 'no option "#bogus"', 'no option "oops"')
  t:contains(ann:type("wa #reset", "wa"), "Lions")
end)

test("a long list is cut short, and says so", function(t)
  t:files("roleplay", kit.limits { ROWS = 2, ROOMS = 1, SHORT_LIST = 1 })
  local ann, bob = kit.start(t)
  t.wizard:type("wa #set The hub")
  t:contains(ann:type("ws", "laston #here"), "That is 2 of 3.", "That is 1 of 3.")
  kit.room(t, bob, "Den", "Cosy")
  local screens = ann:type("wa", "find")
  t:contains(screens, "The hub", "fullest", "may be more")
  t:lacks(screens, "Den")
end)

test("only a wizard lists private rooms, and that is audited", function(t)
  local ann, bob = kit.start(t)
  kit.room(t, bob, "Den")
  t:equal(ann:type("wa #all"), "Only wizards can list private rooms.")
  t:lacks(ann:type("wa #default #all", "wa"), "Den")
  t:lacks(t.wizard:type("wa", "find Bob"), "Den")
  t:contains(t.wizard:type("wa #all", "@audit"), "Den (private)", "wa #all")
end)

test("laston tells when, for names, the watch list and the room", function(t)
  local ann, bob = kit.start(t)
  t.wizard:type("@pcreate Cy=password123")
  bob:quit()
  t:advance(2 * 3600 + 60)
  local screen = kit.squeezed(ann:type("last Bob wiz Cy Zed"))
  t:contains(screen, 'no player called "Zed"', "Bob 2h 1m ago", "Wizard online now since", "Cy never connected")
  t:contains(ann:type("laston"), "Usage: laston NAMES")
  t:contains(ann:type("wf Bob", "@set me=_prefs/laston/def:#wf", "laston"), "2h 1m ago")
  t:contains(ann:type("laston #here"), "Ann", "Bob")
end)

test("wizzes lists staff, those on duty first", function(t)
  local ann, bob = kit.start(t)
  t:contains(bob:type("wizzes #off", "wizzes #add me"), "Only those whom", "Only wizards")
  t.wizard:type("@power Bob=mute", "wizzes #offduty", "wizzes #add Ann")
  bob:type("wizzes #skills Plots")
  ann:type("away")
  t:contains(
    kit.squeezed(ann:type("wizzes")),
    "Bob staff on duty Plots",
    "Ann helper on duty, away",
    "Wizard wizard off duty"
  )
  t.wizard:type("wizzes #remove Bob", "wizzes #remove Ann", "wizzes #on")
  t:equal(kit.squeezed(ann:type("wizzes")), "Name Role State\nWizard wizard on duty")
end)

test("find #hide and #show leave a folder called _private alone", function(t)
  local ann = kit.start(t)
  ann:type("@set me=_private/diary:Dear diary.", "find #hide", "find #show")
  t:equal(ann:get("_private/diary"), "Dear diary.")
end)

test("each cell of laston and #recent reads on from its column's title", function(t)
  local ann, bob = kit.start(t)
  bob:type("spoof Rain.", "QUIT")
  t:advance(60)
  t:contains(
    kit.squeezed(ann:type("laston Ann Bob", "spoof #recent")),
    "Name Last seen\nAnn online now since 2026-01-01 00:00 UTC\nBob 1m ago at 2026-01-01 00:00 UTC",
    "When By Spoof\n1m ago Bob Rain."
  )
end)
