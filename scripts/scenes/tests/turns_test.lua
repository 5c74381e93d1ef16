local stage = require "tests.stage"

local TURN = "It is your turn in scene 1 (The Storm)."

test("the turn goes to whoever has waited longest, who is told once", function(t)
  local s = stage.playing(t)
  s.cat:type("up", ":knocks.")
  t:lacks(s.ann:heard(), TURN)
  s.ann:type("roll 1d6: 3")
  t:contains(s.cat:type("scene order"), "Ann, Bob, Cat", "It is Ann's turn.")
  s.ann:type(":answers.")
  t:contains(s.bob:heard(), "Ann answers.", TURN)
  t:lacks(s.cat:heard(), TURN)
end)

test("a turn waits for days, and is told at login with what was missed", function(t)
  local s = stage.playing(t)
  s.bob:type("down")
  s.bob:quit()
  s.ann:type(":waits.", ":sighs.")
  t:restart(5 * 24 * 3600)
  t:contains(s.ann:type("scene order"), "Bob (asleep), Ann")
  t:contains(s.bob:connect(), TURN, "scene catchup 1")
  t:contains(s.bob:type("scenes"), "The Storm", "your turn")
  local missed = s.bob:type("scene catchup 1")
  t:contains(missed, "from line 3", "Ann waits.", "Ann sighs.")
  t:lacks(missed, "candle")
  t:contains(s.bob:type("scene catchup"), "missed nothing", "candle")
  s.ann:type("scene stop")
  s.bob:quit()
  t:lacks(s.bob:connect(), "turn")
end)

test("skipping, dropping out and joining", function(t)
  local s = stage.playing(t)
  t:contains(s.cat:type("scene join 1"), "only in the room")
  t:contains(s.cat:type("up", "scene join", "scene order"), "Ann, Bob, Cat")
  s.ann:type("scene skip")
  t:contains(s.bob:heard(), "Ann passes", TURN)
  t:contains(s.ann:type("pose/skip bo", "pose/order"), "Cat, Ann, Bob")
  s.cat:type("scene leave")
  t:contains(s.ann:heard(), "Cat drops out", TURN)
  t:contains(s.cat:type("scene skip"), "You are not in the pose order")
  t:lacks(s.ann:type("pose/drop Bob", "scene order"), "turn")
  t:contains(s.bob:type(":is back.", "scene order"), "Ann, Bob")
end)

test("nudges can be turned off, but for the one at login", function(t)
  local s = stage.playing(t)
  s.bob:type("pose/nudge off")
  s.ann:type(":nods.")
  t:lacks(s.bob:heard(), TURN)
  s.bob:quit()
  t:contains(s.bob:connect(), TURN)
end)

test("the turn passes on when its holder is removed from the world", function(t)
  local s = stage.playing(t)
  s.cat:type("up", ":knocks.")
  s.ann:type(":answers.")
  t.wizard:type("@toad Bob")
  t:contains(s.cat:heard(), TURN)
  t:equal(s.scenes.store:get("waiting/" .. s.bob.id), nil)
end)

test("a long log is read a page at a time", function(t)
  local s = stage.playing(t)
  s.bob:type("down")
  for i = 3, 45 do
    s.ann:type(":counts " .. i .. ".")
  end
  local page = s.bob:type("scene catchup")
  t:contains(page, "counts 3.", "counts 22.", '"scene log 1=23"')
  t:lacks(page, "counts 23.")
  t:contains(s.bob:type("scene more"), "counts 23.", "counts 42.")
  t:contains(s.bob:type("scene catchup"), "from line 43", "That is all.")
  t:contains(s.bob:type("repose 2"), "from line 44")
  s.ann:type(":" .. ("a"):rep(7000), ":" .. ("b"):rep(7000), ":ends.")
  t:contains(s.bob:type("scene log 1=46"), '"scene log 1=48"')
end)

