-- The package as a whole: its links, help and options.

test("a wizard who cannot put links on #0 is told who can", function(t)
  local deputy = t:player("Deputy", { flags = { "wizard" } })
  t:contains(deputy:type("@dig Office==office", "@tel $office", "@install roleplay"), "Wizard must install it")
  t:install("roleplay")
  t:contains(deputy:type("help roleplay"), "ws #help")
end)

local function each_alias(t)
  local names = {}
  for _, link in ipairs(t.room:links()) do
    names[#names + 1] = link.name
  end
  return table.concat(names, ";"):gmatch("[^;]+")
end

test("installed in any room, it works in all, hides no built-in command, and its help fits", function(t)
  local ann = t:player("Ann")
  t.wizard:type("@dig Attic=#0=attic", "@tel $attic")
  t:install("roleplay")
  for alias in each_alias(t) do
    t:contains(t.wizard:type("!" .. alias), "Huh?")
    local topic = alias == "stat" and "status" or alias -- "help stat" goes on to @stats
    local own, general = ann:type(alias .. " #help"), ann:type("help " .. topic)
    if alias ~= "find" then t:contains(general, own:match("[^\n]*")) end -- "help find" is about @find
    for line in (own .. "\n" .. (alias ~= "find" and general or "")):gmatch("[^\n]+") do
      t:ok(text.len(line) < 80, alias .. ": " .. line)
    end
  end
end)

test("an option may be shortened, and a wrong one is named", function(t)
  t:install("roleplay")
  local ann = t:player("Ann")
  t:contains(ann:type("wf #LI"), "watching for no one")
  t:equal(ann:type("wf #hi"), '"#hi" could be #hide or #hideall. Which do you mean?')
  t:equal(ann:type("wf #"), 'wf has no option "#". "wf #help" lists them.')
  t:equal(ann:type("ws #far"), 'Usage: ws #far NAMES. "ws #help" says more.')
  t:contains(ann:type("wf #1"), "Wizard added")
end)

test("random arguments get an answer from every command, and never an error", function(t)
  t:install("roleplay")
  local ann = t:player("Ann")
  t:player("Bob")
  local pieces =
    { "", "=", "/", "#", "!", "*", ",", "%", "%[(", "é", "me", "Bo", "#0", "#1", "-1", "1e999", "a b", ":" }
  pieces[#pieces + 1] = "#" .. ("9"):rep(30)
  local seed = 1
  local function piece()
    seed = seed * 16807 % 2147483647
    return pieces[seed % #pieces + 1]
  end
  for _, link in ipairs(t.room:links()) do
    local name = link.name:match("[^;]+")
    for option in (" " .. link.description):gmatch(" (#?!?%a*)") do
      for _ = 1, (option == "" or option:find("#")) and 3 or 0 do
        local line = name .. " " .. option .. " " .. piece() .. piece() .. piece()
        t:ok(ann:type(line) ~= "", line)
      end
    end
  end
end)

test("an empty copy of the limits is not loaded", function(t)
  t:install("roleplay")
  t:files("roleplay", { ["data/limits.lua"] = "" })
  t:contains(t.wizard:type("@reload roleplay"), "data/limits.lua must return a table")
  t:contains(t.wizard:type("ws"), "1 awake")
end)
