-- Each limit, at its edge and beyond.
local limits = require "rules.limits"

local function crowded(t)
  t:install("social")
  return t:player("Ann"), t:player("Bob")
end

-- Types a line for each number, in place of its %d, and returns what the last one showed.
local function repeated(player, line, first, last)
  local shown
  for i = first, last do
    shown = player:type(line:format(i))
  end
  return shown
end

-- The test server lifts rates, so the package is told otherwise.
local function throttled(t)
  local init = "world.throttled = function() return true end\n" .. pkg.read("init.lua")
  t:install("social", { files = { ["init.lua"] = init } })
  return t:player("Ann"), t:player("Bob")
end

test("lengths count characters", function(t)
  local ann = crowded(t)
  ann:type("@channel/add Mine")
  for _, case in ipairs {
    { "@mail Bob=%s", limits.TEXT, "x" },
    { "+bbpost 1/a=%s", limits.TEXT, "x" },
    { "+bbpost 1/%s=a", limits.SUBJECT, "é" },
    { "+pub %s", limits.LINE, "é" },
    { "@channel/desc Mine=%s", limits.DESCRIPTION, "é" },
    { "@channel/add %s", limits.CHANNEL_NAME, "x" },
    { "addcom %s=Public", limits.ALIAS, "y" },
  } do
    local line, most, letter = case[1], case[2], case[3]
    t:contains(ann:type(line:format(letter:rep(most + 1))), "at most")
    t:lacks(ann:type(line:format(letter:rep(most))), "at most")
  end
  ann:type("@mail/write Bob=Long", "@mail/add " .. ("x"):rep(limits.TEXT))
  t:contains(ann:type("@mail/add " .. ("x"):rep(limits.TEXT), "@mail/send"), "at most", "Mail sent")
end)

test("a board's name is counted in characters", function(t)
  crowded(t)
  t:contains(t.wizard:type("+bbnewgroup " .. ("é"):rep(4000)), "at most 30")
  t:contains(t.wizard:type("+bbnewgroup " .. ("é"):rep(limits.BOARD_NAME)), "is made")
end)

test("a mailbox fills, but not from one sender", function(t)
  local ann, bob = crowded(t)
  t:contains(repeated(ann, "@mail Bob=%d", 1, limits.UNREAD_FROM_ONE), "Mail sent")
  t:contains(ann:type("@mail Wizard Bob=more"), "Nothing was sent", "yet to read 25")
  t:contains(t.wizard:heard() .. t.wizard:type("@mail"), "no mail")
  t:contains(bob:type("@mail unread"), "Message 10:", "10 of 25", "number 11")
  for _, name in ipairs { "Cat", "Dan", "Eve" } do
    t:contains(repeated(t:player(name), "@mail Bob=%d", 1, limits.UNREAD_FROM_ONE), "Mail sent")
  end
  t:contains(ann:type("@mail Bob=more"), "mailbox is full")
  bob:type("@mail/clear 1", "@mail/purge")
  t:contains(ann:type("@mail Bob=more"), "Mail sent")
end)

test("a message has at most 20 addressees", function(t)
  local ann, names = crowded(t), {}
  for i = 1, limits.ADDRESSEES do
    names[i] = t:player("Fan" .. i).name
  end
  t:contains(ann:type("@mail Bob " .. table.concat(names, " ") .. "=x"), "at most 20")
  t:contains(ann:type("@mail " .. table.concat(names, " ") .. "=x"), "Mail sent")
end)

test("a channel keeps its last 100 lines", function(t)
  local ann = crowded(t)
  repeated(ann, "+pub line %d.", 1, 130)
  t:lacks(t:matches(ann:type("@channel/recall Public=99999"), ".*line 31%..*line 130%."), "line 30.")
  t:lacks(t:matches(ann:type("+pub last"), ".*line 111%..*"), "line 110.")
  t:contains(ann:type("@channel/recall Public=0", "@channel/recall Public=x"), "from 1 to 100", "from 1 to 100")
end)

test("channels, memberships, aliases and boards are counted", function(t)
  local ann, bob = crowded(t)
  t:contains(repeated(ann, "@channel/add Own%d", 1, limits.CHANNELS_OWNED), "is made")
  t:contains(ann:type("@channel/add More"), "at most 2")
  t:contains(repeated(t.wizard, "@channel/add C%d", 4, limits.CHANNELS), "is made")
  t:contains(t.wizard:type("@channel/add More"), "limit of 100")
  t:contains(repeated(bob, "@channel/on C%d", 11, 10 + limits.MEMBERSHIPS), "You join")
  t:contains(bob:type("+pub hi"), "at most 20")
  t:contains(repeated(bob, "addcom a%d=C11", 1, limits.ALIASES), "your alias")
  t:contains(bob:type("addcom more=C11"), "at most 20")
  t:contains(repeated(t.wizard, "+bbnewgroup B%d", 3, limits.BOARDS), "is made")
  t:contains(t.wizard:type("+bbnewgroup More"), "limit of 30")
end)

test("a channel's invitations and boots are counted, and a boot makes room", function(t)
  local ann = crowded(t)
  ann:type("@channel/add Club=private")
  for i = 2, limits.PASSES do
    t:find("social").store:set("passes/club/" .. 1000 + i, true)
  end
  t:player("Cat")
  t:contains(ann:type("@chan/invite Club=Bob", "@chan/invite Club=Cat"), "may now join", "limit of 500")
  t:contains(ann:type("@chan/boot Club=Bob", "@chan/invite Club=Cat"), "is off", "may now join")
end)

test("a full board drops its oldest post, and one player cannot fill it", function(t)
  local ann, bob = crowded(t)
  t:contains(repeated(ann, "+bbpost 1/Ann %d=x", 1, limits.POSTS_BY_ONE), "Posted")
  t:contains(ann:type("+bbpost 1/More=x"), "the most for one player")
  repeated(t.wizard, "+bbpost 1/News %d=x", limits.POSTS_BY_ONE + 1, limits.POSTS + 1)
  t:contains(bob:type("+bbscan", "+bbnew", "+bbread 1/u"), "100 unread", "1/2: Ann 2", "10 of 99")
end)

test("each rate allows a burst, and then one at a time", function(t)
  local ann = throttled(t)
  for _, case in ipairs {
    { "+pub %d", limits.LINE_RATE },
    { "+bbpost 1/%d=x", limits.POST_RATE },
    { "@mail me=%d", limits.MAIL_RATE },
  } do
    local line, rate = case[1], case[2]
    for i = 1, rate.burst do
      t:lacks(ann:type(line:format(i), "@mail/next"), "too fast")
    end
    t:contains(repeated(ann, line, 1, 50), "too fast", "Try again in")
    t:advance(rate.seconds)
    t:lacks(ann:type(line:format(0)), "too fast")
    t:contains(ann:type(line:format(0)), "too fast")
  end
  t:lacks(repeated(t.wizard, "+pub %d", 1, 100), "too fast")
end)

for _, path in ipairs { "data/limits.lua", "limits.lua" } do
  test("a copy of the limits at social/" .. path .. " is used", function(t)
    t:install("social", { files = { [path] = pkg.read("data/limits.lua"):gsub("TEXT = 8000", "TEXT = 5") } })
    t:contains(t:player("Ann"):type("@mail Wizard=Hello there"), "at most 5 characters")
  end)
end
