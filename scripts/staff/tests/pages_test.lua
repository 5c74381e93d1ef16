-- News, rules and help pages.

local function office(t)
  local script = t:install("staff")
  local sue = t:player("Sue")
  t.wizard:type("@power Sue=pages")
  return sue, t:player("Ann"), script
end

test("news is written, mentioned at login, and read once", function(t)
  local sue, ann = office(t)
  t:equal(ann:type("news"), "There is no news.")
  t:equal(sue:type("news/write The fair=On Sunday.%rBring [bold]{hats}."), 'Saved. "news 1" shows it.')
  sue:type("news/write Flats=To let.")
  ann:quit()
  t:restart()
  t:contains(ann:connect(), 'You have 2 unread news items. Type "news".')
  t:equal(ann:type("news fair"), "The fair (2026-01-01)\nOn Sunday.\nBring [bold]{hats}.")
  t:matches(ann:type("news #list"), "1 +The fair +2026%-01%-01\n +2 +Flats %(unread%)")
  t:equal(ann:type("+news"), "Flats (2026-01-01)\nTo let.")
  t:contains(ann:type("news"), "The fair", "Flats", '"news NUMBER"')
  ann:quit()
  t:lacks(ann:connect(), "news")
end)

test("new text makes news unread, and a mend does not", function(t)
  local sue, ann = office(t)
  sue:type("news/write Fair=On Sunday, 100% (free).")
  ann:type("news/catchup")
  t:contains(sue:type("news/replace 1=100% (free)=%1 each"), "1 place")
  sue:type("news/rename fair=The fair")
  t:lacks(ann:type("news/list"), "unread")
  sue:type("news/append 1=Rain or shine.")
  t:equal(ann:type("news"), "The fair (2026-01-01)\nOn Sunday, %1 each.\nRain or shine.")
end)

test("rules are shown in their order, and a change can be taken back", function(t)
  local sue, ann = office(t)
  sue:type("rules/write Ask=Ask first.", "rules/write Be kind=Always.", "rules/move be=1")
  local both = "1. Be kind\nAlways.\n\n2. Ask\nAsk first."
  t:equal(ann:type("rules"), both)
  for _, line in ipairs { "rules/remove 1", "rules/write ask=No.", "rules/write New=x", "rules/move 1=2" } do
    sue:type(line)
    local changed = ann:type("rules")
    t:ok(changed ~= both, line)
    sue:type("rules/undo")
    t:equal(ann:type("rules"), both, line)
    sue:type("rules/undo")
    t:equal(ann:type("rules"), changed, line)
    sue:type("rules/undo")
  end
end)

test("a pasted page is taken as it is, and outlasts a dropped connection", function(t)
  local sue, ann = office(t)
  sue:type("help/write The town", "say 5%r", "", "  @dig here")
  t:equal(ann:heard(), "")
  sue:drop()
  sue:connect()
  t:contains(sue:type("help/write the town"), "this far", "say 5%r")
  t:contains(sue:type("Last.", "."), "Saved.")
  t:equal(ann:type("help the  TOWN"), "The town\nsay 5%r\n\n  @dig here\nLast.")
  t:contains(sue:type("help/write Other", "x", ".abort"), "Nothing was saved.")
  t:contains(ann:type("help other"), "no help")
end)

test("a paste is not saved by one who has lost the power", function(t)
  local sue, ann = office(t)
  sue:type("news/write Coup", "Mine now.")
  t.wizard:type("@power Sue=!pages")
  t:contains(sue:type("."), "no longer")
  t:equal(ann:type("news"), "There is no news.")
end)

test("help lists the pages, and none takes the place of other help", function(t)
  local sue, ann = office(t)
  sue:type("help/write Setting=A port.", "help/write look=Look twice.", "help/write gripe=Politely.")
  t:matches(ann:type("help"), "Pages: +Setting, look, gripe")
  t:equal(ann:type("help setting"), "Setting\nA port.")
  t:equal(ann:type("info set"), "Setting\nA port.")
  t:contains(ann:type("help seting"), 'Did you mean "help Setting"')
  t:contains(ann:type("help look"), "Example:", "This world adds", "Look twice.")
  t:contains(ann:type("help gripe"), "Tells the staff", "This world adds", "Politely.")
end)

test("only a holder of the power writes, each use is audited, and help lists it for them alone", function(t)
  local sue, ann = office(t)
  t:contains(ann:type("news/write Mine=x"), "power pages")
  t.wizard:type("@unlock @pages")
  t:contains(ann:type("news/write Mine=x"), "power pages")
  t:contains(sue:type("@reports"), "power reports")
  t:matches(sue:type("help"), "Staff: +news rules info gripe @report @pages\n")
  sue:type("news/write Fair=Sunday.")
  t:contains(t.wizard:type("@audit Fair"), "Sue", "news/write Fair=Sunday.")
  t.wizard:type("@mute Sue")
  t:contains(sue:type("news/write Fair=Never."), "muted")
end)

test("bad input gets a usage line or a cause", function(t)
  local sue = office(t)
  sue:type("news/write Fair=Sunday.", "news/write Farm=Cows.")
  for line, want in pairs {
    ["news/write"] = "Usage: news/write TITLE[=TEXT]",
    ["news/write =x"] = "cannot be empty",
    ["news/write 9=x"] = "no news page 9",
    ["news/write New="] = "needs some text",
    ["news/write " .. ("x"):rep(41) .. "=x"] = "at most 40",
    ["news/append Fair"] = "Usage",
    ["news/replace Fair=x"] = "Usage",
    ["news/replace Fair=Sunday.="] = "would leave the page empty",
    ["news/replace Fair=zz=y"] = "does not hold",
    ["news/rename Fair=farm"] = "already",
    ["news/rename Fair=12"] = "a number",
    ["news/move Fair=3"] = "from 1 to 2",
    ["news/remove fa"] = "could be Fair or Farm",
    ["rules/undo"] = "nothing to undo",
    ["news 0"] = "no news page 0",
    ["news zz"] = "no news page",
  } do
    t:contains(sue:type(line), want)
  end
end)

test("a book, a page and one reading have their limits", function(t)
  local sue, ann = office(t)
  local limits = require "data.limits"
  for i = 1, limits.PAGES do
    sue:type("news/write Item " .. i .. "=" .. ("word "):rep(i <= 3 and 1500 or 1))
  end
  t:contains(sue:type("news/write More=x"), "the limit")
  t:contains(sue:type("news/append 1=" .. ("word "):rep(1500)), "at most 12,000")
  t:contains(sue:type("news/replace 1=w=" .. ("x"):rep(4000)), "at most 12,000")
  local first = ann:type("news")
  t:contains(first, "Item 2", "There is more")
  t:lacks(first, "Item 3")
  t:contains(ann:type("news"), "Item 3", "Item 100")
end)

test("an empty copy of the limits is not loaded", function(t)
  t:install("staff")
  t:files("staff", { ["data/limits.lua"] = "" })
  t:contains(t.wizard:type("@reload staff"), "data/limits.lua must return a table")
  t:contains(t.wizard:type("gripe x"), "as number 1")
end)
