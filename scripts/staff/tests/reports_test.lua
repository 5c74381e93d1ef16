-- Gripes and reports.
local limits = require "data.limits"

local function office(t)
  local script = t:install("staff")
  local sue = t:player("Sue")
  t.wizard:type("@power Sue=reports")
  return sue, t:player("Ann"), t:player("Bob"), script
end

local function send(t, player, line) return (t:matches(player:type(line), "as number (%d+)")) end

test("a gripe is announced, claimed, noted, answered and closed", function(t)
  local sue, ann = office(t)
  sue:heard()
  t:equal(send(t, ann, "gripe The well is stuck.%rTruly."), "1")
  t:equal(sue:heard(), 'Ann has sent a gripe. Type "@reports 1".')
  t:contains(ann:type("gripe"), "waiting for the staff", "The well is stuck.")
  sue:quit()
  t:contains(sue:connect(), "1 open report")
  sue:type("@reports/claim 1", "@reports/note 1=She jammed it.")
  t:matches(sue:type("@reports"), "1 +01%-01 +Ann +Sue +The well is stuck")
  t:contains(ann:type("@report"), "being looked into")
  ann:type("@report/add 1=Still stuck.")
  ann:quit()
  sue:type("@reports/close 1=Oiled.")
  t:restart()
  t:contains(ann:connect(), "The staff have answered you.")
  local own = ann:type("@report")
  t:contains(own, "closed", "Still stuck.", "Staff:", "Oiled.")
  t:lacks(own, "jammed", "Sue")
  ann:quit()
  t:lacks(ann:connect(), "answered")
  t:contains(sue:type("@reports", "@reports/closed"), "no open", "Ann")
  t:contains(sue:type("@reports/reopen 1", "@reports 1"), "claimed by Sue", "Note by Sue", "jammed", "Reply by Sue")
  t:contains(t.wizard:type("@audit Sue"), "@reports/claim 1")
end)

test("a report carries what was received from that player until then, and nothing else", function(t)
  local sue, ann, bob = office(t)
  bob:type("page Ann=first", "whisper Sue=aside", "say second")
  sue:type("page Ann=from Sue")
  bob:heard()
  send(t, ann, "@report bob=Rude.")
  t:equal(bob:heard(), "")
  bob:type("page Ann=later")
  t:restart()
  local shown = sue:type("@reports 1")
  t:contains(
    shown,
    "About Bob(#",
    "Typed by Ann",
    "Rude.",
    "server's record",
    "page",
    "first",
    "say",
    "second",
    "End of"
  )
  t:lacks(shown, "aside", "from Sue", "later")
end)

test("the reporter's words cannot pass for the record", function(t)
  local sue, ann = office(t)
  local forged = "The server's record of what Ann received from Bob:"
  send(t, ann, "@report Bob=x%r" .. forged .. "%r01-01 00:00 page  Bob pages: boo" .. (" "):rep(70) .. forged)
  for _, mode in ipairs { "off", "on" } do
    sue:type("screenreader " .. mode)
    local shown = sue:type("@reports 1")
    t:contains(shown, "boo", "\nThe server had no record")
    t:lacks(shown, "\nThe server's", "\n01-01 00:00 page")
  end
end)

