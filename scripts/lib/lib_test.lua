local format = require "format"
local match = require "match"
local parse = require "parse"
local scores = require "scores"

test("numbers and lists", function(t)
  for n, want in pairs({ [0] = "0", [999] = "999", [1000] = "1,000", [-123456] = "-123,456", [-0.2] = "0" }) do
    t:equal(format.number(n), want)
  end
  t:equal(format.number(1e12), "1,000,000,000,000")
  t:equal(format.number(1234.5678, 2), "1,234.57")
  t:equal({ format.count(1, "day"), format.count(2000, "foot", "feet") }, { "1 day", "2,000 feet" })
  t:equal({ format.list({}), format.list({ "A" }), format.list({ "A", "B", "C" }, "or") }, { "", "A", "A, B or C" })
end)

test("times", function(t)
  for seconds, want in pairs({ [-5] = "0s", [0.1] = "1s", [60] = "1m", [125] = "2m 5s", [274199] = "3d 4h" }) do
    t:equal(format.duration(seconds), want)
  end
  t:equal({ format.clock(600), format.clock(93784) }, { "0 days, 00:10:00", "1 day, 02:03:04" })
  t:equal(format.date(0), "1970-01-01 00:00")
  t:equal(format.date(951868799.9), "2000-02-29 23:59")
  t:equal(format.date(1735689599), "2024-12-31 23:59")
  t:equal(format.date(4107542400), "2100-03-01 00:00")
end)

test("words", function(t)
  t:equal({ parse.trim("  "), parse.trim(" a b ") }, { "", "a b" })
  t:equal({ parse.first(" buy  red pens ") }, { "buy", "red pens" })
  t:equal({ parse.last("crème à 12 ") }, { "crème à", "12" })
  t:equal({ parse.split("a = b = c") }, { "a", "b = c" })
  t:equal({ parse.split("ad IN shop", " in ") }, { "ad", "shop" })
  t:equal({ parse.split("a") }, { "a" })
end)

test("whole numbers are only digits", function(t)
  t:equal(
    { parse.integer(" 12 "), parse.integer("-3"), parse.integer("1,000"), parse.integer("007") },
    { 12, -3, 1000, 7 }
  )
  for _, bad in ipairs({ "", ",", "1e9", "nan", "0x10", "1.5", "1,00", "1 2", "--1", "1234567890123456" }) do
    t:equal(parse.integer(bad), nil, bad)
  end
  t:equal({ parse.amount("MAX", 40, "buy"), parse.amount("40", 40, "buy") }, { 40, 40 })
  for _, bad in ipairs({ "0", "-1", "41", "lots", "" }) do
    t:fails(function() parse.amount(bad, 40, "buy") end, "from 1 to 40")
  end
  t:fails(function() parse.amount("all", 0, "buy") end, "is 0")
end)

test("durations", function(t)
  t:equal({ parse.duration("90"), parse.duration("1.5H"), parse.duration("1d 12h") }, { 90, 5400, 129600 })
  for _, bad in ipairs({ "", "h", "-5", "1x", "1 2", "1h 5", "1.2.3s" }) do
    t:equal(parse.duration(bad), nil, bad)
  end
end)

test("a player is meant by a whole name, a number or me", function(t)
  local ann, bob = t:player("Ann"), t:player("Bob")
  local source = 'function on.use(e) print("[", require("parse").player(e.args) or "nobody", "]") end'
  t:link("whom", t:script("whom.lua", { source = source }))
  for typed, want in pairs({ bob = "Bob", ["*Bob"] = "Bob", ["#" .. bob.id] = "Bob", ME = "Ann" }) do
    t:contains(ann:type("whom " .. typed), "[" .. want .. "]")
  end
  for _, bad in ipairs({ "", "Bo", "*", "*me", "**Bob", "#0", "#99999", "#", "1", "here", "#" .. ("9"):rep(50) }) do
    t:contains(ann:type("whom " .. bad), "[nobody]")
  end
end)

test("an exact name beats a prefix, which beats a word", function(t)
  local names = { "Red Pen", "Pencil", "Pen", "Open Sign", "Éclair", "50% (off)" }
  t:equal(match.one("PEN", names), "Pen")
  t:equal(match.all("pe", names), { "Pencil", "Pen" })
  t:equal(
    { match.one("sig", names), match.one("éc", names), match.one("50% (", names) },
    { names[4], names[5], names[6] }
  )
  t:equal({ match.all("cil", names), match.all(" ", names) }, { {}, {} })
  t:fails(function() match.one("pe", names) end, "could be Pencil or Pen")
  t:fails(function() match.one("ink", names, { what = "product" }) end, 'no product called "ink"')
end)

test("ties go to the earlier score", function(t)
  t:equal(scores.rank({ "b", "aa", "c", "dd" }, string.len), { "aa", "dd", "b", "c" })
  local places, list = t:script("board.lua", { source = "" }):run(function()
    local lib, got = require "scores", {}
    for i, score in ipairs({ 5, 9, 5, 5, -1 }) do
      got[i] = lib.record("best", { score = score, run = i }, 3) or 0
    end
    return got, lib.list("best")
  end)
  t:equal(places, { 1, 1, 3, 0, 0 })
  t:equal(list, { { score = 9, run = 2 }, { score = 5, run = 1 }, { score = 5, run = 3 } })
end)

local SHOP = [[
local confirm = require "confirm"
local shop = require("commands").new({
  { name = "buy", usage = "ITEM", help = "Buys one.", run = function(it) print("Got ", it) return it ~= "air" end },
  { name = "browse", aliases = { "list" }, run = function() print("Hats.") end },
  { name = "close", allowed = function() return me.wizard end, run = function() confirm.ask("Sure?", "close") end },
}, "shop")
function on.use(e) shop:run(e) end
function on.close(e) confirm.check(e) print("Closed.") end
]]

test("commands and confirmations", function(t)
  local ann = t:player("Ann")
  t:link("shop;buy", t:script("shop.lua", { source = SHOP }))
  t:contains(ann:type("buy hat", "SHOP BU cap", "shop list"), "Got hat", "Got cap", "Hats.")
  t:contains(ann:type("buy", "shop buy air"), "Usage: buy ITEM", "Usage: shop buy ITEM")
  t:contains(ann:type("shop b", "shop x", "shop close"), "buy or browse", 'called "x"', "not allowed")
  t:contains(ann:type("shop"), "shop buy ITEM", "Buys one.")
  t:lacks(ann:type("shop help"), "close")
  t:contains(t.wizard:type("shop close", "no", "shop close", "Y"), "nothing has changed", "Closed.")
end)

test(
  "a text is shortened by characters, and only if it must be",
  function(t)
    t:equal(
      { format.shorten("café!", 5), format.shorten("éclairs", 5), format.shorten("", 3) },
      { "café!", "éc...", "" }
    )
  end
)
