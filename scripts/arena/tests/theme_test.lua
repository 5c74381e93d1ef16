-- Re-theming one arena, and what becomes of all that was made before.

local WHOLE_BATTLE = 400

local function arena(t, pace)
  t:install("arena")
  t.wizard:type("@set herald=pace:" .. pace)
  return t:player("Ann"), function(...) return t.wizard:type("arena theme edit", ...) .. t.wizard:type(".save") end
end

local ROBOTS = {
  "remove attacks",
  "remove units",
  "remove items",
  "remove bouts",
  "slots=turret",
  "add attacks zap=name=Zap; verb=zaps; bonus=3",
  "add attacks ram=name=Ram; verb=rams",
  "add units robot=name=Android; attacks=ram; hp=40; description=It [red]whirs[/].",
  "add items laser=name=Ion Laser; fits=turret; attacks=zap",
  "fighters/first/name=Rusty",
  "fighters/first/kind=robot",
  "fighters/second/name=Sparks",
  "fighters/second/kind=robot",
  "add bouts standard",
  "add bouts armed",
  "bouts/armed/first/equip=laser",
}

test("a whole new theme shows on every screen, of that arena alone", function(t)
  local ann, paste = arena(t, 0)
  t:contains(paste(unpack(ROBOTS)), "Saved")
  t:restart()
  local screens = ann:type("look herald", "roster", "armory", "arena kinds", "recruit robot=Tin", "forge laser")
    .. ann:type("arm tin=laser", "equip tin=ion", "look Tin", "bout armed 3", "results")
  t:contains(screens, "bout [armed]", "recruit robot=NAME", "forge laser", "40-40", "Tin, an Android", "an Ion Laser")
  t:contains(
    screens,
    "It [red]whirs[/].",
    "Hp 40\nTurret: Ion Laser\nAttacks: Ram, Zap",
    "Rusty zaps Sparks",
    "armed bout"
  )
  t:lacks(screens:lower(), "knight", "sword", "potion")

  t.wizard:type("@dig Yard==yard", "@teleport me=$yard")
  t:install("arena")
  t:contains(t.wizard:type("bout 1"), "The Knight: Str 4")
end)

test("what is made follows its kind, and outlasts it", function(t)
  local ann, paste = arena(t, 0)
  ann:type("recruit knight=Kay", "forge sword", "arm kay=sword", "equip kay=sword", "forge potion")
  t.wizard:type("arena theme set items/sword/name=Axe", "arena theme set attacks/slice/name=Chop")
  t:contains(ann:type("armory", "look Kay"), "Axe", "Left hand: Axe", "Kick, Chop")
  t:contains(paste(unpack(ROBOTS)), "Saved")
  t:contains(ann:type("look Kay", "forge sword"), "Turret: empty\nLeft hand: Axe", "Kick, Chop", "no item called")
  t:contains(ann:type("arm kay=potion", "recruit robot=Tin", "fight kay=tin 1"), "is given", "Tin rams Kay", "wins")
  t:contains(ann:type("dismiss kay", "armory"), "You dismiss Kay", "no items")
end)

test("a battle under way, and its replay, keep the theme that it began with", function(t)
  local ann, paste = arena(t, 2)
  local heard = ann:type("bout even 42")
  t:advance(6)
  paste(unpack(ROBOTS))
  t:advance(WHOLE_BATTLE)
  heard = heard .. "\n" .. ann:heard()
  t:contains(heard, "The Knight wins on turn 33 with 8 Hp.")
  t:equal(ann:type("replay 1"), heard)
  t:lacks(ann:type("bout 1", "roster"), "Knight")
end)

test("a mistake is refused with its cause, and the game runs on", function(t)
  local ann = arena(t, 0)
  for line, cause in pairs {
    ["set stats/hp=0-5"] = "stats.hp must be a whole number from 1 to 1,000",
    ["set stats/str=9-2"] = "reversed",
    ["set items/potion/heals=201"] = "from 1 to 200",
    ["set items/sword/name=here"] = "a name that a thing can have",
    ["set items/sword/name=" .. ("x"):rep(31)] = "at most 30",
    ["set items/sword/fits=tail"] = '"left hand", "right hand" or "body"',
    ["set fighters/second/name=the knight"] = "must differ",
    ["set bouts/even/first/equip=armor, armor"] = "fits no empty slot",
    ["set bouts/even/first/use=sword"] = "heals nothing",
    ["set bouts/even/first/hold=sword, sword, sword, sword, sword, sword"] = "more than 6 items",
    ["add units ghost"] = "attacks needs at least one entry",
    ["add items cloak=def=2"] = 'needs "fits"',
    ["add bouts 7"] = "a word in lower case",
    ["remove items/sword"] = 'bouts.standard.first.equip[1] names "sword"',
    ["remove attacks/punch"] = 'names "punch"',
    ["remove bouts/standard"] = 'needs "standard"',
  } do
    t:contains(t.wizard:type("arena theme " .. line), cause)
  end
  t:contains(ann:type("bout 1"), "wins on turn 15 with 29 Hp")
end)

test("the slowest bout that a theme can make ends, and can be replayed", function(t)
  local ann, paste = arena(t, 0)
  local potions = ("potion, "):rep(6)
  local saved = paste(
    "stats/hp=1000",
    "stats/str=0",
    "stats/def=1000",
    "items/potion/heals=200",
    "add bouts slow",
    "bouts/slow/first/hold=" .. potions,
    "bouts/slow/second/use=" .. potions
  )
  t:contains(saved, "Saved")
  t:matches(ann:type("bout slow 1"), "wins on turn 44%d%d ")
  t:contains(ann:type("replay 1"), "wins on turn")
end)

local OLD_RULES = [[return {
  stats = {
    { key = "str", low = 2, high = 6 }, { key = "def", low = 1, high = 4 },
    { key = "dex", low = 5, high = 10 }, { key = "hp", low = 15, high = 25 },
  },
  slots = { "left hand", "right hand", "body" },
  attacks = { punch = { name = "Punch", verb = "thumps", bonus = 0 } },
  classes = { knight = { name = "Knight", attacks = { "punch" } } },
  items = { mace = { name = "Mace", fits = { "left hand" } } },
  knights = { "Red", "Blue" },
  bouts = { standard = { { equip = { "mace" } }, {} } },
}]]

test("an overlay of rules.lua, in its first shape, still wins", function(t)
  t:install("arena", { files = { ["rules.lua"] = OLD_RULES } })
  t.wizard:type("@set herald=pace:0", "arena theme set items/mace/name=Club")
  t:contains(t.wizard:type("bout 1"), "Red: Str 4, Def 2, Dex 10, Hp 16.", "Red equips a Club", "Red thumps Blue")
end)
