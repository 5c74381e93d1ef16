local DATA = [[
return {
  title = "Market",
  open = true,
  start = { cash = 50, street = "high" },
  wares = {
    { id = "gossip", name = "Gossip", price = { 200, 500 }, cry = function() return "Psst!" end },
    { id = 2, name = "Alibis", price = 900, cry = function() return "I was out!" end },
    { id = "a/b", name = "Odds", price = 1 },
  },
  streets = { { id = "high", name = "High Street", links = { "low" } }, { id = "low", name = "Low Road" } },
  stalls = { { name = "Bank", sells = "money" } },
  folk = { pete = { sort = "postman", title = "Pete", age = 40 } },
  stock = { gossip = 1 },
}
]]

local THEMED = [[
local schema, theme = require "schema", require "theme"
local any = schema.anything
local ware = schema.record { id = schema.id, name = schema.text {}, price = schema.range {}, cry = schema.callback }
local street = schema.record { id = schema.id, name = schema.text {}, links = schema.list(schema.reference "streets") }
local read = schema.record {
  title = schema.text { default = "Untitled", longest = 4000 },
  open = schema.flag(false),
  start = schema.record { cash = schema.number { fractions = true }, street = schema.reference "streets" },
  wares = schema.entries(ware, { least = 1 }),
  streets = schema.entries(street),
  stalls = any, folk = any, stock = any, cries = any,
}
return theme.new {
  command = "market theme",
  data = function() return require "data" end,
  check = function(data)
    local rules = read(data, "data:", { warnings = {}, ids = { streets = schema.ids(data.streets, "streets") } })
    for i, entry in ipairs(data.wares) do rules.wares[i].cried = entry.cry and entry.cry() end
    return rules
  end,
  changed = function(rules)
    if rules.title == "Taboo" then refuse("Not that title.") end
    pkg.ensure("sign", "thing", { name = rules.title:match("%w+") })
  end,
  fields = function()
    return {
      title = "text",
      open = "flag",
      cries = "list",
      start = { cash = "number", street = theme.reference "streets" },
      wares = theme.entries { name = "text", price = "range" },
      streets = theme.entries { name = "text", links = theme.references "streets" },
      stalls = theme.entries(
        { name = "text", best_day = "text", sells = theme.references("wares", { "money" }) },
        { id = false }
      ),
      folk = theme.entries({ title = "text" }, { map = true, name = "title", fixed = true }),
      stock = theme.entries("number", { map = true }),
    }
  end,
}
]]

