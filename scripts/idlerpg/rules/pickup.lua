-- Heroes swapping their items for better ones that lie on the map.
local pickup = {}

---@param realm IdleRealm
---@param id integer
---@param item IdleItem
---@return boolean
local function wants(realm, id, item)
  return item.slot < realm.state.slots and item.level > realm.heroes:item_level(id, item.slot)
end

---@param realm IdleRealm
---@param hero IdleHero
---@param item IdleItem
---@return IdleItem replaced
local function swap(realm, hero, item)
  local theme, old = realm:theme(), realm.heroes:equip(hero, item)
  local story = ("%s tripped over %s at [%d,%d]"):format(hero.name, theme:label(item, hero), realm:place(hero))
  local left = old.level > 0 and ", leaving " .. theme:label(old, hero) or ""
  require("rules.news").announce(realm, { hero }, story, "and picked it up" .. left .. ".")
  return old
end

---Lets the heroes on some cells take what is worth taking.
---@param realm IdleRealm
---@param standing table<integer, integer> A hero's id, by IdleGround.cell.
function pickup.all(realm, standing)
  local ground, castoffs = assert(realm:ground()), {}
  local underfoot = ground:within(standing)
  -- Newest first, and nothing dropped until the end, so that the indexes still to come stay right.
  for n = #underfoot, 1, -1 do
    local i = underfoot[n]
    local id, item = standing[ground:cell_of(i)], ground:item(i)
    if wants(realm, id, item) then
      local hero = realm.heroes:edit(id)
      ground:remove(i)
      castoffs[#castoffs + 1] = { swap(realm, hero, item), realm:place(hero) }
    end
  end
  for _, castoff in ipairs(castoffs) do
    ground:drop(unpack(castoff))
  end
end

return pickup