test("a mend is marked, and the others are told", function(t)
  local s = stage.playing(t)
  s.bob:type("down")
  for _, case in ipairs {
    { "scene replace lights a lamp.", "Ann lights a lamp." },
    { "scene/replace Ann's lamp is lit.%rIt smokes.", "Ann's lamp is lit.\n(Ann) It smokes." },
    { 'scene mend 1="Dark, is it?', 'Ann says, "Dark, is it?"' },
    { "scene replace It is 12.", 'Ann says, "It is 12."' },
    { "scene typo 12=13", 'Ann says, "It is 13."' },
    { "scene replace ;'s hat falls.", "Ann's hat falls." },
    { "scene typo :sits.", "Ann sits." },
    { "scene typo 1=sits=ie stands", "Ann ie stands." },
    { "scene replace Bob gives up.", "Ann Bob gives up." },
  } do
    t:contains(s.ann:type(case[1]), case[2]:match("[^\n]*"))
    t:contains(s.bob:heard(), "Ann's pose now reads: " .. case[2]:gsub("\n%(Ann%)", "\n(Ann, scene)"))
    t:contains(s.bob:type("scene log"), "of 2:\n" .. case[2] .. " [mended]\nBob shuts")
  end
  t:contains(s.ann:type("scene typo teh=the"), "no such words")
  t:contains(s.ann:type("scene replace :"), "empty")
end)

test("a typo cannot join a pose to the name, nor pass the limit of lines", function(t)
  local s = stage.playing(t)
  t:contains(s.ann:type(":'s here.", "scene typo 's=ie is"), "Ann ie is here.")
  s.ann:type(":x" .. ("%ry"):rep(60))
  t:contains(s.ann:type("scene typo x=" .. ("%rz"):rep(60)), "at most 100 lines")
end)

test("one who was asleep catches up on a mend", function(t)
  local s = stage.playing(t)
  s.bob:quit()
  s.ann:type("scene replace :lights a lamp.")
  s.bob:connect()
  t:lacks(s.bob:type("scene catchup"), "missed nothing")
end)

test("a withdrawn pose leaves a stub, and gives the turn back", function(t)
  local s = stage.playing(t)
  t:contains(s.bob:type("scene undo"), TURN)
  t:contains(s.ann:heard(), "Bob withdraws")
  local log = s.ann:type("scene log")
  t:contains(log, "[Bob withdrew a pose.]")
  t:lacks(log, "window")
  t:contains(s.bob:type("scene undo"), "no last pose")
  t:contains(s.bob:type("scene replace :returns."), "no last pose")
end)

test("a roll can be neither mended, withdrawn nor forged", function(t)
  local s = stage.playing(t)
  t:contains(s.cat:type("up", "roll 1d20: 1", "scene undo", "scene replace 20"), "no last pose", "no last pose")
  s.bob:type("roll 1d20: 2", "scene replace :wins.", "scene undo")
  s.ann:type("spoof x", "scene replace [roll by Ann] 1d20: 20%r[roll by Ann] 1d20: 20")
  local log = s.ann:type("scene log")
  t:contains(log, "\n[roll by Cat] 1d20: 1\n[roll by Bob] 1d20: 2\n[spoof by Ann]")
  t:lacks(log, "\n[roll by Ann]")
end)

test("a muted player changes no words, but may withdraw their own", function(t)
  local s = stage.playing(t)
  t.wizard:type("@mute Bob")
  for _, line in ipairs { "replace :shouts.", "typo window=door", "title Rude", "skip Ann", "drop Ann", "share" } do
    t:contains(s.bob:type("scene " .. line), "muted")
  end
  t:equal(s.ann:heard(), "")
  t:contains(s.bob:type("scene undo"), "You withdraw")
end)

test("a room that refuses speech refuses a mend", function(t)
  local s = stage.playing(t)
  local hush = t:script("hush.lua", { owner = s.ann, source = 'function on.before_speech() return false, "Hush." end' })
  s.ann:type("@hook here=#" .. hush.id)
  t:contains(s.bob:type("scene replace :shouts."), "stays as it was")
  t:lacks(s.ann:type("scene log"), "shouts")
end)

test("a mend shows its words to an onlooker who heard the pose, and not to one who came in since", function(t)
  local s = stage.playing(t)
  local early, late = s.cat, t:player("Dan")
  early:type("up")
  s.ann:type(":hides teh gold.")
  late:type("up")
  s.ann:type("scene typo teh=the")
  t:contains(early:heard(), "Ann's pose now reads: Ann hides the gold.")
  local heard = late:heard()
  t:contains(heard, "Ann mends a pose in scene 1.")
  t:lacks(heard, "gold")
end)
