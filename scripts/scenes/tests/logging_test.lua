local stage = require "tests.stage"

local LOGGED = "is logged"

test("it keeps speech, poses, spoofs and rolls with their paragraphs, across a restart", function(t)
  local s = stage.playing(t)
  s.ann:type('"Listen.', ':\'s hand shakes.%r%tBob says, "I did it."', "spoof Thunder.")
  t:restart(3 * 24 * 3600)
  s.bob:type("roll <Roll> 2d6: 7")
  t:equal(
    s.bob:type("scene log"),
    table.concat({
      "Scene 1 (The Storm), from line 1 of 6:",
      "Ann lights a candle.",
      "Bob shuts the window.",
      'Ann says, "Listen."',
      "Ann's hand shakes.",
      '(Ann)     Bob says, "I did it."',
      "[spoof by Ann] Thunder.",
      "[roll by Bob] 2d6: 7",
      "That is all.",
    }, "\n")
  )
end)

test("it never keeps pages, whispers, ooc, builders' messages or what a thing says", function(t)
  local s = stage.playing(t)
  s.ann:type("page Bob=secret", "whisper Bob=secret", "ooc secret")
  s.ann:type("@open ring=nil", "@osuccess ring=rings a secret bell.", "ring")
  s.ann:type("@create clock", "drop clock", '@lua world.find("clock"):say("secret")')
  t:contains(s.bob:heard(), "secret bell", 'clock says, "secret"')
  t:contains(s.bob:type("scene log"), "line 1 of 2")
end)

test("what is typed stays text", function(t)
  local s = stage.playing(t)
  s.ann:type(":[bold]{name:me}%s %%r[/]", "scene title [red]%d{x}")
  t:contains(s.bob:type("scene log"), "([red]%d{x})", "[bold]{name:me}%s %r[/]")
end)

test("those present are told at the start, and others however they come", function(t)
  local s = stage.empty(t)
  t:contains(s.ann:type("scene start The Storm"), LOGGED)
  t:contains(s.bob:heard(), LOGGED)
  t:lacks(s.cat:heard(), LOGGED)
  local arrival = s.cat:type("up")
  t:contains(arrival, LOGGED)
  t:lacks(arrival, "Storm")
  t:lacks(s.cat:type("down"), LOGGED)
  t.wizard:type("@teleport *Cat=#" .. s.attic.id, "@link *Cat=#" .. s.attic.id)
  t:contains(s.cat:heard(), LOGGED)
  t:contains(s.cat:type("down", "home"), LOGGED)
  s.cat:quit()
  t:contains(s.cat:connect(), LOGGED)
end)

test("nothing is kept of one who came in while the package was paused, until they are told", function(t)
  local s = stage.playing(t)
  s.bob:type("down")
  t.wizard:type("@set #" .. s.scenes.id .. "=QUELL")
  s.bob:type("up")
  t.wizard:type("@set #" .. s.scenes.id .. "=!QUELL")
  t:contains(s.bob:type("say unwarned"), LOGGED, "not kept")
  s.bob:type("say warned")
  local log = s.ann:type("scene log")
  t:contains(log, '"warned"')
  t:lacks(log, "unwarned")
end)

test("a puppet's owner is told, and its lines are theirs", function(t)
  local s = stage.playing(t)
  s.bob:type("down")
  stage.puppet(s)
  t:contains(s.bob:type("@force $parrot=up"), "Your puppet Parrot", LOGGED)
  s.bob:quit()
  t:contains(s.bob:connect(), "Your puppet Parrot", LOGGED)
  s.bob:type("@force $parrot=:squawks.")
  t:contains(s.ann:type("scene log"), "[by Bob] Parrot squawks.")
  s.bob:type("scene replace :whistles.")
  t:contains(s.ann:type("scene log"), "[by Bob] Parrot whistles. [mended]")
  t:contains(s.bob:type("@force $parrot=scene log"), "Only players")
  s.bob:type("@force $parrot=down")
  s.bob:quit()
  t:lacks(s.bob:connect(), LOGGED)
end)

test("a puppet that was there at the start is warned through, or at its owner's login", function(t)
  local s = stage.empty(t)
  stage.puppet(s)
  s.bob:type("down")
  s.ann:type("scene start")
  t:contains(s.bob:heard(), "Parrot> ", LOGGED)
  s.ann:type("scene stop")
  s.bob:quit()
  s.ann:type("scene start")
  t:contains(s.bob:connect(), "Your puppet Parrot")
end)

test("past the limit of puppets, the owner is warned again before a line is kept", function(t)
  local s = stage.playing(t, "limits.PUPPETS_EACH = 1")
  stage.puppet(s)
  s.bob:type("@create Crow", "@set Crow=ZOMBIE", "drop Crow")
  t:contains(s.bob:type("@force Parrot=say one"), "Your puppet Parrot", "not kept")
  t:contains(s.bob:type("@force Parrot=say two", "scene log"), "of 3", '"two"')
end)

test("the log is listed among the listeners, and @unhook does not silence it", function(t)
  local s = stage.playing(t)
  t:contains(s.bob:type("@listeners"), "scenes")
  s.ann:type("@unhook here=#" .. s.scenes.id, ":goes on.")
  t:contains(s.bob:type("scene log"), "Ann goes on.")
  s.ann:type("scene stop")
  t:lacks(s.bob:type("@listeners"), "scenes")
end)

test("a stranger's costly things cannot crowd a pose out of the log", function(t)
  local s = stage.playing(t)
  local hog = t:script("hog.lua", { owner = s.bob, source = "function on.speech() while true do end end" })
  s.bob:type("@create rock", "@hook rock=#" .. hog.id, "drop rock")
  t:script_errors(function() s.ann:type(":goes on.") end)
  t:contains(s.ann:type("scene log"), "Ann goes on.")
end)

