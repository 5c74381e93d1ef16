-- Mail as players meet it.

local function post_office(t)
  local script = t:install("social")
  return t:player("Ann"), t:player("Bob"), script
end

test("mail is announced, listed, read and answered", function(t)
  local ann, bob = post_office(t)
  t:equal(ann:type("@mail bob=Supper/Come at six."), "Mail sent to Bob.")
  t:equal(bob:heard(), 'You have new mail from Ann. "@mail 1" reads it.')
  t:matches(bob:type("mail"), "1 +unread +Ann +2026%-01%-01 +Supper")
  t:equal(bob:type("mail 1"), "Message 1: Supper\nFrom Ann to Bob, 2026-01-01 00:00 UTC\n  Come at six.")
  t:matches(bob:type("@MAIL/List"), "1 +read +Ann")
  bob:type("mail/reply 1=Gladly, and/or soon.")
  t:contains(ann:type("@mail/next"), "Re: Supper", "Gladly, and/or soon.")
  t:equal(ann:type("@mail/next"), "You have no unread mail.")
end)

test("a subject ends at the first slash, unless that cannot be meant", function(t)
  local limits, slash_text = require "rules.limits", require "rules.slash_text"
  local long = ("x"):rep(61) .. "/y"
  for typed, want in pairs {
    ["a/b/c"] = { subject = "a", body = "b/c" },
    ["no slash"] = { body = "no slash" },
    ["see https://example.org/x"] = { body = "see https://example.org/x" },
    ["Map/https://example.org"] = { subject = "Map", body = "https://example.org" },
    ["ends so/"] = { body = "ends so/" },
    ["/a/b"] = { body = "a/b" },
    ["Shall we meet 3/4?"] = { body = "Shall we meet 3/4?" },
    ["Due 3/4/Pay up."] = { subject = "Due 3/4", body = "Pay up." },
    ["tea and//or cake"] = { body = "tea and/or cake" },
    ["tea and\\/or cake/Or//both"] = { subject = "tea and/or cake", body = "Or//both" },
    [long] = { body = long },
  } do
    local subject, body = slash_text.subject(typed, limits.SUBJECT)
    t:equal({ subject = subject, body = body }, want, typed)
  end
end)

test("lists of messages", function(t)
  local items = { { number = 1 }, { number = 2, unread = true }, { number = 4 }, { number = 5, unread = true } }
  for typed, want in pairs {
    ["4"] = "4",
    ["4, 1 1"] = "14",
    ["2-4"] = "24",
    ["4-"] = "45",
    ["-2"] = "12",
    ["ALL"] = "1245",
    ["u"] = "25",
    ["read 2"] = "124",
    ["3 5-2 0"] = "",
    ["1-99999999999999999999"] = "1245",
    ["-"] = "bad",
    ["1e0"] = "bad",
    [","] = "bad",
  } do
    local picked, got = require("rules.number_lists").from(typed, items), ""
    for _, item in ipairs(picked or {}) do
      got = got .. item.number
    end
    t:equal(picked and got or "bad", want, typed)
  end
end)

test("a login tells of unread mail, across a restart, and of nothing else", function(t)
  local ann, bob = post_office(t)
  bob:quit()
  local quiet = bob:connect()
  t:lacks(quiet, "mail", "post")
  bob:quit()
  ann:type("mail Bob=one", "page #mail Bob=two/three")
  t:restart()
  t:contains(bob:connect(), 'You have 2 unread mail messages. Type "@mail".')
  t:contains(bob:type("page #mail"), "  one", "  two/three")
  bob:quit()
  t:lacks(bob:connect(), "mail")
end)

test("a missed page is offered as mail, and the next line is the player's own", function(t)
  local ann, bob = post_office(t)
  bob:quit()
  t:equal(ann:type("page Bob=On/off?"), 'Bob is not connected.\nTo send that to Bob as mail, type "@mail/page".')
  t:equal(ann:type("say yes"), 'You say, "yes"')
  t:equal(ann:type("@mail/page"), "Mail sent to Bob.")
  t:contains(ann:type("@mail/page"), "no missed page")
  ann:type("page Bob=Never mind.")
  ann:quit()
  ann:connect()
  t:contains(ann:type("@mail/page"), "no missed page")
  t:contains(bob:connect(), "1 unread")
  t:contains(bob:type("@mail 1"), "  On/off?")
end)

test("cleared mail keeps its number until a purge or the last connection's end", function(t)
  local ann, bob = post_office(t)
  ann:type("mail Bob=first", "mail Bob=second", "mail Bob=third")
  t:lacks(bob:type("@mail/delete 1-2", "@mail"), "first", "second")
  t:contains(bob:type("@mail/unclear 2", "@mail/stats"), "3 messages of at most 100: 2 unread and 1 cleared")
  t:equal(bob:type("@mail/purge"), "1 cleared message deleted.")
  t:contains(bob:type("@mail 1", "@mail/clear 1"), "second")
  bob:connect()
  bob:quit()
  t:contains(bob:type("@mail/stats"), "1 cleared")
  bob:drop()
  bob:connect()
  t:contains(bob:type("@mail/stats"), "1 message of at most 100: 1 unread and 0 cleared")
end)

test("several addressees each get a copy, or nobody does", function(t)
  local ann, bob = post_office(t)
  local cat = t:player("Cat")
  t:equal(ann:type("@mail Bob Nobody=x"), 'There is no player called "Nobody".')
  t:equal(ann:type("@mail *Bob, #" .. cat.id .. " bob=Plan/Dig."), "Mail sent to Bob and Cat.")
  t:equal(bob:type("@mail/replyall 1=Where?"), "Mail sent to Ann and Cat.")
  bob:type("@mail/fwd 1=Wizard", "@mail/clear all", "@mail/purge")
  t:contains(cat:type("@mail all"), "to Bob and Cat", "Dig.", "Re: Plan", "Where?")
  t:contains(t.wizard:type("@mail 1"), "Fwd: Plan", "From Bob", "  Forwarded from Ann:\n  Dig.")
end)

