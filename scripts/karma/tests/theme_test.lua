-- Re-theming a game from inside the world.
local fixtures = require "tests.fixtures"

local function paste(player, lines)
  player:type "karma theme edit"
  for _, line in ipairs(lines) do
    player:type(line)
  end
  return player:type "."
end

test("a renamed perp is renamed on every screen, in matching and in offices, in that install alone", function(t)
  local outsider = fixtures.dealer(t, t:install "karma", "Otto")
  local bea, game = fixtures.builders_game(t)
  local ann, bob, cat =
    fixtures.dealer(t, game, "Ann"), fixtures.dealer(t, game, "Bob"), fixtures.dealer(t, game, "Cat")
  fixtures.collect(t, ann)
  fixtures.collect(t, ann)
  ann:type("offer to Bob for 5", "charge pete")
  cat:type "out"
  t:contains(bea:type "karma theme set perps/pete/title=Courier Cleo", "perps/postman/title is now: Courier Cleo")
  for _, line in ipairs { "look", "look cleo", "look database", "status", "offers", "shop cleo", "withdraw" } do
    local screen = ann:type(line)
    t:contains(screen, "Courier Cleo")
    t:lacks(screen, "Postman Pete")
  end
  t:restart(15)
  t:contains(ann:type("collect cour", "integrate"), "from Courier Cleo", "from Courier Cleo")
  t:contains(bob:type "status", "profiles from Courier Cleo", "Next: charge Courier Cleo")
  t:lacks(cat:type "office", "Postman Pete")
  t:contains(outsider:type "status", "Postman Pete")
  bea:type "karma theme reset"
  t:lacks(ann:type "look", "Cleo")
end)

test("the game's own words and places, and its missions, can be rewritten", function(t)
  local bea, game = fixtures.builders_game(t)
  local lines = {
    "words/karma=honour",
    "words/cash=treasure",
    "words/money=%s gold",
    "words/profile=rumour",
    "words/profiles=rumours",
    "words/adviser=mentor",
    "places/tower/name=guild hall",
    "places/office/name=The den of %s",
    "places/garden/name=The High Table",
    "perps/database001/title=Ledger",
    "perps/database001/description=It is heavy.",
    "perps/postman/story=He bows.",
    "missions/first_post/title=First Whisper",
    "missions/filing/description=File them.",
    "missions/first_post/tutorial/1=Welcome, {name:me}.",
  }
  t:contains(paste(bea, lines), "Saved 15 lines")
  local ann = fixtures.visitor(t, game, "Ann")
  t:contains(ann:type("look guild hall", "high table"), "high table", "The high table opens to honour of 25")
  t:contains(ann:type "office", "The den of Ann", "Mentor: Welcome, {name:me}.", "He bows.", "Mission: First Whisper")
  local screens = fixtures.collect(t, ann)
  t:contains(screens, "rumours from Postman Pete. Honour -1", "Treasure 260 gold")
  fixtures.dealer(t, game, "Bob")
  screens = screens
    .. ann:type("offer to Bob for 5 gold", "offers", "withdraw", "status", "shop", "look ledger", "look pete")
  screens = screens .. ann:type("tokens", "missions", "ranking rumours", "integrate", "integrate", "buy glasston")
  fixtures.grant(game, ann, { cash = 9000, xp = 200 })
  ann:type("buy shell", "buy quiz")
  screens = screens .. ann:type("shop quiz", "image", "install flyers", "buy prize")
  t:lacks(screens:lower(), "karma", "cash ", "profile", "$", "adviser")
  t:contains(ann:type "rules", "Buy their rumours", "into your Ledger", "costs honour")
  t:equal(ann:gmcp("Game.Karma.Panel").title, "Honour")
  t:contains(ann:type("out", "high table"), "The High Table")
end)

test("a mistake is refused with its cause, and the game runs on", function(t)
  local ann, game = fixtures.office(t)
  for line, cause in pairs {
    ["set perps/postman/title="] = "title is missing",
    ["set perps/postman/title=" .. ("x"):rep(201)] = "at most 200 characters",
    ["set perps/postman/price=0"] = 'has no "price"',
    ["set perps/nobody/title=X"] = 'has no "nobody"',
    ["remove perps/postman"] = "not added or removed",
    ["set tokens/name/findings_text=Names!"] = "must hold %s once",
    ["set words/money=gold"] = "must hold %s once",
    ["set words/karma={force:me,home}"] = 'cannot hold "{"',
    ["set places/tower/description={name:me}"] = 'cannot hold "{"',
    ["set places/tower/name=here"] = "here",
    ["set places/garden/name=Office"] = "a command at the office tower",
    ["set places/garden/aliases=back"] = "a name of the door",
  } do
    t:contains(t.wizard:type("karma theme " .. line), cause)
  end
  t:equal(game.store:get "theme", nil)
  t:contains(ann:type("karma theme set words/karma=luck", "charge pete"), "Only Wizard", "You charge Postman Pete")
end)

test("the advice still works when titles clash with each other, with gestalts and with the commands' words", function(t)
  local ann = fixtures.office(t)
  local lines = {
    "perps/postman/title=valet",
    "perps/glazing/title=all",
    "perps/dealership/title=Agent:2",
    "perps/quiz/title=Tea for Two in Town",
    "tokens/income/title=Vic the Valet",
    "powerups/ad_flyers/title=#1 & co = 100%s",
  }
  t:contains(paste(t.wizard, lines), "Saved 6 lines")
  fixtures.follow_until(t, ann, "You install #1")
end)

test("all of the real ruleset can be renamed at once, and players pay no more for it", function(t)
  fixtures.use_real(t)
  local bea, game = fixtures.builders_game(t)
  local ann, lines = fixtures.dealer(t, game, "Ann"), {}
  game:run(fixtures.max_out, ann)
  ann:type "office"
  local function status_steps()
    return t:cost(function() ann:type "status" end).steps
  end
  local plain, texts = status_steps(), require("data.entry_texts").of_files()
  for section in ("perps tokens powerups missions boosts scandals"):gmatch "%S+" do
    for gestalt in pairs(texts[section]) do
      lines[#lines + 1] = ("%s/%s/title=Thing %d"):format(section, gestalt, #lines)
      lines[#lines + 1] = ("%s/%s/description=It is thing %d."):format(section, gestalt, #lines)
    end
  end
  t:contains(paste(bea, lines), "Saved 626 lines")
  t:contains(ann:type "look", "Thing 0")
  t:near(status_steps(), plain, plain / 10)
  t:restart()
  t:contains(ann:type "look", "Thing 0")
  t:near(status_steps(), plain, plain / 10)
end)