test("a guest takes part, but neither starts a scene nor fills its cast", function(t)
  local s = stage.playing(t, "limits.GUESTS = 3")
  local guest, second = t:player("Gus", { flags = { "guest" } }), t:player("Guy", { flags = { "guest" } })
  t:contains(guest:type("scene start"), "Guests can't")
  t:contains(guest:type("up", "say hi", "scene log"), LOGGED, 'Gus says, "hi"')
  t:contains(second:type("up", "say hi"), "not kept")
  t:lacks(s.cat:type("up", "say hi"), "not kept")
end)

test("a room's owner closes it, and the rooms under it, and stops what runs there", function(t)
  local s = stage.empty(t)
  t.wizard:type("@set #0=_scenes:no")
  s.ann:type("@set here=_scenes/notes:A folder decides nothing.")
  t:contains(s.bob:type("scene start"), "closed to scenes")
  s.ann:type("@set here=_scenes:yes")
  s.bob:type("scene start Plot", ":plots.")
  t:contains(s.cat:type("up", "scene stop"), "not taken part")
  local stopped = s.ann:type("scene stop")
  t:contains(stopped, "no longer logged")
  t:lacks(stopped, "Plot")
  t:contains(s.ann:type("@set here=_scenes:no", "scene start"), "You start")
end)

test("a muted or DARK player starts none, and a room has one at a time", function(t)
  local s = stage.playing(t)
  t:contains(s.bob:type("scene start"), "running here already")
  t:contains(t.wizard:type("@mute Cat", "@set me=DARK", "scene start"), "DARK")
  t:contains(s.cat:type("scene start"), "muted")
end)

test("a stopped scene keeps nothing more, until its host resumes it", function(t)
  local s = stage.playing(t)
  s.bob:type("scene stop", "say between")
  t:contains(s.bob:type("scene resume"), "Only the host")
  s.ann:type("down", "scene resume")
  t:contains(s.cat:heard(), LOGGED)
  s.ann:type("say after")
  local log = s.bob:type("scene log 1")
  t:contains(log, "window", "after")
  t:lacks(log, "between")
  t:contains(s.bob:type("scene 1"), "Room: Attic")
  t:lacks(s.cat:type("say hi", "scene"), "Attic")
end)

test("a scene stops when its room is recycled", function(t)
  local s = stage.playing(t)
  s.ann:type("@recycle here")
  t:contains(s.bob:heard(), "its room is gone")
  t:contains(s.bob:type("scene log"), "candle")
  t:equal(s.scenes.store:keys("rooms"), {})
  t:equal(s.scenes.store:keys("told"), {})
end)

test("every spelling works, and bad input gets a usage line or a cause", function(t)
  local s = stage.playing(t)
  for _, line in ipairs { "scene order", "scene/order", "scene #order", "+scene turn", "+SCENE/Order", "pose/order" } do
    t:contains(s.ann:type(line), "Pose order: Ann, Bob")
  end
  for _, line in ipairs { "scene", "scene 1", "scene #1", "+scene" } do
    t:contains(s.ann:type(line), "Scene 1 (The Storm)", "Cast: Ann and Bob")
  end
  for line, want in pairs {
    ["scene title"] = "Usage: scene title TEXT",
    ["scene log 1=0"] = "Usage: scene log",
    ["scene log x"] = "goes by its number",
    ["scene log 99999999999999999999"] = "goes by its number",
    ["scene log 1=50"] = "ends at line 2",
    ["scene frob"] = "no scene command",
    ["scene nudge maybe"] = "Usage",
    ["scene skip Zed"] = "no player in the scene",
    ["scene replace 1="] = "Usage",
    ["scenes frob"] = "Usage",
    ["scene more"] = "no more to read",
    ["scene title " .. ("x"):rep(61)] = "at most 60",
  } do
    t:contains(s.ann:type(line), want)
  end
end)

test("help and lists fit 80 columns", function(t)
  local s = stage.playing(t)
  s.ann:type("scene title " .. ("W"):rep(60), "scene summary " .. ("word "):rep(90))
  for _, line in ipairs { "help scene", "help scenes", "scene #help", "scene/help", "scenes", "scene" } do
    local screen = s.ann:type(line)
    t:contains(screen:lower(), "scene")
    for row in screen:gmatch("[^\n]+") do
      local is_prose = line:find("^help") and not row:find("^  ") -- which the server wraps for each reader
      t:ok(is_prose or text.len(row) <= 80, row)
    end
  end
  t:contains(s.ann:type("help scene", "help pose/order"), "scene start", "scene start")
end)

test("speech and moves cost nothing outside a scene, and a login little", function(t)
  local s = stage.playing(t)
  s.ann:type("scene stop")
  t:equal(t:cost(function() s.bob:type("say hi", "down", ":waves.", "up") end).runs, 0)
  s.cat:quit()
  local login = t:cost(function() s.cat:connect() end)
  t:equal(login.runs, 1)
  t:ok(login.steps < 400, tostring(login.steps))
end)

test("a summary has paragraphs, none of which passes for another line", function(t)
  local s = stage.playing(t)
  s.ann:type("scene summary Rain.%rHost: Bob")
  t:contains(s.bob:heard(), "to: Rain.\n(summary) Host: Bob")
  t:contains(s.bob:type("scene"), "Summary: Rain.\n(summary) Host: Bob\n")
  t:contains(s.ann:type("scene summary %r"), "You clear the summary")
end)
