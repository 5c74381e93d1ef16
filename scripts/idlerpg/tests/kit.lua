-- What the idle RPG's tests share.
local kit = {}

---@class IdleKit
---@field t Test
---@field script TestObject
---@field [string] any Each player, by name in lower case.
local Kit = {}
Kit.__index = Kit

kit.PARTY = { "Ann", "Bob", "Cat", "Dan" }

---Installs a realm and registers a hero for each name. Files, by name, make a theme called "trial" to play in.
---@param t Test
---@param names? string[]
---@param files? table<string, string>
---@return IdleKit
function kit.realm(t, names, files)
  local paths = {}
  for name, content in pairs(files or {}) do
    paths["data/themes/trial/" .. name] = content
  end
  local self = setmetatable({ t = t, script = t:install("idlerpg", { files = paths }) }, Kit)
  if files then self.loaded = self:admin("theme trial") end
  for _, name in ipairs(names or {}) do
    self[name:lower()] = t:player(name)
    self[name:lower()]:type("register Tester")
  end
  return self
end

---A realm that belongs to Olga, who is no wizard. Its idol is in Inn, which like Square lies under Town; Woods does
---not. The links "inn!" and so on lead there from anywhere. All the players start in Inn.
---@param t Test
---@param names? string[]
---@return IdleKit
function kit.town(t, names)
  local olga = t:player("Olga", { flags = { "builder" }, pennies = 5000 })
  olga:type("@dig Town==town", "@dig Inn=$town", "@dig Square=$town", "@dig Woods")
  for _, name in ipairs({ "Town", "Inn", "Square", "Woods" }) do
    t:link(name:lower() .. "!", t:find(name))
  end
  olga:type("inn!")
  local self = setmetatable({ t = t, script = t:install("idlerpg", { by = olga }), olga = olga, owner = olga }, Kit)
  for _, name in ipairs(names or {}) do
    self[name:lower()] = t:player(name)
    self[name:lower()]:type("inn!", "register Tester")
  end
  return self
end

---A realm of many heroes, H1 and on, set up in silence.
---@param t Test
---@param count integer
---@return IdleKit
---@return TestPlayer[]
function kit.crowd(t, count)
  local self, players = kit.realm(t), {}
  self:admin("silent 3")
  for i = 1, count do
    players[i] = t:player("H" .. i)
    players[i]:type("register Tester")
  end
  self:admin("silent 0")
  return self, players
end

---How often a plain text occurs in another.
---@param s string
---@param part string
---@return integer
function kit.count(s, part)
  local count, at = 0, s:find(part, 1, true)
  while at do
    count, at = count + 1, s:find(part, at + 1, true)
  end
  return count
end

---Has the owner type irpg commands.
---@param ... string
---@return string
function Kit:admin(...)
  local lines = {}
  for i, line in ipairs({ ... }) do
    lines[i] = "irpg " .. line
  end
  return (self.owner or self.t.wizard):type(unpack(lines))
end

---Has the owner paste a text after "irpg edit", and end it.
---@param pasted string
---@param ending? string The default is a full stop.
---@return string
function Kit:paste(pasted, ending)
  local lines = { "irpg edit" }
  for line in (pasted:gsub("\n$", "") .. "\n"):gmatch("([^\n]*)\n") do
    lines[#lines + 1] = text.clean(line)
  end
  lines[#lines + 1] = ending or "."
  return (self.owner or self.t.wizard):type(unpack(lines))
end

---A hero's presence and clock.
---@param name string
---@return [string, integer]
function Kit:standing(name)
  local hero = self:hero(name)
  return { hero.presence, hero.clock }
end

---A hero's record, with its clock and place up to date.
---@param name string
---@return IdleHero
function Kit:hero(name)
  return self.script:run(function(wanted)
    local realm = require("state.realm").open()
    local id = realm.heroes.id_named(wanted)
    if not id then return nil end
    local hero = realm.heroes:view(id)
    hero.clock, hero.x, hero.y = realm:clock(hero), realm:place(hero)
    return hero
  end, name)
end

---Changes heroes' fields. `clock`, `place` and `items` (a level for every slot, or some slots' items) work too.
---@param names string|string[]
---@param fields table
function Kit:set(names, fields)
  self.script:run(function(wanted, changes)
    local realm = require("state.realm").open()
    for _, name in ipairs(wanted) do
      local hero = realm.heroes:edit(assert(realm.heroes.id_named(name)))
      for field, value in pairs(changes) do
        if field == "clock" then
          realm:shift(hero, value - realm:clock(hero))
        elseif field == "place" then
          local i = realm.roster:index(hero.id)
          realm.roster.x[i], realm.roster.y[i] = value[1], value[2]
        elseif field == "items" then
          for slot = 1, #hero.items do
            hero.items[slot] = tostring(type(value) == "table" and (value[slot] or 0) or value)
          end
          realm.heroes:add_up(hero)
        else
          hero[field] = value
        end
      end
    end
    realm:save()
  end, type(names) == "table" and names or { names }, fields)
end

---@return IdleState
function Kit:state() return self.script.store:get("state") end

return kit