local INIT = [[
local market = require "themed"
function on.install()
  market:report()
  pkg.ensure("market", "link", { name = "market", location = script.location, destinations = { script } })
end
function on.use(e)
  if e.args == "" then return print("Welcome to ", market:rules().title, ".") end
  market:run(e.args:sub(#"theme "))
end
function on.theme_line(e) market:answer(e) end
]]

local PACKAGE = 'return { version = 1, summary = "A market.", check = function() require("themed"):plain() end }'

local function builder(t, name)
  local player = t:player(name, { flags = { "builder" } })
  player:type("@dig Hall==hall", "@action visit=me", "@link visit=$hall", "visit")
  return player, t:install("market", { by = player })
end

local function market(t)
  t:files("market", { ["package.lua"] = PACKAGE, ["init.lua"] = INIT, ["themed.lua"] = THEMED, ["data.lua"] = DATA })
  t.wizard:type("@reload")
  return builder(t, "Ann")
end

local function rules(game)
  return game:run(function() return require("themed"):rules() end)
end

local function paste(player, lines)
  player:type("market theme edit")
  local heard = ""
  for line in lines:gmatch("[^\n]+") do
    heard = heard .. player:type(line)
  end
  return heard .. player:type(".")
end

local function change_files(t, from, to)
  t:files("market", { ["data.lua"] = DATA:gsub(from, to) })
  t:contains(t.wizard:type("@reload market"), "loaded")
end

test("a theme is one install's, outlasts a restart, and is for whoever controls it", function(t)
  local ann = market(t)
  local bob = builder(t, "Bob")
  t:contains(ann:type('market theme set TITLE = "Ale" & 100%s = fun'), 'title is now: "Ale" & 100%s = fun')
  t:restart()
  t:contains(ann:type("market"), 'Welcome to "Ale" & 100%s = fun.')
  t:contains(bob:type("market"), "Welcome to Market.")
  t.wizard:type("@teleport *Bob=#" .. ann.location.id, "@teleport me=#" .. ann.location.id)
  t:contains(bob:type("market theme set title=Mine", "market theme edit", "market theme"), "Only Ann", "Only", "Only")
  t:contains(t.wizard:type("market theme title=Inn", "@audit"), "is now: Inn", "market theme title=Inn")
  t:ok(t:find("Inn"), "the game followed the change")
  t:contains(ann:type("market theme reset", "market", "market theme list"), "Welcome to Market.", "no changes")
end)

test("undo takes back a change, a reset or a paste, and then itself", function(t)
  local ann, game = market(t)
  t:contains(ann:type("market theme undo"), "nothing to undo")
  t:contains(ann:type("market theme title=Inn", "market theme undo", "market"), "Welcome to Market.")
  t:contains(ann:type("market theme undo", "market"), "Welcome to Inn.")
  ann:type("market theme reset", "market theme reset", "market theme title=Taboo")
  t:restart()
  t:contains(ann:type("market theme undo", "market"), "Welcome to Inn.")
  paste(ann, "reset\ntitle=Fair\nwares/gossip/name=Ale")
  ann:type("market theme undo")
  t:equal({ rules(game).title, rules(game).wares[1].name }, { "Inn", "Gossip" })
end)

test("commas may stand between the fields of a new entry", function(t)
  local ann, game = market(t)
  ann:type("market theme add wares ale=name=Ale, pale, x=1, price=1,500")
  t:equal({ rules(game).wares[4].name, rules(game).wares[4].price.low }, { "Ale, pale, x=1", 1500 })
end)

test("the parts are shown, by id or name", function(t)
  local ann = market(t)
  ann:type("market theme set wares/goss/name=Pale Ale")
  t:contains(ann:type("market theme"), "title", "Market", "cash, street", "wares *", "3 entries")
  t:contains(ann:type("market theme Wares"), "gossip *", "Pale Ale", "2", "Alibis", "3", "Odds")
  t:contains(ann:type("market theme wares/PALE ALE"), "wares/gossip", "name *", "price", "200-500")
  t:contains(ann:type("market theme show folk/pete/title"), "folk/pete/title: Pete", "It takes text.")
  t:contains(ann:type("market theme help"), "market theme set PATH=VALUE")
end)

test("values are typed naturally", function(t)
  local ann, game = market(t)
  for _, typed in ipairs { "1,000-2,000", "1000 - 2000", "1,000 to 2,000", "1000..2000", "1000–2000", "1000, 2000" } do
    ann:type("market theme reset", "market theme set wares/2/price=" .. typed)
    t:equal(rules(game).wares[2].price, { low = 1000, high = 2000 }, typed)
  end
  ann:type(
    "market theme set start/cash=1,234.5",
    "market theme set open=No",
    "market theme set cries=Roll up, , Oyez ",
    "market theme set start/street=low road",
    "market theme add stalls Tap=sells=alibis, Odds; name=Tap; Room; Best day=May;",
    "market theme set stalls/bank/sells=MONEY",
    "market theme set folk/Pete/title=Peter",
    "market theme add stock ale=3",
    "market theme remove title"
  )
  local got = rules(game)
  t:equal({ got.start, got.open, got.cries }, { { cash = 1234.5, street = "low" }, false, { "Roll up", "Oyez" } })
  t:equal(
    got.stalls,
    { { name = "Bank", sells = "money" }, { name = "Tap; Room", best_day = "May", sells = { 2, "a/b" } } }
  )
  t:equal(got.folk.pete, { sort = "postman", title = "Peter", age = 40 })
  t:equal({ got.stock, got.title }, { { gossip = 1, ale = 3 }, "Untitled" })
end)

for line, refusal in pairs {
  ["set colour=red"] = 'The theme has no "colour". It has title, open, cries, start, wares',
  ["set wares/gossip/cry=error()"] = 'wares/gossip has no "cry". It has name and price.',
  ["set wares/gossip/id=x"] = 'has no "id"',
  ["set wares/gossip=Ale"] = "Add one of its parts to the path: name and price.",
  ["set title/x=1"] = "title is one value",
  ["set st=1"] = '"st" fits start, streets, stalls and stock.',
  ["set title"] = "set PATH=VALUE",
  ["set start/cash=1e9"] = 'start/cash takes a number, such as 1,500, not "1e9".',
  ["set start/cash=-1"] = "start.cash must be a number from 0",
  ["set open=maybe"] = "takes yes or no",
  ["set wares/gossip/price=9-1"] = '"Gossip" (id "gossip"): price {9, 1} is reversed',
  ["set streets/low/links=moon"] = 'streets/low/links: streets has no "moon". It has high and low.',
  ["set title=Taboo"] = "Not that title.",
  ["set title=" .. ("x"):rep(4001)] = "at most 4,000 bytes",
  ["add wares ale"] = '"ale" (id "ale"): price must be',
  ["add wares GOSSIP"] = "wares/gossip is there already",
  ["add wares a,b"] = "needs an id",
  ["add wares ale name=Ale"] = "add SECTION ID=FIELD=VALUE",
  ["add wares ale=price=1; colour=red"] = 'has no "colour"',
  ["add wares"] = "add SECTION ID",
  ["add start x"] = "no list of entries",
  ["remove folk/pete"] = "not added or removed",
  ["remove streets/low"] = 'names "low", an id unknown in streets',
  ["remove wares"] = "at least one entry",
  ["remove"] = "remove PATH",
  ["reset moon"] = 'has no "moon"',
} do
  test("a mistake is refused with its cause: " .. line:sub(1, 40), function(t)
    local ann, game = market(t)
    ann:type("market theme set start/cash=7")
    local before = rules(game)
    t:contains(ann:type("market theme " .. line), refusal)
    t:equal(rules(game), before)
  end)
end

test("functions stay with their entries", function(t)
  local ann, game = market(t)
  ann:type("market theme remove wares/gossip", "market theme wares/2/name=Gin", "market theme add wares Ale=price=3")
  local wares = rules(game).wares
  t:equal({ wares[1].cried, wares[1].cry, wares[3].cried }, { "I was out!", true })
  t:equal({ wares[3].id, wares[3].name }, { "ale", "Ale" })
  ann:type("market theme add wares gossip=price=1", "market theme reset wares/gossip", "market theme reset wares/ale")
  t:equal(game.store:get("theme/changes"), { "set wares/2/name=Gin" })
end)

test("a paste is checked as one, however it was saved", function(t)
  local ann, game = market(t)
  local heard = paste(
    ann,
    "\239\187\191# Beer\r\n \r\nremove streets\r\nstart/street = The Snug\r\n"
      .. "\tmarket theme add streets bar=links=snug\r\ntheme add streets snug\r\nSET streets/snug/name\t=\tThe Snug\r\n"
  )
  t:contains(heard, "Saved 5 lines")
  t:equal(
    rules(game).streets,
    { { id = "bar", name = "bar", links = { "snug" } }, { id = "snug", name = "The Snug", links = {} } }
  )
  t:equal({ rules(game).start.street, game.store:keys("theme/drafts") }, { "snug", {} })
end)

test("a paste with mistakes changes nothing and loses nothing", function(t)
  local ann = market(t)
  t:contains(paste(ann, "title=Inn\nlook\nset wares/go/name=Ale\nstart/cash=-1"), "Line 2 is no", "Line 2:", "Line 3:")
  t:contains(ann:type(".delete 9", ".frob", ".delete 2-3", ".save"), "Give a line", "has .save", "start.cash must be")
  t:restart()
  t:contains(ann:type("market", "market theme edit", ".list"), "to Market.", "2 unsaved lines", "1: title=Inn")
  t:contains(ann:type("start/cash=1", ".save", "market"), "Saved 3 lines", "to Inn.")
  t:contains(ann:type("market theme edit", "title=Pub", ".clear", ".quit", "market"), "are gone", "to Inn.")
end)

test("whatever was done, the list pastes back as the same theme", function(t)
  local ann, game = market(t)
  local bob, other = builder(t, "Bob")
  local PATHS =
    { "wares/gossip", "wares/2", "wares/3", "wares/ale", "streets/low", "streets/pub", "stalls/bank", "wares" }
  local FORMS = { "remove %s", "reset %s", "add %s", "add %s=price=%d", "%s/name=#%d; a=b", "%s/links=pub, high" }
  math.randomseed(15)
  for round = 1, 12 do
    for _ = 1, 12 do
      ann:type("market theme " .. FORMS[math.random(#FORMS)]:format(PATHS[math.random(#PATHS)], math.random(99)))
    end
    ann:type("market theme set title=Round " .. round)
    t:contains(paste(bob, ann:type("market theme list")), "Saved")
    t:equal(rules(other), rules(game))
  end
end)

test("a change that the files no longer have a place for is passed over, and kept", function(t)
  local ann, game = market(t)
  ann:type("market theme title=Inn", "market theme wares/gossip/name=Ale")
  change_files(t, '"gossip", name', '"gossips", name')
  t:contains(ann:heard(), "1 change that the game's files leave no place for")
  t:equal({ rules(game).title, rules(game).wares[1].name }, { "Inn", "Gossip" })
  t:contains(ann:type("market theme open=no", "market theme list"), "# No longer fits: set wares/gossip/name=Ale")
  change_files(t, "Market", "Fair")
  t:equal(rules(game).wares[1].name, "Ale")
  change_files(t, '"gossip", name', '"gossips", name')
  t:lacks(ann:type("market theme reset wares/gossip", "market theme list"), "Ale", "no place")
end)

test("a theme that the checker no longer passes gives way to the files, and can be mended", function(t)
  local ann = market(t)
  paste(ann, "title=Inn\nstart/street=low\nstreets/high/links=low")
  change_files(t, '"low"', '"mews"')
  t:contains(ann:heard(), "the game runs without it", '"low"')
  t:contains(ann:type("market", "market theme reset start", "market"), "to Market.", "runs without it", "to Market.")
  t:contains(ann:type("market theme streets/high/links=mews", "market"), "to Inn.")
end)

test("a full theme pastes back and costs players no more than a small one, and more is refused", function(t)
  local ann = market(t)
  local function cost()
    ann:type("market")
    return t:cost(function() ann:type("market") end).steps
  end
  ann:type("market theme title=Inn")
  local small, lines = cost(), {}
  for i = 1, 666 do
    lines[i] = ("add wares w%d=price=%d; name=%s"):format(i, i, ("x"):rep(100))
  end
  t:contains(paste(ann, table.concat(lines, "\n")), "Saved 666")
  t:contains(
    ann:type("market theme open=no", "market theme start/cash=1"),
    "is now",
    "at most 2,000 changes and 128 KB"
  )
  t:near(cost(), small, 10)
  t:contains(paste(ann, ann:type("market theme list")), "Saved 2,001 lines")
  t:contains(paste(ann, ("title=" .. ("x"):rep(4000) .. "\n"):rep(40)), "more than a theme can hold", "did not fit")
end)
