-- Prints "found NAME = TYPE" for all that a script or a test can reach. names_lua_test.go runs it with "muckle test",
-- and first sets DECLARED, the names in the definitions, and LIBRARIES, the modules in lib.
-- luacheck: globals DECLARED LIBRARIES

local STANDARD = [[_G _VERSION assert collectgarbage coroutine debug dofile error getfenv getmetatable io ipairs load
  loadfile loadstring math module next os package pairs pcall rawequal rawget rawset require select setfenv setmetatable
  string table tonumber tostring type unpack xpcall]]

-- Each handler reports its event with warn, which works even where a handler may change nothing.
local PROBE = [[
signals.rung = "It rang."
local function report(name, e)
  local fields = { "<event", name }
  for key, value in pairs(e) do fields[#fields + 1] = key .. ":" .. type(value) end
  warn(table.concat(fields, " "), ">")
end
for name in (HANDLERS .. " timer answer fetched"):gmatch "%S+" do
  on[name] = function(e)
    report(name, e)
    if name == "use" and e.args == "ask" then me:ask("Well?", "answer", { data = 1 }) end
    if name == "lock" or name == "before_give" then return true end
    if name == "before_speech" and e.text == "no" then return false, "No." end
  end
end
function api.call(e) report("api", e) end
function facts.fact(e) report("fact", e) end
]]

local printed = {}

local function found(name, meaning)
  local line = "found " .. name .. " = " .. meaning
  if not printed[line] then print(line) end
  printed[line] = true
end

local function members(class)
  local list = {}
  for _, name in ipairs(DECLARED) do
    list[#list + 1] = name:match("^" .. class .. "[.:]([%w_]+)$")
  end
  return list
end

local function install(t)
  local init = ("local HANDLERS = %q "):format(table.concat(members "on", " ")) .. PROBE
  return t:install("probe", {
    files = { ["package.lua"] = 'return { version = 1, summary = "", wizard = true }', ["init.lua"] = init },
  })
end

test("what a script has", function(t)
  local probe = install(t)
  t.wizard:type("@create lamp", "@action out=here", "@link out=here", "out")
  local globals = { STANDARD }
  for _, name in ipairs(DECLARED) do
    globals[#globals + 1] = name:match "^[%l_]+$"
  end
  local lines = probe:run(
    function(names, libraries, object_members, store_members, objects)
      local seen = {}
      local function note(name, value)
        if value ~= nil then seen[#seen + 1] = { name, type(value) } end
      end
      local function walk(name, value)
        note(name, value)
        for key, inner in pairs(type(value) == "table" and name ~= "_G" and value or {}) do
          if key ~= "__index" then note(name .. "." .. key, inner) end
        end
      end
      for name in names:gmatch "%S+" do
        walk(name, _G[name])
      end
      for _, name in ipairs(libraries) do
        walk("library " .. name, require(name))
        if require(name).new then walk("library " .. name .. ".new()", getmetatable(require(name).new {})) end
      end
      for _, name in ipairs(store_members) do
        note("store." .. name, store[name])
      end
      for _, object in ipairs(objects) do
        for _, name in ipairs(object_members) do
          note("Object." .. name, object[name])
        end
      end
      note("Object.key", pkg.ensure("sign", "thing", { name = "sign" }).key)
      return seen
    end,
    table.concat(globals, " "),
    LIBRARIES,
    members "Object",
    members "store",
    {
      t.wizard,
      t:find "lamp",
      t:find "out",
    }
  )
  for _, line in ipairs(lines) do
    found(line[1], line[2])
  end
  for _, name in ipairs { "me", "here" } do
    found(name, t.wizard:type("@lua type(" .. name .. ")"):match "%a+")
  end
end)

test("what handlers are told", function(t)
  local probe, ann = install(t), t:player "Ann"
  local wizard, id = t.wizard, "#" .. probe.id
  local function report()
    for event, fields in wizard:type("@errors " .. id):gmatch "<(event %S+)([^>]*)>" do
      found(event, "runs")
      for key, kind in fields:gmatch "(%S+):(%a+)" do
        found(event .. " e." .. key, kind)
      end
    end
  end
  local function play(player, ...)
    for _, line in ipairs { ... } do
      player:type(line)
      report()
    end
  end
  wizard:type("@dig Cellar==cellar", "@open down=$cellar", "@create lamp", "@action ring=here", "@link ring=" .. id)
  wizard:type("@lock ring=" .. id)
  probe:run(function(...)
    watch(world)
    for _, object in ipairs { ... } do
      object:hook()
    end
  end, t.room, t:find "Cellar", t:find "lamp")
  report()
  play(wizard, "ring twice", "look lamp", "say hi", "say no", "drop lamp", "get lamp", "hand lamp to Ann")
  play(ann, "drop lamp")
  play(wizard, "nonsense here", "help", "help nonsense", "@name *Ann=Anne", "down", "home")
  play(wizard, "@lua world.get(" .. probe.id .. "):call('call', 1)", "@lua world.get(" .. probe.id .. "):fact('fact')")
  probe:run(function() timer.after(1, "timer", { key = "soon", data = 1 }) end)
  play(ann, "ring ask", "Yes.", "QUIT")
  t:advance(1)
  play(wizard, "page Anne=Hello.", "@recycle #" .. t:find("lamp").id)
  ann:connect()
  report()
  t:restart()
  report()
  -- The web
  t:request("POST", "/pkg/probe/path?key=value", { body = "text" })
  probe:run(function()
    http.request("https://example.org/", "fetched", { data = 1 })
    http.request("https://example.org/", "fetched")
  end)
  local sent = t:sent()
  for _, name in ipairs(members "SentRequest") do
    found("testing SentRequest." .. name, type(sent[1][name]))
  end
  sent[1]:answer { body = "text" }
  report()
  sent[2]:fail "network"
  report()
  for name, value in pairs(t:request("GET", "/pkg/probe/")) do
    found("testing TestResponse." .. name, type(value))
  end
  -- End of the web
end)

test("what a test has", function(t)
  local probe = install(t)
  local classes = { Test = t, TestObject = t.wizard, TestPlayer = t.wizard, Cost = t:cost(function() end) }
  for class, value in pairs(classes) do
    for _, name in ipairs(members(class)) do
      found("testing " .. class .. "." .. name, type((name == "store" and probe or value)[name]))
    end
  end
end)
