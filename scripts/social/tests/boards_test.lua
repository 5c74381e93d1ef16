-- Bulletin boards as players meet them.

local function hall(t)
  t:install("social")
  return t:player("Ann"), t:player("Bob")
end

local function relog(player)
  player:quit()
  return player:connect()
end

test("a post is listed, read once and found", function(t)
  local ann, bob = hall(t)
  t:contains(ann:type("+bbpost 1/Picnic=On Sunday, x=y."), "Posted on General as 1/1.")
  ann:type("+bbpost gen/Rain=Bring a HAT.")
  t:matches(bob:type("+bbread"), "1 +General +2 +2 +no +everyone")
  t:matches(bob:type("+bbread General"), "1/2 +unread +Ann +2026%-01%-01 +Rain")
  t:equal(bob:type("+bbread 1/2"), "General 1/2: Rain\nFrom Ann, 2026-01-01 00:00 UTC\n  Bring a HAT.")
  t:equal(bob:type("+bbscan"), 'General has 1 unread post: "+bbread 1/u".')
  t:contains(bob:type("+bbnew", "+bbnew"), "On Sunday, x=y.", "no unread posts")
  t:lacks(t:matches(bob:type("+bbsearch 1/hat"), ".*Rain.*"), "Picnic")
end)

test("only followers are told of posts, and everyone follows the announcements", function(t)
  local ann, bob = hall(t)
  ann:type("+bbpost 1/One=x")
  t:equal(bob:heard(), "")
  t:lacks(relog(bob), "post")
  bob:type("+bbjoin 1")
  ann:type("+bbpost 1/Two=x")
  t:equal(bob:heard(), 'Ann has posted on General. "+bbread 1/2" reads it.')
  t.wizard:type("+bbpost 2/Rules=x")
  t:equal(bob:heard(), "")
  t:restart()
  t:contains(relog(bob), 'Unread posts: 2 on General and 1 on Announcements. Type "+bbnew".')
  bob:type("+bbleave 2", "+bbcatchup 1")
  t:lacks(relog(bob), "post")
  t:equal(bob:type("+bbscan"), "There are no unread posts.")
  t:contains(ann:type("+bbcatchup all", "+bbnew"), "General and Announcements", "no unread")
end)

test("a draft is written, corrected and posted", function(t)
  local ann, bob = hall(t)
  ann:type("+bbpost 1/Tael", "+bbwrite 100% ture.", "+bb The end.", "+bbedit title=Tael/Tale")
  t:contains(ann:type("+bbedit text=% ture./% true."), "Tale", "100% true.")
  t:contains(ann:type("+bbpost", "+bbproof"), "Posted", "not writing")
  t:contains(bob:type("+bbread 1/1"), "  100% true.\n  The end.")
  t:contains(ann:type("+bbpost 1/Other", "+bbtoss", "+bbpost"), "dropped", "not writing")
end)

test("only its author or a wizard changes a post, and numbers are never reused", function(t)
  local ann, bob = hall(t)
  t.wizard:type("+bbnewgroup For sale")
  ann:type("+bbpost 1/A=cat", "+bbpost 1/B=dog")
  bob:type("+bbpost 1/C=eel")
  t:contains(
    bob:type("+bbremove 1/all", "+bbedit 1/1=cat/rat", "+bbmove 1/1 to 3"),
    "not yours",
    "not yours",
    "not yours"
  )
  t:contains(ann:type("+bbedit 1/1=cat/bat", "+bbmove 1/1 to for sale", "+bbread 3/1"), "now 3/1", "edited", "bat")
  t:contains(ann:type("+bbmove 1/2 to 2"), "Only wizards post")
  t:equal(t.wizard:type("+bbremove 1/3"), "1 post removed from General.")
  t:contains(bob:type("+bbpost 1/D=fox", "+bbread 1/3"), "as 1/4", "No post")
end)

test("wizards make, lock and delete boards", function(t)
  local ann = hall(t)
  for _, line in ipairs { "+bbnewgroup X", "+bblock 1=wizard", "+bbwritelock 2=", "+bbcleargroup 1", "+bbconfirm 1" } do
    t:contains(ann:type(line), "not allowed")
  end
  t:contains(t.wizard:type("+bbnewgroup general", "+bbnewgroup 7", "+bbnewgroup a/b"), "already", "name", "name")
  ann:type("+bbjoin 1")
  t.wizard:type("+bblock 1=flag/wizard", "+bbpost 1/Secret=x", "+bbwritelock 2=all")
  t:equal(ann:heard(), "")
  t:lacks(relog(ann) .. ann:type("+bbread", "+bbread 1/1", "+bbnew", "+bbsearch 1/x"), "General", "Secret")
  t:contains(ann:type("+bbpost 2/Mine=x"), "Posted")
  t:contains(t.wizard:type("+bbcleargroup 2", "+bbread 2/1"), "+bbconfirm 2", "Mine")
  t:contains(t.wizard:type("+bbconfirm 2", "+bbnewgroup Announcements", "+bbread 3"), "as board 3", "no posts")
end)

test("the posts of someone ignored are hidden, and someone muted cannot post", function(t)
  local ann, bob = hall(t)
  bob:type("+bbjoin 1", "@ignore Ann")
  ann:type("+bbpost 1/psst=psst")
  t:equal(bob:heard(), "")
  t:lacks(relog(bob), "post")
  t:lacks(bob:type("+bbread 1", "+bbread 1/1", "+bbnew", "+bbsearch 1/ann"), "psst")
  t:contains(bob:type("@unignore Ann", "+bbnew"), "psst")
  t.wizard:type("@mute Ann")
  t:contains(ann:type("+bbpost 1/a=b", "+bbedit 1/1=psst/shout", "+bbremove 1/1"), "muted", "muted", "removed")
end)

test("a removed player's posts are not their namesake's", function(t)
  local ann = hall(t)
  ann:type("+bbpost 1/Mine=x")
  t.wizard:type("@toad Ann")
  t:contains(t:player("Ann"):type("+bbnew", "+bbremove 1/1"), "From Ann (removed)", "not yours")
end)

test("bad input is told what would work", function(t)
  local ann = hall(t)
  for line, want in pairs {
    ["+bbread 9"] = "no board 9",
    ["+bbread cats"] = "Try General or Announcements",
    ["+bbread 1/x"] = "by board and number",
    ["+bbread /1"] = "no board",
    ["+bbremove 1"] = "by board and number",
    ["+bbpost 1=text"] = "Usage",
    ["+bbpost 1/=text"] = "Usage",
    ["+bbpost 1/Title="] = "Usage",
    ["+bbwrite text"] = "+bbpost BOARD/SUBJECT",
  } do
    t:contains(ann:type(line), want)
  end
end)
