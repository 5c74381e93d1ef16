local Theme = require "rules.theme.theme"
local counter = require "rules.theme.counter"
local eventfile = require "rules.theme.eventfile"
local itemfile = require "rules.theme.itemfile"
local macros = require "rules.theme.macros"
local itemnames = require "rules.theme.itemnames"

local function ann(gender) return { name = "Ann", gender = gender or "f", level = 3 } end

local function slot_of(t, ...)
  local warnings = {}
  local items = assert(itemfile.read("items.txt", { ... }, warnings))
  t:equal(warnings, {})
  return items.slots[1], items.uniques[1]
end

local function series(body, count)
  local values = {}
  for steps = 0, count - 1 do
    values[#values + 1] = counter.value(assert(counter.parse(body)), steps)
  end
  return table.concat(values, " ")
end

-- How often each text comes, and how many different ones there are.
local function outcomes(template, draws)
  local seen, kinds = {}, 0
  for _ = 1, draws do
    local story = macros.narrate(template, ann())
    kinds = kinds + (seen[story] and 0 or 1)
    seen[story] = (seen[story] or 0) + 1
  end
  return seen, kinds
end

test("the monitor", function(t)
  local slot = slot_of(
    t,
    'item0: n="monitor" g=" degaussed %his% monitor, and recalibrated it!"',
    'levels0: %{8#+1#14}%" amber, %{10#+1#16}%" b/w, %{12#+1#24}%" CRT, %{14#+.5}%" TFT'
  )
  -- stylua: ignore
  local want = {
    [0] = 'an 8" amber', [1] = 'a 9" amber', [3] = 'an 11" amber', [6] = 'a 14" amber', [7] = 'a 10" b/w',
    [13] = 'a 16" b/w', [14] = 'a 12" CRT', [20] = 'an 18" CRT', [26] = 'a 24" CRT', [27] = 'a 14" TFT',
    [28] = 'a 14.5" TFT', [29] = 'a 15" TFT',
  }
  for level, words in pairs(want) do
    t:equal(itemnames.ordinary(slot, level), words .. " monitor")
  end
  t:equal(macros.narrate(slot.godsend, ann()), "Ann degaussed her monitor, and recalibrated it!")
end)

test("the RAM", function(t)
  local sizes = "!a %{2#*1.5:1.333333333#1536}% "
  local slot = slot_of(
    t,
    'item0: n="RAM" c=" got hit with static, badly affecting %his% RAM!" g=" reseated %his% RAM chips!"',
    "levels0: !a %{32#*2#1024}% words of magnetic core memory%notype%, "
      .. (sizes .. "KiB, " .. sizes .. "MiB, " .. sizes .. "GiB %type%, ")
      .. "!a %{2#*1.5:1.333333333}% TiB of %type%"
  )
  local want = { [26] = "2 MiB RAM", [46] = "2 GiB RAM", [66] = "2 TiB of RAM", [86] = "2048 TiB of RAM" }
  for level, words in pairs({ [0] = 32, [1] = 64, [5] = 1024 }) do
    want[level] = words .. " words of magnetic core memory"
  end
  for i, size in ipairs({ 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 768, 1024, 1536 }) do
    want[5 + i] = size .. " KiB RAM"
  end
  for level, words in pairs(want) do
    t:equal(itemnames.ordinary(slot, level), words)
  end
  t:equal(macros.narrate(slot.calamity, ann("u")), "Ann got hit with static, badly affecting their RAM!")
  t:equal(macros.narrate(slot.godsend, ann("n")), "Ann reseated its RAM chips!")
  t:equal(itemnames.ordinary(slot, 9999), "a level 9999 RAM", "a counter that overflows ends")
end)

test("counters", function(t)
  t:equal(series("1#+1:9#", 6), "1 2 11 12 21 22")
  t:equal(series("3##5", 9), "3 4 5")
  t:equal(series("10#+3#14", 9), "10 13")
  t:equal(series("1#-0", 3), "1 1 1")
  t:equal(series("1#-.5#-1", 9), "1 0.5 0 -0.5 -1")
  t:equal(series("0.1#+.1#0.3", 9), "0.1 0.2 0.3")
  t:equal(series("64#*.5#10", 9), "64 32 16")
  local beer = slot_of(t, "item0: n=beer", "levels0: %{12.0#+.1}%% ABV")
  t:equal({ itemnames.ordinary(beer, 1), itemnames.ordinary(beer, 10) }, { "a 12.1% ABV beer", "a 13.0% ABV beer" })
end)

test("an adding counter gives what stepping through it would", function(t)
  for _ = 1, 200 do
    local start, deltas, stop = math.random(0, 50), { math.random(1, 9), math.random(0, 9) }, math.random(50, 90)
    local want, value = {}, start
    while value <= stop do
      want[#want + 1] = ("%.1f"):format(value / 10)
      value = value + deltas[(#want - 1) % 2 + 1]
    end
    local body = ("%.1f#+.%d:.%d#%.1f"):format(start / 10, deltas[1], deltas[2], stop / 10)
    t:equal(series(body, #want + 2), table.concat(want, " "), body)
  end
end)

test("articles", function(t)
  for word in ("8 8.5 11 11.5 18 80 800 11000 18000 empty Edo uninvited"):gmatch("%S+") do
    t:equal(itemnames.article(word), "an", word)
  end
  for word in ("1 1.2 12 110 180 1100 1800 unique one-way ewe yellow European usual once"):gmatch("%S+") do
    t:equal(itemnames.article(word), "a", word)
  end
end)

test("type names, second counters and the end of a list", function(t)
  local slot = slot_of(t, 'item0: n="ray gun"', "levels0: %Type% II, old %TYPE%, %{1##2}% by %{7#+1}%")
  local want = { [0] = "a Ray gun II", "an old RAY GUN", "a 1 by 7 ray gun", "a 2 by 7 ray gun", "a level 4 ray gun" }
  for level, words in pairs(want) do
    t:equal(itemnames.ordinary(slot, level), words)
  end
end)

test("uniques", function(t)
  for fields, want in pairs({
    ['d="Big Hat! They flee. Fast! Really."'] = { "the level 60 Big Hat", "They flee. Fast! Really." },
    ['d="The Big %type%" r="They flee."'] = { "the level 60 Big hat", "They flee." },
    ['e="Wow" d="the Hat! 3%ulevel%"'] = { "the Hat! 360", "Wow" },
    ['d="12" Hat"'] = { 'the level 60 12" Hat', "" },
  }) do
    local slot, unique = slot_of(t, "unique: s=a t=0 r=5 b=50 u=1 " .. fields, "item0: n=hat")
    t:equal({ itemnames.unique(unique, slot, 60), unique.remark }, want)
  end
end)

test("random macros", function(t)
  local seen, kinds = outcomes("Dan rants about how %player% is in %{60#-4#36}%-bit la-la land", 200)
  t:equal(kinds, 7)
  for bits = 36, 60, 4 do
    t:ok(seen["Dan rants about how Ann is in " .. bits .. "-bit la-la land"])
  end
  seen, kinds = outcomes(
    "%{was arrested|was apprehended|had %his% computers confiscated}% by %{the NSA|Interpol|the Squad|U.N.I.T.}%",
    300
  )
  t:equal(kinds, 12)
  t:ok(seen["Ann had her computers confiscated by Interpol"])
  seen, kinds = outcomes("wins%{ big|}%", 50)
  t:ok(kinds == 2 and seen["Ann wins big"] and seen["Ann wins"])
end)

test("nested macros leave each choice even", function(t)
  local template = "'s webserver got hit by a %{XSS flaw|SQL injection|%{1#+1#1000}%TB DDoS}%"
  local seen = outcomes(template, 1500)
  t:near(seen["Ann's webserver got hit by a XSS flaw"], 500, 70)
  t:near(seen["Ann's webserver got hit by a SQL injection"], 500, 70)
  for _, size in ipairs({ 1, 7, 1000 }) do
    t:rolls({ size, 3 })
    t:equal(macros.narrate(template, ann()), "Ann's webserver got hit by a " .. size .. "TB DDoS")
  end
end)

test("pronouns", function(t)
  for gender, want in pairs({
    m = "he he he him him his his his is is was was has has",
    f = "she she she her her her her her is is was was has has",
    n = "it it it it it its its its is is was was has has",
    u = "they they they them them their their their are are were were have have",
    pc = ("he/she/it "):rep(3) .. ("him/her/it "):rep(2) .. ("his/her/its "):rep(3) .. "is is was was has has",
  }) do
    local all = ("he she they him them his her their is are was were has have"):gsub("%a+", "%%%0%%")
    t:equal(macros.expand(all, { ann(gender) }), want)
  end
  local pair = { ann(), { name = "Bob", gender = "m", level = 9 } }
  t:equal(macros.expand("%player0% and %player1% gain %gain%\\%", pair, { gain = 7 }), "Ann and Bob gain 7%")
  t:equal(macros.expand("%their1% %level1% %level%", pair), "his 9 3")
  t:equal(macros.expand("5% %odd% 9%off%his% \\%his\\%", pair), "5% %odd% 9%offher %his%")
end)

test("names are never expanded", function(t)
  local named = { name = "%his%", gender = "u", level = 1 }
  t:equal(macros.narrate("is sure %he% %is% lost", named), "%his% is sure they are lost")
  named.name = "%{a|b}%\\%"
  t:equal(macros.narrate("met %player%", named), "met %{a|b}%\\%")
end)

test("a line limited by gender is drawn only for those it suits, while another does", function(t)
  local function drawn(lines, gender)
    local bare = { name = "bare", warnings = {}, settings = {}, ignored = {}, events = {} }
    local theme = Theme.new(Theme.build(bare, lines))
    for _ = 1, 40 do
      if theme:narrate("C", ann(gender)) == "Ann flirts" then return true end
    end
    return false
  end
  for line, suits in pairs({ ["Cm"] = "m", ["C %!+m%"] = "m", ["C %!+mf%"] = "mf", ["C %!-n%"] = "mf" }) do
    for _, gender in ipairs({ "m", "f", "n", "u", "pc" }) do
      local want = gender == "u" or gender == "pc" or suits:find(gender) ~= nil
      t:equal(drawn({ line .. " flirts", "C sulks" }, gender), want, line .. " for " .. gender)
    end
    t:ok(drawn({ line .. " flirts" }, "n"))
  end
end)

test("any line is read or refused with a cause, and what is read expands", function(t)
  local pieces = { "%{", "}%", "|", "#", "1", "0", ".5", "+", "-", "*", ":", "%", "\\%", "%his%", " ", '"', ",", "!a " }
  local accepted = 0
  for _ = 1, 1500 do
    local s = math.random(2) == 1 and "%{1#" or ""
    for _ = 1, math.random(8) do
      s = s .. pieces[math.random(#pieces)]
    end
    local event, cause = eventfile.check("C " .. s)
    t:ok(event and macros.narrate(event.text, ann()) or cause, s)
    local items = assert(itemfile.read("f", { "item0: n=hat", "item0: c=" .. s, "levels0: " .. s .. "}%" }, {}))
    t:ok(itemnames.ordinary(items.slots[1], math.random(0, 20)), s)
    accepted = accepted + (event and 1 or 0)
  end
  t:ok(accepted > 200)
end)
