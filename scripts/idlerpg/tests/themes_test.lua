local Theme = require "rules.theme.theme"
local folder = require "rules.theme.folder"
local kit = require "tests.kit"
local macros = require "rules.theme.macros"

local function shared(t, name) return t:shared_files("data/idlerpg/" .. name) end

test("the shipped themes are whole, and every macro in them expands", function(t)
  t:equal(folder.names(), { "classic", "office", "starship" })
  for _, name in ipairs(folder.names()) do
    local files = folder.load(name)
    t:equal({ files.broken, files.warnings, files.ignored }, { nil, {}, {} })
    local theme, hero = Theme.new(Theme.build(files, {})), { name = "Ann", gender = "u", level = 1 }
    t:ok(#theme:lines({ "C", "G" }) >= 56 and #theme:lines({ "C", "G", "W", "L", "H", "E" }) >= 60, name)
    t:ok(#theme:lines({ "Q1", "Q2" }) >= 10 and #theme.uniques == 8 and #theme.slots == 10, name)
    local values = { gain = "five", duration = "long", players = "all", quest = "go" }
    for _, line in ipairs(theme:lines(require("rules.theme.eventfile").TAGS)) do
      local story = macros.expand(line.text, { hero, hero }, values)
      t:ok(not story:find("%%%a") and not story:find("[{}|]"), story)
    end
    for slot = 0, #theme.slots - 1 do
      for level = 0, 120 do
        t:lacks(theme:describe({ slot = slot, level = level, letter = "" }), "%", "!a")
      end
    end
  end
end)

test("the bots' themes load with every line", function(t)
  local realm = t:install("idlerpg", { files = t:shared_files("data/idlerpg", "data/themes/") })
  for name, want in pairs({
    original = "10 items, 0 levels lines, 8 uniques and 71 event lines (C 31, G 23, Q1 5, Q2 12)",
    fantasy = "10 items, 0 levels lines, 8 uniques and 79 event lines"
      .. " (C 31, G 23, W 1, L 1, H 1, E 1, U 1, Q1 5, Q2 12, QI 1, QS 1, QF 1)",
    nerd = "10 items, 6 levels lines, 8 uniques and 101 event lines"
      .. " (C 44, G 27, W 3, L 4, H 3, UG 1, UN 1, UE 1, Q1 12, Q2 4, QI 1)",
  }) do
    local reply = t.wizard:type("irpg theme " .. name)
    t:contains(reply, want)
    t:lacks(reply, "Skipped")
    t:equal(kit.count(reply, " server,"), name == "nerd" and 0 or 1, "ignored keys are listed once")
  end
  local moose = realm:run(function() return require("rules.theme.folder").load("original").events.C[23].text end)
  t:equal(moose, "was bitten by a møøse")
end)

test("itemlevel gives every expected description", function(t)
  t:install("idlerpg", { files = t:shared_files("data/idlerpg", "data/themes/") })
  local rows, current = 0, nil
  for theme, slot, level, want in t:shared("data/idlerpg/expected-items.tsv"):gmatch("(%a+)\t(%d)\t(%w+)\t([^\n]+)") do
    if theme ~= current then t.wizard:type("irpg theme " .. theme) end
    t:equal(t.wizard:type("irpg itemlevel " .. (level:find("%a") and "" or slot .. " ") .. level), want)
    rows, current = rows + 1, theme
  end
  t:equal(rows, 664)
end)

test("a kind of line that a theme lacks has a stand-in", function(t)
  local realm = kit.realm(t, {}, shared(t, "nerd"))
  t:contains(realm:admin("testevent e Zed"), "Zed learns that evil does not always pay", "their clock")
end)

test("an overlay under themes/ adds a theme, and wins over a shipped one file by file", function(t)
  local files = {
    ["themes/beer/items.txt"] = "item0: n=stein",
    ["themes/office/events.txt"] = "G got a raise",
    ["themes/office/irpg.conf"] = "mapx 7",
  }
  t:install("idlerpg", { files = files })
  t:contains(t.wizard:type("irpg theme"), "beer", "classic, office, starship.")
  t:contains(t.wizard:type("irpg theme b", "irpg itemlevel 0 1"), "a level 1 stein")
  t:contains(t.wizard:type("irpg theme office"), "10 items", "8 uniques and 1 event line")
  t:contains(t.wizard:type("irpg testevent G Zed", "map"), "Zed got a raise", "7 by")
end)

local SAMPLE = {
  ["items.txt"] = '# hats\n\nitem0: n="café hat" g=" grew"\nlevels0: tiny, %{2##9}%-gallon\n',
  ["events.txt"] = "C ate a crêpe\n\nG won\n",
  [".irpg.conf"] = "rpbase 2m\nnoscale yes\nbotident\n",
}
local function utf16(s) return "\255\254" .. s:gsub("é", "\233"):gsub("ê", "\234"):gsub(".", "%0\0") end

for way, resave in pairs({
  ["CRLF"] = function(s) return s:gsub("\n", "\r\n") end,
  ["bare CR"] = function(s) return s:gsub("\n", "\r") end,
  ["a byte order mark"] = function(s) return "\239\187\191" .. s end,
  ["Latin-1"] = function(s) return s:gsub("é", "\233"):gsub("ê", "\234") end,
  ["UTF-16"] = utf16,
  ["tabs and stray spaces"] = function(s) return s:gsub("([^ \n]+) ([^\n]*)", "  %1\t%2 \t") end,
  ["other letter case"] = function(s) return s:gsub("item0: n", "Item0: N"):gsub("^C", "c"):gsub("rpb", "RPB") end,
  ["curly quotes"] = function(s) return s:gsub('"(.-)"', "“%1”") end,
}) do
  test("files saved with " .. way .. " read the same", function(t)
    local files = {}
    for name, content in pairs(SAMPLE) do
      files[way == "other letter case" and name:upper() or name] = resave(content)
    end
    local realm = kit.realm(t, { "Ann" }, files)
    t:lacks(realm.loaded, "Skipped")
    t:equal(realm:admin("itemlevel 0 7", "testevent C Ann"), "an 8-gallon café hat\nAnn ate a crêpe")
    t:equal(realm:hero("Ann").clock, 120)
  end)
end

test("a bad line is skipped with its file, line and cause", function(t)
  local unique = "unique: u=1 b=5 r=1 t=0 s=a d=Hat"
  -- stylua: ignore
  local realm = kit.realm(t, {}, {
    ["items.txt"] = table.concat({
      "item0: n=hat", "levels0: %{1#+x}%", "levels4: big", unique, unique, "unique: u=1 b=5 r=0 t=0 s=b d=Hat",
      'item0: c="oops g="fine"', "hat", "item0: z=1",
    }, "\n"),
    ["events.txt"] = table.concat({
      "C fine", "X what", "Q2 1 2 3 go", "G %{a|b", "G %{1#*2#8}%", "G %{1#+1}%", "W", "C %!+x% no", "G %{9##1}%",
      "G " .. ("x"):rep(3998), "G " .. ("x"):rep(3999),
    }, "\n"),
    ["irpg.conf"] = "mapx 0\nrpstep fast\nmapy 7",
  })
  -- stylua: ignore
  for _, want in ipairs({
    "items.txt:2: %{1#+x}% is not a counter", "items.txt:3: there is no item4", "items.txt:5: another unique has",
    "items.txt:6: a unique needs r=", "items.txt:7: the text of c= does not end", "items.txt:8: a line starts like",
    'items.txt:9: "z=" is not a field', 'events.txt:2: "X" is not a tag', "events.txt:3: Q2 needs four",
    "events.txt:4: a %{ has no }%", "events.txt:5: %{1#*2#8}% multiplies", "events.txt:6: %{1#+1}% needs an end",
    "events.txt:7: there is no text", "events.txt:8: a gender limit", "events.txt:9: %{9##1}% counts away",
    "events.txt:11: the line is over 4000", "irpg.conf:1: mapx must be", "irpg.conf:2: rpstep must be",
    "1 unique and 2 event lines",
  }) do
    t:contains(realm.loaded, want)
  end
  t:contains(t.wizard:type("map"), "500 by 7")
end)

for cause, items in pairs({
  ["items.txt:2: item2 comes with no item1"] = "item0: n=a\nitem2: n=b",
  ["items.txt:2: item0 is named twice"] = "item0: n=a\nitem0: n=b",
  ["items.txt:1: slots are numbered from 0 to 9"] = "item10: n=a",
  ["items.txt: there is no item0"] = "# nothing",
  ["items.txt: a theme's file may have"] = "item0: n=a" .. ("\n"):rep(2001),
}) do
  test("a theme is refused when " .. cause, function(t)
    local realm = kit.realm(t, {}, { ["items.txt"] = items })
    t:contains(realm.loaded, cause, "still classic")
    t:equal(realm:admin("itemlevel 9 1"), "a level 1 pair of boots")
  end)
end

test("a theme of the largest size loads, and a larger one is refused", function(t)
  local line = "C met %{a|b}% " .. ("x"):rep(50) .. "\n"
  t:install("idlerpg", {
    files = { ["data/themes/big/events.txt"] = line:rep(2000), ["data/themes/huge/events.txt"] = ("x"):rep(5e6) },
  })
  t:contains(t.wizard:type("irpg theme big", "irpg theme huge"), "2,000 event lines", "may have 128 KB")
end)

test("rehash takes up an edit, but keeps the old items if the numbering breaks", function(t)
  local realm = kit.realm(t, {}, { ["items.txt"] = "item0: n=hat" })
  local function rehash(items)
    t:files("idlerpg", { ["data/themes/trial/items.txt"] = items })
    t:advance(61)
    local reply = realm:admin("rehash")
    t:advance(1)
    return reply .. t.wizard:heard()
  end
  t:contains(rehash("item0: n=cap\nnonsense"), "items.txt:2:", "Theme: trial")
  t:contains(realm:admin("rehash"), "less than a minute ago")
  t:contains(rehash("item1: n=sock"), "is refused", "no item0")
  t:restart()
  t:equal(realm:admin("itemlevel 0 1"), "a level 1 cap")
end)

test("slots that a theme lacks are kept, but do not count", function(t)
  local realm = kit.realm(t, { "Ann" }, { ["items.txt"] = "item1: n=sock\nitem0: n=hat" })
  realm:set("Ann", { items = 5 })
  t:contains(realm.ann:type("gear"), "item sum 10", "hat", "sock")
  realm:admin("theme classic")
  t:contains(realm.ann:type("gear"), "item sum 50")
end)

test("a builder adds lines with no files, to one realm alone", function(t)
  local realm = kit.realm(t, {}, { ["events.txt"] = "C fell" })
  realm:admin("line G found %{7##7}% pennies", "line levels0: brass, gold", "line unique: u=1 b=5 r=1 t=0 s=z d=Loop")
  t:equal(
    realm:admin("testevent G Zed", "itemlevel 0 1", "itemlevel 6z"),
    "Zed found 7 pennies\na gold ring\nthe level 6 Loop"
  )
  t:contains(realm:admin("line G %{a", "line levels12: a", "line rpbase 5"), "no }%", "no item12", "irpg set rpbase")
  t:contains(realm:admin("unline 2", "lines"), "Removed", "1. G found", "2. unique")
  t:equal(realm:admin("itemlevel 0 1"), "a level 1 ring")
  t:contains(realm:admin("unline 3"), "no line 3")
  t.wizard:type("@dig Annex")
  t.wizard:type("@teleport me=#" .. t:find("Annex").id, "@install idlerpg")
  t:contains(realm:admin("lines", "info"), "no lines of its own", "classic")
end)

test("set overrides the theme's file, and refuses what is out of range", function(t)
  local realm = kit.realm(t, {}, { [".irpg.conf"] = "rpbase 50\nitemdbfile mapitems.db" })
  t:contains(realm:admin("set RPBASE = 1.5h", "set rpbase=default", "set itemdbfile="), "5400", "now 50", "now off")
  for _, bad in ipairs({ "rpbase=0", "rpstep=0.9", "self_clock=61", "mapx=1e3", "noscale=maybe", "splitwait=1.5" }) do
    t:contains(realm:admin("set " .. bad), "Nothing was changed", "must be")
  end
  t:contains(realm:admin("set server=x"), "no setting")
  t:matches(realm:admin("config"), "rpitembase +50 +default")
end)