test("a draft outlasts a restart and a refusal", function(t)
  local ann, bob = post_office(t)
  t:contains(ann:type("@mail/write Bob=Tale", "@mail/send"), "no text yet")
  ann:type("@mail/add Once.", "@mail/add Twice.")
  t:contains(ann:type("@mail/write Bob=Other"), "already")
  t:restart()
  t.wizard:type("@mute Ann=1m")
  t:contains(ann:type("@mail/send"), "muted")
  t:advance(61)
  t:contains(ann:type("@mail/proof", "@mail/send", "@mail/abort"), "Draft for Bob: Tale", "Mail sent", "not writing")
  t:contains(bob:type("@mail 1"), "  Once.\n  Twice.")
end)

test("one who is ignored is not told, and one who is muted is", function(t)
  local ann, bob = post_office(t)
  bob:type("@ignore Ann")
  t:equal(ann:type("@mail Bob=psst"), "Mail sent to Bob.")
  t:equal(bob:heard(), "")
  t.wizard:type("@mute Bob")
  t:contains(bob:type("@mail Ann=psst", "page #mail Ann=psst"), "muted", "muted")
  t:contains(bob:type("@mail") .. ann:type("@mail"), "no mail", "no mail")
end)

test("nobody but the addressee reads mail", function(t)
  local ann, bob, script = post_office(t)
  local cat = t:player("Cat", { flags = { "builder" } })
  ann:type("@mail Bob=Secret/swordfish")
  for _, player in ipairs { ann, cat, t.wizard } do
    t:lacks(player:type("@mail", "@mail 1", "@mail/read Bob", "@mail Bob", "@mail/fwd 1=me", "ex *Bob=/"), "swordfish")
  end
  t:lacks(cat:type("@store #" .. script.id .. "=mail/" .. bob.id .. "/bodies", "@trace *Bob=@mail 1"), "swordfish")
end)

test("a puppet has no mail", function(t)
  post_office(t)
  t.wizard:type("@create doll", "@set doll=X", "@set doll=Z", "drop doll")
  t:contains(
    t.wizard:type("@dig Attic=#0=attic", "@tel $attic", "@force #" .. t:find("doll").id .. "=@mail"),
    "Only players"
  )
end)

test("whoever takes a removed player's name gets neither their mail nor their replies", function(t)
  local ann, bob = post_office(t)
  ann:type("@mail Bob=for the old Bob", "@mail/write Bob=Later", "@mail/add text")
  bob:type("@mail Ann=from the old Bob")
  t.wizard:type("@toad Bob")
  local heir = t:player("Bob")
  t:contains(ann:type("@mail 1"), "From Bob (removed)")
  t:contains(ann:type("@mail/reply 1=hello", "@mail/send"), "has been removed", "has been removed")
  t:contains(heir:type("@mail") .. t.wizard:type("@mail"), "no mail", "no mail")
end)

test("mail follows a player who is renamed", function(t)
  local ann, bob = post_office(t)
  ann:type("@mail Bob=hello")
  t.wizard:type("@name *Ann=Annie", "@name *Bob=Rob")
  t:contains(bob:type("@mail 1", "@mail/reply 1=hi"), "From Annie to Rob", "Mail sent to Annie.")
end)

test("bad input is told what would work", function(t)
  local ann = post_office(t)
  t:equal(ann:type("@mail 1"), "You have no mail.")
  ann:type("@mail me=one", "@mail me=two")
  for line, want in pairs {
    ["@mail Bob"] = "NAME=SUBJECT/TEXT",
    ["@mail Bob="] = "there was no text",
    ["@mail =text"] = "whom it is for",
    ["@mail #0=text"] = "no player called",
    ["@mail #99999999999999999999=text"] = "no player called",
    ["@mail 3"] = "You have 2 messages.",
    ["@mail/clear"] = "Usage: @mail/clear LIST",
    ["@mail/reply 1"] = "Usage: @mail/reply NUMBER=TEXT",
    ["@mail/reply all=x"] = "Choose one message",
    ["page #mail Bob"] = "Usage: page #mail",
  } do
    t:contains(ann:type(line), want)
  end
end)

test("mail and posts have paragraphs, which are read only once", function(t)
  t:install("social")
  local ann, bob = t:player("Ann"), t:player("Bob")
  local typed, shown = "one%r%ttwo %%r", "  one\n      two %r"
  ann:type("@mail Bob=s/" .. typed, "page #mail Bob=" .. typed, "+bbpost 1/s=" .. typed)
  ann:type("@mail/write Bob=s", "@mail/add " .. typed, "@mail/send")
  for _, line in ipairs { "@mail 1", "@mail 2", "@mail 3", "+bbread 1/1" } do
    t:contains(bob:type(line), shown)
  end
  t:contains(bob:type("@mail 2"), "Message 2: one\nFrom")
  bob:type("@mail/forward 1=Ann", "@mail/reply 1=" .. typed)
  t:contains(ann:type("@mail 1", "@mail 2"), shown, shown)
end)

test("a page that several missed is mailed to them all", function(t)
  t:install("social")
  local ann, bob, cat = t:player("Ann"), t:player("Bob"), t:player("Cat")
  bob:type("QUIT")
  cat:type("QUIT")
  t:contains(ann:type("page Bob Cat=:waves."), "To send that to Bob", "go to Cat too")
  t:equal(ann:type("@mail/page"), "Mail sent to Bob and Cat.")
end)
