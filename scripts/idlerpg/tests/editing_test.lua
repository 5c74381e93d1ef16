-- Re-theming a realm from inside the world.
local folder = require "rules.theme.folder"
local kit = require "tests.kit"

local function blank(t, names)
  local realm = kit.town(t, names)
  realm:admin("theme blank")
  return realm
end

-- The names of classic's slots and uniques, and a stretch of each of its event lines.
local function classic_words()
  local files, words = folder.load("classic"), { "Knight" }
  for _, slot in ipairs(files.items.slots) do
    words[#words + 1] = " " .. slot.name
  end
  for _, unique in ipairs(files.items.uniques) do
    words[#words + 1] = unique.description
  end
  for _, lines in pairs(files.events) do
    for _, line in ipairs(lines) do
      words[#words + 1] = line.text:match("%a[%a ]" .. ("[%a ]"):rep(32))
    end
  end
  return words
end

test("a blank theme plays every kind of event, with no word of classic", function(t)
  local realm = kit.town(t, { "Ann", "Bob", "Cat", "Dan", "Eve", "Fay" })
  realm:set({ "Ann", "Bob" }, { alignment = "good", level = 60, items = { [5] = "60a" } })
  realm:set("Cat", { alignment = "evil", level = 1, clock = 1e6 })
  realm:admin("set quest_min_level=0", "set quest_min_login=0", "set itemdbfile=on", "newquest")
  t:contains(realm:admin("theme blank"), "0 items", "0 uniques and 0 event lines", "Missing", "item0", "C (calamity)")
  realm.ann:heard()
  realm:admin("hog", "event good", "event bad", "brawl", "trigger team", "trigger goodness", "trigger penance")
  realm:admin("trigger evilness", "advance 3d")
  local seen = realm.ann:heard() .. realm.ann:type("gear", "quest", "look idol", "help idle", "irpg help", "irpg info")
  t:contains(seen, "does penance", "You found a level")
  t:lacks(seen, unpack(classic_words()))
  t:equal(realm:admin("itemlevel 0 8"), "a level 8 item")
end)

test("a running quest takes the words of a new theme", function(t)
  local realm = kit.realm(t, kit.PARTY, { ["events.txt"] = "Q1 slay a dragon" })
  realm:admin("set quest_min_level=0", "set quest_min_login=0", "newquest")
  local ends = realm:state().quest.ends
  t:contains(realm:admin("theme blank", "quest"), "a quest to keep watch")
  t:equal(realm:state().quest.ends, ends)
end)

test("a theme typed line by line fills in what is missing", function(t)
  local realm = blank(t, { "Ann" })
  t:contains(realm:admin("line levels0: flat", "line item1: n=mat"), "no item0", "item1 comes with no item0")
  realm:admin("line item0: n=beer", "line levels0: flat, cold", "line G got a round in")
  t:equal(realm:admin("itemlevel 0 1", "testevent G Ann"), "a cold beer\nAnn got a round in")
  local missing = t:matches(realm:admin("theme"), "Missing[^\n]*")
  t:contains(missing, "C (")
  t:lacks(missing, "item0", "G (")
  t:restart()
  t:contains(realm:admin("advance 600", "gear Ann"), "cold beer")
end)

test("a paste takes lines in any order, among comments, blank lines and settings", function(t)
  local realm = blank(t)
  local reply = realm:paste(
    '\239\187\191# beer\r\n\r\nunique: u=1 b=5 r=1 t=1 s=a d="Yard"\r\n'
      .. "levels1: flat, cold\r\nitem1: n=ale\r\n  W A barmaid\t"
      .. "carries %player%\r\nP sobers up\r\nitem0: n=glass\r\nRPBASE = 1m\r\nbotident secret\r\ndie",
    ".SAVE"
  )
  t:contains(reply, "6 lines added, 1 setting made and 2 settings for IRC bots ignored")
  t:equal(kit.count(reply, "\n"), 3, "a good line gets no answer")
  t:equal(realm:admin("itemlevel 1 1", "itemlevel 5a"), "a cold ale\nthe level 5 Yard")
  t:matches(realm:admin("config"), "rpbase +60 +set")
  t:lacks(json.encode(realm.script.store:get("lines")), "secret")
  t:equal(realm.script.store:get("drafts"), nil)
end)

test("a mistake in a paste is named, and the rest is kept, unheard and free", function(t)
  local realm = blank(t, { "Ann" })
  realm.olga:type("register Landlady")
  realm.ann:heard()
  local unique = "unique: u=1 b=5 r=1 t=0 s=a d="
  -- stylua: ignore
  local reply = realm:paste(table.concat({
    "item0: n=glass", "", "G %{a|b", '"hello', "say hello", "mapx 0", "rpbse 5", "item12: n=x", ".list", "item1: z=1",
    "item2: n=mat", unique .. "One", unique .. "Two", "item0: n=pint", "G won", "G " .. ("x"):rep(999),
  }, "\n"))
  -- stylua: ignore
  t:contains(reply,
    "Line 3 was not added: a %{ has no", "Line 4 ", "Line 5 ", "Line 6 was not added: mapx must", "Line 7 ", '"rpbse"',
    "Line 8 ", "0 to 9", "Line 9 ", ".save", "Line 10 ", "Line 16 ", "1000 bytes",
    "Line 11 is kept, but not used yet: item2 comes with no item1", "Line 13 was not added: the unique in line 12",
    "Line 14 overrides line 1", "5 lines added and 10 refused"
  )
  t:equal({ realm.ann:heard(), realm:hero("Olga").penalties }, { "", {} })
  realm:admin("line item1: n=crisp")
  t:equal(realm:admin("itemlevel 0 1", "itemlevel 2 1"), "a level 1 pint\na level 1 mat")
end)

test("a slip in a macro or in a line's first word is pointed out", function(t)
  local realm = blank(t)
  t:contains(realm:admin("line C lost %hsi% hat"), "%hsi% is no macro", "Added as line 1")
  t:contains(realm:paste("G found %{a|b}% of %hus0%\nlevel1: a, b"), "Line 1: %hus0% is no macro", "levels0:")
  t:lacks(realm:paste("G %player% gave %his% %{2##4}%\\%off\\% to %player1%\nlevels0: %Type%"), "no macro")
end)

test("a listing pastes back, into another realm or edited into the same", function(t)
  local realm, long = blank(t), "G " .. ("drank deep and "):rep(20) .. "slept"
  realm:paste("item0: n=glass\nunique: u=1 b=5 r=1 t=0 s=a d=Yard\nC spilt\nC spilt\nnoscale on\nrpstep 1.5\n" .. long)
  realm.olga:type("@client width=60")
  local listing = realm:admin("theme list")
  t:contains(listing, "\n" .. long .. "\n", "rpstep 1.5\nnoscale on")
  t:contains(realm:paste(listing), "0 lines added, 5 there already")
  t:contains(realm:paste((listing:gsub("Yard", "Boot"):gsub("glass", "mug"))), "2 replaced")
  listing = realm:admin("theme list")
  t:contains(listing, "n=mug", "d=Boot")
  realm.olga:type("woods!", "@install idlerpg", "irpg theme blank")
  t:contains(realm:admin("lines"), "no lines of its own")
  realm:paste(listing)
  t:equal(realm:admin("theme list"), listing)
end)

test("lines are replaced, removed and reset", function(t)
  local realm = blank(t)
  realm:paste("item0: n=glass\nlevels0: flat, cold\nG one\nG two\nG three\nmapx 9")
  t:contains(realm:admin("replace 3 G %{", "replace 9 G x", "replace x"), "no }%", "no line 9", "Usage")
  t:contains(realm:admin("replace 3 G first", "unline 4-5", "testevent G Zed"), "G two", "G three", "Zed first")
  t:contains(realm:admin("unline 1", "lines"), "line 1: there is no item0", "(skipped")
  t:contains(realm:admin("theme reset"), "G first", "mapx 9", "2 lines and 1 setting", "Theme: blank, with 0 items")
  t:contains(realm:admin("map"), "500 by 500")
end)

test("a paste that is cut short is saved, and one that is broken off is not", function(t)
  local realm = blank(t)
  t:contains(realm:paste("G one", ".quit") .. realm:paste("G two", "@Q"), "thrown away", "thrown away")
  realm:paste("G three", "G four")
  realm.olga:drop()
  realm.olga:connect()
  realm:paste("G five", "G six")
  t:restart()
  local listing = realm:admin("lines")
  t:contains(listing, "1. G three", "4. G six")
end)

test("an admin who is dismissed in the middle of a paste changes nothing", function(t)
  local realm = blank(t, { "Ann" })
  realm:admin("mkadmin Ann")
  realm.ann:type("irpg theme edit", "G one")
  realm:admin("deladmin Ann")
  t:contains(realm.ann:type(".") .. realm:admin("lines"), "no longer an admin", "no lines of its own")
end)

test("the bots' files paste whole, and read as they do from a folder", function(t)
  local files = t:shared_files("data/idlerpg", "data/themes/")
  t:files("idlerpg", files)
  t.wizard:type("@reload idlerpg")
  local realm = kit.town(t)
  local function described()
    local lines = { (realm:admin("info"):match(", with[^\n]*")) }
    for slot = 0, 9 do
      lines[#lines + 1] = realm:admin("itemlevel " .. slot .. " 20", "itemlevel 70b")
    end
    return lines
  end
  for _, name in ipairs({ "fantasy", "nerd" }) do
    realm:admin("theme reset", "theme " .. name)
    local want, path = described(), "data/themes/" .. name .. "/"
    realm:admin("theme blank")
    for _, file in ipairs({ "events.txt", "items.txt", ".irpg.conf" }) do
      t:lacks(realm:paste(files[path .. file] or ""), "Line ", "neither taken")
    end
    t:equal(described(), want)
  end
end)

test("a realm holds 1,000 lines and 200 KB, which make no tick dearer", function(t)
  local realm = blank(t, { "Ann" })
  local function level_up()
    realm:admin("push Ann 1d")
    return t:cost(function() t:advance(3) end).most_steps
  end
  realm:admin("line item0: n=glass")
  local bare = level_up()
  t:contains(realm:paste(("G met %{a|b}%\n"):rep(1001)), "Line 1001 ", "Line 1000 ", "1,000 lines", "999 lines added")
  t:contains(realm:admin("line G more"), "1,000 lines")
  t:near(level_up(), bare, bare / 10)
  realm:admin("theme reset")
  t:contains(realm:paste(("levels0: " .. ("a,"):rep(495) .. "b\n"):rep(205)), "Line 205 ", "200 KB", "204 lines added")
  t:restart()
  t:contains(realm:admin("line item0: n=glass", "itemlevel 0 495"), "a b glass")
end)

test("no text calls a renamed idol by its old name", function(t)
  local realm = kit.town(t, { "Ann" })
  realm.olga:type("@name idol=Brass Tap")
  realm:admin("mkadmin Ann")
  local seen = realm.ann:type("look tap", "irpg help", "irpg mkadmin Ann", "irpg theme", "woods!")
  t:lacks((seen .. realm:admin("area Moon", "area")):lower(), "idol")
  t.wizard:type("@reload idlerpg")
  t:contains(realm.olga:type("@install idlerpg", "look"), "Brass Tap")
end)
