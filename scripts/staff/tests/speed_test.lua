-- Each command with its store at the limit. "muckle test --bench" times them.
local limits = require "data.limits"

---Fills the queue but for one player's part. Number 1 has the longest record.
local function full_queue(t)
  t:install("staff")
  local players = {}
  for i = 1, limits.OPEN / limits.OPEN_BY_ONE do
    players[i] = t:player("P" .. ("x"):rep(i % 8) .. "q" .. ("z"):rep(math.floor(i / 8)))
  end
  t:advance(limits.NEWCOMER_SECONDS)
  for _ = 1, limits.RECORD_LINES do
    t.wizard:type("page " .. players[1].name .. "=" .. ("word "):rep(30))
  end
  local reader = table.remove(players)
  for _, player in ipairs(players) do
    for _ = 1, limits.OPEN_BY_ONE do
      player:type("@report Wizard=" .. ("word "):rep(100))
    end
  end
  t.wizard:type("@power " .. reader.name .. "=reports")
  return reader
end

test("listing a full queue", function(t)
  local reader = full_queue(t)
  t:benchmark(function() t:contains(reader:type("@reports"), "295 open") end)
end)

test("reading the longest record", function(t)
  local reader = full_queue(t)
  t:benchmark(function() t:contains(reader:type("@reports 1"), "End of") end)
end)

for line, want in pairs { help = "Page 100", ["help page 100"] = "word", ["info/list"] = "Page 100" } do
  test(line .. " with a full book", function(t)
    t:install("staff")
    for i = 1, limits.PAGES do
      t.wizard:type("help/write Page " .. i .. "=" .. ("word "):rep(1000))
    end
    t:benchmark(function() t:contains(t.wizard:type(line), want) end)
  end)
end