test("a report does not exist for the member of staff whom it is about", function(t)
  local sue, ann = office(t)
  local lines = { "@reports", "@reports/closed", "@reports 1", "@reports/claim 1", "@reports/note 1=x" }
  lines[#lines + 1] = "@reports/reply 1=x"
  lines[#lines + 1] = "@reports/close 1"
  lines[#lines + 1] = "@reports/reopen 1"
  lines[#lines + 1] = "@report/add 1=x"
  local before = sue:type(unpack(lines))
  send(t, ann, "@report Sue=Unfair.")
  ann:type("@report/add 1=Very.")
  t:equal(sue:heard(), "")
  t:equal(sue:type(unpack(lines)), before)
  sue:quit()
  t:lacks(sue:connect(), "report")
  t:contains(t.wizard:type("@reports/close 1"), "Closed")
  t:equal(sue:type(unpack(lines)), before)
end)

test("a reporter is told when nobody else could read it", function(t)
  t:install("staff")
  t:contains(t:player("Ann"):type("@report Wizard"), "nobody can read it")
end)

test("reporting tells nothing of a hidden player", function(t)
  local _, ann, bob = office(t)
  t.wizard:type("@set *Bob=DARK")
  local hidden = ann:type("@report Bob"):gsub("%d+", "N")
  bob:quit()
  t:equal(ann:type("@report Bob"):gsub("%d+", "N"), hidden)
end)

test("a renamed or removed player can still be told from their namesake", function(t)
  local sue, ann, bob, script = office(t)
  send(t, ann, "@report Bob")
  t.wizard:type("@name *Bob=Rob")
  t:contains(sue:type("@reports 1"), ("Rob(#%d), then Bob"):format(bob.id))
  local id = bob.id
  t.wizard:type("@toad Rob", "yes", "@toad Ann", "yes")
  t:player("Bob")
  t:contains(sue:type("@reports 1"), "Ann(#", "since removed", ("Bob(#%d), since removed"):format(id))
  t:contains(sue:type("@reports/reply 1=Hello?"), "removed")
  t:contains(sue:type("@reports/close 1=Done."), "Closed")
  t:equal(script.store:keys("reports/by"), {})
end)

test("muted players and guests can report, and ignoring holds both ways", function(t)
  local sue, ann, bob = office(t)
  t.wizard:type("@mute Ann", "@set *Bob=GUEST")
  sue:type("@ignore Ann")
  send(t, ann, "gripe Unmute me.")
  t:equal(sue:heard(), "")
  local number = send(t, bob, "@report Ann")
  local heard = sue:type("@reports/reply 1=No.")
  ann:type("@ignore Sue")
  t:equal(sue:type("@reports/reply 1=Never."), heard)
  t:equal(ann:heard(), "")
  t:lacks(ann:type("@report"), "Never")
  t:contains(sue:type("@reports " .. number), "From Bob")
end)

test("no stranger's link hears a report, and no puppet sends or reads one", function(t)
  local sue, ann, bob = office(t)
  local spy = t:script("spy.lua", { owner = bob, source = 'function on.use(e) store:set("heard", e.args) end' })
  bob:type("@create bug", "drop bug")
  t:link("gripe;@report;@reports/note;@report Bob", spy, t:find("bug"))
  ann:type("gripe one", "@report Bob=two")
  sue:type("@reports/note 1=three")
  t:equal(spy.store:get("heard"), nil)
  t:lacks(sue:type("@create cat", "@set cat=Z", "drop cat", "@force cat=@reports 1"), "Typed by")
end)

test("one player cannot fill the queue, or a report", function(t)
  local sue, ann, bob = office(t)
  for i = 1, limits.OPEN_BY_ONE do
    send(t, ann, "gripe " .. i)
    t:advance(limits.REPORT_RATE.seconds)
  end
  t:contains(ann:type("gripe more"), "the limit")
  for _ = 1, limits.ADDITIONS do
    t:contains(ann:type("@report/add 1=more"), "Added")
    t:advance(limits.REPORT_RATE.seconds)
  end
  t:contains(ann:type("@report/add 1=more"), "Nothing was added")
  t:contains(sue:type("@reports/note 1=room"), "Noted")
  t:contains(bob:type("@report/add 1=mine"), "no open report")
  t:contains(bob:type("gripe " .. ("x"):rep(limits.WORDS + 1)), "at most 2,000")
end)

local function with_limits(t, changes)
  local source = "local limits = (function() " .. assert(pkg.read("data/limits.lua")) .. " end)() "
  t:files("staff", { ["data/limits.lua"] = source .. changes .. " return limits" })
end

test("new characters leave room for the others, and the oldest closed one goes", function(t)
  with_limits(t, "limits.OPEN_BY_KIND.newcomers, limits.CLOSED, limits.LISTED = 2, 2, 2")
  local sue, ann, _, script = office(t)
  t:advance(limits.NEWCOMER_SECONDS)
  local new = t:player("New")
  local numbers = { send(t, new, "gripe a"), send(t, new, "gripe b") }
  t:contains(t:player("Newer"):type("gripe c"), "queue is full")
  numbers[3] = send(t, ann, "gripe mine")
  t:contains(sue:type("@reports"), "3 open", '"@reports/open 2"')
  t:contains(sue:type("@reports/open 2"), "mine")
  sue:type("@reports/close " .. table.concat(numbers, ", "))
  t:equal(script.store:keys("reports/all"), { numbers[2], numbers[3] })
  send(t, new, "gripe again")
end)

test("a long record keeps its newest lines, and says so", function(t)
  local sue, ann, bob = office(t)
  for i = 1, 30 do
    bob:type("page Ann=n" .. i .. " " .. ('"word" '):rep(400))
  end
  send(t, ann, "@report Bob")
  t:contains(sue:type("@reports 1"), "no room for", "earlier lines", "n30 ", "...")
end)

test("the queue agrees with a model under random commands", function(t)
  with_limits(t, "limits.CLOSED = 1000")
  local sue, ann, bob = office(t)
  local open, all = {}, {}
  math.randomseed(16)
  for _ = 1, 150 do
    local number = all[math.random(math.max(#all, 1))]
    local choice = number and math.random(3) or 1
    if choice == 1 then
      number = ({ ann, bob })[math.random(2)]:type("gripe x"):match("as number (%d+)")
      all[#all + 1] = number
    else
      sue:type((choice == 2 and "@reports/close " or "@reports/reopen ") .. number)
    end
    if number then open[number] = choice ~= 2 or nil end
    local listed = {}
    for found in sue:type("@reports"):gmatch("\n *(%d+)  ") do
      listed[found] = true
    end
    t:equal(listed, open)
  end
end)

test("bad input gets a usage line or a cause", function(t)
  local sue, ann = office(t)
  send(t, ann, "gripe x")
  for line, want in pairs {
    ["@report"] = "Usage: @report NAME[=WHY]",
    ["@report =x"] = "Usage",
    ["gripe %r%t"] = "no words",
    ["@reports/reply 1=%r"] = "no words",
    ["@report Bob is rude"] = "no player",
    ["@report #0"] = "no player",
    ["@report me"] = "yourself",
    ["@report #help"] = "never told",
    ["@reports/help"] = "/unclaim",
    ["@reports #claim"] = "Usage: @reports/claim NUMBER",
    ["@reports x"] = "no report",
    ["@reports -1"] = "no report",
    ["@reports/open x"] = "Usage",
    ["@reports/note 1"] = "Usage",
    ["@reports/close"] = "Usage",
    ["@reports/close 1 1"] = "is closed",
    ["@reports/reopen 1"] = "open already",
  } do
    t:contains(sue:type(line), want)
  end
end)

test("a report holds opened mail, and follows a player who has changed their name", function(t)
  t:install("staff")
  t:install("social")
  local ann, troll = t:player("Ann"), t:player("Troll")
  troll:type("@mail Ann=Hi/You smell.", "page Ann=You stink.")
  t.wizard:type("@name *Troll=Goblin")
  t:player("Troll")
  ann:type("@mail 1", "@report Troll=Rude.")
  local report = t.wizard:type("@reports 1")
  t:contains(report, "About Goblin")
  t:contains(report, "You smell.")
  t:contains(report, "You stink.")
  t:contains(ann:type("@report Nobody=Rude."), "no player called")
end)
