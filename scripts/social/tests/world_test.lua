-- The package as a whole: its links, guests, removals, cost, and random play against a model.

local function each_alias(t)
  local names = {}
  for _, link in ipairs(t.room:links()) do
    names[#names + 1] = link.name
  end
  return table.concat(names, ";"):gmatch("[^;]+")
end

local function whole_store(script)
  local trees = {}
  for _, name in ipairs(script.store:keys()) do
    trees[name] = script.store:get(name)
  end
  return trees
end

-- Every path in the store that has a player's number as one of its names.
local function entries_of(script, id)
  local found = {}
  local function walk(path, value)
    for name, inner in pairs(type(value) == "table" and value or {}) do
      if tostring(name) == tostring(id) then found[#found + 1] = path end
      walk(path .. "/" .. name, inner)
    end
  end
  walk("", whole_store(script))
  return found
end

test("installed in any room, it works in all, and hides no built-in command", function(t)
  local ann = t:player("Ann", { width = 80 })
  t.wizard:type("@dig Attic=#0=attic", "@tel $attic")
  t:install("social")
  for alias in each_alias(t) do
    t:lacks(ann:type(alias), "Huh?")
    if not alias:find(" #mail$") then t:contains(t.wizard:type("!" .. alias), "Huh?") end
    t:lacks(ann:type("help " .. alias:gsub("^p%a* #", "")), "no help")
  end
  t:contains(ann:type("page Wizard=hi"), "You page")
  t:contains(t.wizard:type("@install social"), "already")
end)

test("a wizard who cannot put links on #0 is told who can", function(t)
  local deputy = t:player("Deputy", { flags = { "wizard" } })
  t:contains(deputy:type("@dig Office==office", "@tel $office", "@install social"), "Wizard must install it")
  t:install("social")
  t:contains(deputy:type("@channel/add Staff", "+staff hi"), "[Staff]")
end)

test("no command fails on odd arguments, for a player or a wizard", function(t)
  t:install("social")
  local ann = t:player("Ann")
  ann:type("@mail me Wizard=a/b", "+bbpost 1/a=b", "+pub a")
  for alias in each_alias(t) do
    if not alias:find("^mail/") and not alias:find("^@chan/") then
      for _, args in ipairs { "=", "/", "1=", "=1", "1/=/", "%[=%(", "Public=/", "-1/-1=é/é", "1/1 to", "pub=me" } do
        t:ok(ann:type(alias .. " " .. args) ~= "", alias .. " " .. args)
        t:ok(t.wizard:type(alias .. " " .. args) ~= "", alias .. " " .. args)
      end
    end
  end
end)

test("what a player types stays text", function(t)
  t:install("social")
  local ann, bob = t:player("Ann"), t:player("Bob")
  local typed = '[bold red]x[/] {name:me} %n %s \\n <b>"é"'
  bob:type("+pub on")
  ann:type("+pub " .. typed, "@mail Bob=s/" .. typed, "+bbpost 1/s=" .. typed)
  t:contains(bob:heard(), typed)
  t:contains(bob:type("+pub last", "@mail 1", "+bbread 1/1"), typed, typed, typed)
end)

test("guests read and listen, and nothing more", function(t)
  t:install("social")
  local ann, guest = t:player("Ann"), t:player("Visitor", { flags = { "guest" } })
  local objects = t:objects()
  ann:type("+bbpost 1/Welcome=all", "+pub earlier")
  t:contains(guest:type("+bbnew", "+pub last", "+pub on"), "Welcome", "earlier", "to listen")
  ann:type("+pub now")
  t:contains(guest:heard(), "now")
  for _, line in ipairs { "@mail Ann=x", "@mail", "+pub x", "@chan/add G", "addcom g=Public", "+bbpost 1/a=b" } do
    t:contains(guest:type(line), "Guests can't")
  end
  t:contains(ann:type("@mail Visitor=x"), "is a guest")
  ann:quit()
  t:equal(guest:type("page Ann=hello"), "Ann is not connected.")
  t:equal(t:objects(), objects)
end)

test("removing a player leaves nothing under their number", function(t)
  local script = t:install("social")
  local ann = t:player("Ann")
  for i = 1, 20 do
    t.wizard:type("@create filler " .. i) -- so that the number is no board's or message's
  end
  local objects, bob = t:objects(), t:player("Bob")
  ann:type("@mail Bob=x", "@channel/add Club=private", "@channel/invite Club=Bob", "+bbpost 1/a=b")
  bob:type("@channel/add Own", "addcom c=Club", "+pub x", "+bbnew", "+bbjoin 1", "+bbleave 2", "+bbpost 1/Draft")
  ann:quit()
  bob:type("page Ann=x", "@mail/write Ann=Draft")
  t:ok(#entries_of(script, bob.id) > 10)
  t.wizard:type("@toad Bob")
  t:equal(entries_of(script, bob.id), {})
  t:equal(t:objects(), objects + 1, "only Ann's alias for Club is new")
  t:contains(t.wizard:type("@channel/what Own"), "run by the wizards", "0 members")
end)

test("an upgrade keeps everything, and an uninstall leaves nothing", function(t)
  local ann = t:player("Ann")
  local objects = t:objects()
  t:install("social")
  ann:type("@mail me=kept", "addcom pub=Public")
  t.wizard:type("+bbconfirm 2")
  t:files("social", { ["new.txt"] = "a change" })
  t:restart()
  t:contains(ann:type("@mail 1", "pub hi"), "kept", "[Public]")
  t:lacks(ann:type("+bbread"), "Announcements")
  t.wizard:type("@uninstall social", "yes")
  t:equal(t:objects(), objects)
end)

test("a login, a page and a line cost the same among 10,000 players", function(t)
  local script = t:install("social")
  local ann, bob = t:player("Ann"), t:player("Bob")
  ann:type("+pub on", "+bbjoin 1")
  bob:quit()
  local function day()
    ann:quit()
    ann:connect()
    ann:type("page Bob=hello", "+pub hello")
  end
  day()
  local alone = t:cost(day).steps
  script:run(function()
    for id = 1000, 10999 do
      require("state.channels").set_membership("public", id, "on")
    end
  end)
  day()
  t:near(t:cost(day).steps, alone, 20)
  t:contains(t.wizard:type("@channel/delete Public"), "is deleted")
end)

-- The model knows who should have been given each numbered word, and by which way.
local function random_play(t, seed)
  local script = t:install("social")
  local players, serial = {}, 0
  local function draw(n)
    seed = seed * 16807 % 2147483647
    return seed % n + 1
  end
  local function newcomer(i)
    local handle = t:player("P" .. i)
    players[i] = { handle = handle, name = handle.name, mail = {}, read = {}, ignores = {} }
  end
  local posts = {}
  local function unread_posts(p)
    local numbers = {}
    for number, author in ipairs(posts) do
      if author ~= p and not p.ignores[author] and not p.read[number] then numbers[#numbers + 1] = number end
    end
    return numbers
  end
  local moves = {
    function(p, q, word)
      p.handle:type("@mail " .. q.name .. "=" .. word)
      if not p.muted and not q.ignores[p] then table.insert(q.mail, word) end
    end,
    function(p)
      local word = table.remove(p.mail, 1)
      t:contains(p.handle:type("@mail/next"), word or "no unread mail")
      if draw(2) == 1 then p.handle:type("@mail/clear read") end
    end,
    function(p, _, word)
      local own = p.handle:type("+pub " .. word)
      p.listens = p.listens or not p.muted
      for _, q in ipairs(players) do
        local heard = (q == p and own or q.handle:heard()):find(word, 1, true) ~= nil
        t:equal(heard, q.listens and not p.muted and not q.ignores[p] or false, q.name .. " hearing " .. word)
      end
    end,
    function(p)
      p.listens = not p.listens
      p.handle:type(p.listens and "addcom c=Public" or draw(2) == 1 and "@chan/off Public" or "+pub off")
    end,
    function(p, _, word)
      p.handle:type("+bbpost 1/" .. word .. "=text")
      if not p.muted then table.insert(posts, p) end
    end,
    function(p)
      local unread = unread_posts(p)
      if #unread == 0 then return t:contains(p.handle:type("+bbscan"), "no unread") end
      t:contains(p.handle:type("+bbscan"), "has " .. #unread .. " unread")
      local number = unread[draw(#unread)]
      t:contains(p.handle:type("+bbread 1/" .. number), "General 1/" .. number)
      p.read[number] = true
    end,
    function(p, q)
      if p == q then return end
      p.ignores[q] = not p.ignores[q]
      p.handle:type((p.ignores[q] and "@ignore " or "@unignore ") .. q.name)
    end,
    function(p)
      p.muted = not p.muted and draw(3) == 1
      t.wizard:type((p.muted and "@mute " or "@unmute ") .. p.name)
    end,
    function(p)
      p.handle:quit()
      t:equal(tonumber(p.handle:connect():match("(%d+) unread mail") or 0), #p.mail)
    end,
    function(p, _, _, i)
      if draw(8) == 1 then t:restart() end
      if draw(4) > 1 then return end
      t.wizard:type("@toad " .. p.name)
      for _, q in ipairs(players) do
        q.ignores[p] = nil
      end
      t:equal(script.store:get("mail/" .. p.handle.id), nil)
      newcomer(i)
    end,
  }
  for i = 1, 4 do
    newcomer(i)
  end
  for _ = 1, 400 do
    local i = draw(#players)
    serial = serial + 1
    moves[draw(#moves)](players[i], players[draw(#players)], "<" .. serial .. ">", i)
  end
  t:equal(script.store:get("channels/public/members"), #script.store:keys("members/public"))
end

for seed = 1, rounds(1, 3) do
  test("random play gives everyone just what the model does, seed " .. seed, function(t) random_play(t, seed) end)
end

test("a login with nothing waiting says nothing and writes nothing", function(t)
  local script = t:install("social")
  local ann = t:player("Ann")
  ann:type("+pub on", "+bbjoin 1")
  local before = whole_store(script)
  ann:quit()
  t:equal(whole_store(script), before)
  t:lacks(ann:connect(), "mail", "post", "Public")
  t:equal(whole_store(script), before)
  t:benchmark(function()
    ann:quit()
    ann:connect()
  end)
end)

test("a line to 100 listeners", function(t)
  t:install("social")
  local fan
  for i = 1, 100 do
    fan = t:player("Fan" .. i)
    fan:type("+pub on")
  end
  t:benchmark(function() t.wizard:type("+pub Hello.") end)
  t:contains(fan:heard(), "Hello.")
end)

test("its links work through a metalink, and under a new name", function(t)
  t:install("social")
  local ann, wizard = t:player("Ann"), t.wizard
  wizard:type("@action post=#0", "@link post=@mail", "@action notices=#0", "@link notices=+bbread")
  wizard:type("@action shout=#0", "@link shout=+pub", "@action mail/replyall=me", "@link mail/replyall=@mail")
  t:contains(ann:type("post Wizard Ann=Tea/At four.", "notices", "shout Hi."), "Mail sent", "General", "[Public] Ann")
  wizard:type("mail/replyall 1=Gladly.")
  t:contains(wizard:type("post") .. ann:type("post 2"), "Tea", "Gladly.")

  wizard:type("addcom yell=Public", "@name yell=holler", "@name @channel=radio;@channel/who")
  t:contains(wizard:type("holler Ho.", "radio", "@channel/who pub"), "[Public] Wizard", "Talk about anything", "Ann")
end)
