local kit = require "tests.kit"

local ITEMS = "101c\t2\t4\t9\t6\t50h\t8\t7\t5\t3"

local function row(name, tail)
  local head = "\thash\t1\t12\tMiller\t4000\tnick\tnick!u@host\t1\t900\t620\t7\t1\t2\t3\t4\t5\t6\t7\t1000\t2000\t"
  return name .. head .. (tail or ITEMS .. "\tg") .. "\r\n"
end

test("an old save's items land in the slots that their names mean", function(t)
  local realm = kit.realm(t, {}, { ["irpg.db"] = "# header\n" .. row("Old") })
  t:contains(realm:admin("import irpg.db"), "Imported 1 hero and skipped 0 rows.")
  local hero = realm:hero("old")
  t:equal(hero.items, { "50h", "101c", "2", "3", "4", "5", "6", "7", "8", "9" })
  t:equal(hero.penalties, { talk = 1, rename = 2, part = 3, kick = 4, quit = 5, quest = 6, logout = 7 })
  t:equal({ hero.level, hero.clock, hero.idled, hero.x, hero.y, hero.last_login }, { 12, 4000, 900, 120, 7, 2000 })
  t:equal({ hero.presence, hero.alignment, hero.gender }, { "offline", "good", "u" })
  t:lacks(json.encode(realm.script.store:get("heroes")) .. realm:admin("info"), "hash", "host", "Admins: Wizard, Old")
end)

test("a save is found under themes/, where the first release had it", function(t)
  t:install("idlerpg", { files = { ["themes/classic/irpg.db"] = row("Old") } })
  t:contains(t.wizard:type("irpg import irpg.db", "gear Old"), "Imported 1 hero", "Amulet of Five More Minutes")
end)

test("the fork's form has any number of slots, and a letter must fit its slot", function(t)
  local realm = kit.realm(t, {}, { ["irpg.db"] = row("New", "[\t60h\t70a\t]\te\tpc") .. row("Mid", ITEMS .. "\tn\tf") })
  t:contains(realm:admin("import IRPG.DB"), "Imported 2 heroes", "1 unique became ordinary")
  t:equal({ unpack(realm:hero("New").items, 1, 3) }, { "60h", "70", "0" })
  t:equal({ realm:hero("New").gender, realm:hero("Mid").gender }, { "pc", "f" })
end)

test("bad rows and names already present are skipped and reported", function(t)
  local save = row("ANN") .. "junk\n" .. row("B", ITEMS .. "\tx") .. row("C"):gsub("4000", "4,000") .. row("a/b[%]")
  local realm = kit.realm(t, { "Ann" }, { ["irpg.db"] = save .. row("D", "[\t1\t2") .. row("E", "[\t1cc\t]\tn\tu") })
  local reply = realm:admin("import irpg.db")
  t:contains(reply, "irpg.db:1: skipped: there is already", ":2:", "1 columns", ":3:", "alignment", ":4:", "clock")
  t:contains(reply, ":6:", ":7:", "an item", "Imported 1 hero and skipped 6 rows")
  t:contains(t.wizard:type("status A/B[%]"), "Miller", "no player yet")
  t:contains(realm:admin("import ../classic/items.txt"), "There is no file")
end)

test("assign hands a hero over, and nobody gets one by taking its name", function(t)
  local realm = kit.realm(t, { "Ann" }, { ["irpg.db"] = row("Old") .. row("Eve") .. row("Zed") })
  realm:admin("import irpg.db")
  local eve = t:player("Eve")
  t:contains(eve:type("register Thief"), "irpg assign Eve=Eve")
  t:contains(
    realm:admin("assign Old=Ann", "assign Ann=Eve", "assign Old=Nobody"),
    "already has",
    "already has",
    "no player"
  )
  realm:admin("assign old=eve")
  t:contains(eve:type("login", "whoami"), "You are Eve, the level 12 Miller")
  t.wizard:type("@name *Ann=Zed")
  t:equal({ realm:hero("Zed").level, realm:hero("Zed_old").level, realm:hero("Eve_old").level }, { 0, 12, 12 })
end)

for _, name in ipairs({ "original", "fantasy" }) do
  test("the real save of " .. name .. " ranks at once", function(t)
    local realm = kit.realm(t, {}, t:shared_files("data/idlerpg/" .. name))
    t:contains(realm:admin("import irpg.db"), "Imported 7 heroes and skipped 0 rows")
    t:contains(t.wizard:type("top"), "Lumora", "Dunora", "Brammund", "Halric", "Gordle", "Jorbert", "Cordle")
    local dunora = realm:hero("Dunora")
    t:equal({ dunora.sum, dunora.items[10], dunora.items[4] }, { 1104, "295f", "375g" })
    t:equal(realm:hero("Gordle").items[2], name == "original" and "120c" or "120")
    t:equal(realm:hero("Brammund").clock, 113684208)
  end)
end

test("a large save is read in slices, up to the realm's limit", function(t)
  local rows = {}
  for i = 1, 301 do
    rows[i] = row("H" .. i)
  end
  local realm = kit.realm(t, {}, { ["irpg.db"] = table.concat(rows), ["huge.db"] = ("x"):rep(2e6) })
  realm.script.store:set("state/heroes", 4700)
  t:contains(realm:admin("import huge.db"), "1 MB at most")
  t:contains(realm:admin("import irpg.db"), ":301: skipped: the realm is full", "Imported 300 heroes")
  t:contains(t.wizard:type("register Late"), "5000 heroes, which is its limit")
  t:contains(realm:admin("delold 30", "info"), "Deleted 300 heroes", "Heroes: 4700")
end)
