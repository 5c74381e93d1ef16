-- Everything that can be made or done in the arena, as data. A new weapon is a new row.

---@class ArenaAttack
---@field name string
---@field verb string For a battle's report.
---@field bonus integer Its power is the attacker's Str plus this.

---@class ArenaClass
---@field name string
---@field attacks string[]

---@class ArenaItemKind
---@field name string
---@field attacks? string[] Given while it is equipped.
---@field fits? string[] The slots that it fits.
---@field def? integer Added while it is equipped.
---@field heals? integer Added to Hp when it is used, which destroys it.

---What a knight is handed before a bout.
---@class ArenaKit
---@field equip? string[]
---@field use? string[]
---@field hold? string[]

local rules = {}

-- Stats are rolled in this order. Changing it, or a range, changes the fight that every seed gives.
rules.stats = {
  { key = "str", low = 2, high = 6 },
  { key = "def", low = 1, high = 4 },
  { key = "dex", low = 5, high = 10 },
  { key = "hp", low = 15, high = 25 },
}

rules.slots = { "left hand", "right hand", "body" }

---@type table<string, ArenaAttack>
rules.attacks = {
  punch = { name = "Punch", verb = "punches", bonus = 0 },
  kick = { name = "Kick", verb = "kicks", bonus = 2 },
  slice = { name = "Slice", verb = "slices", bonus = 4 },
}

---@type table<string, ArenaClass>
rules.classes = {
  person = { name = "Person", attacks = { "punch" } },
  knight = { name = "Knight", attacks = { "punch", "kick" } },
}

---@type table<string, ArenaItemKind>
rules.items = {
  sword = { name = "Basic Sword", fits = { "left hand", "right hand" }, attacks = { "slice" } },
  armor = { name = "Basic Armor", fits = { "body" }, def = 5 },
  potion = { name = "Basic Healing Potion", heals = 10 },
}

rules.knights = { "The Knight", "The Enemy Knight" }

---A kit for each of the two knights.
---@type table<string, ArenaKit[]>
rules.bouts = {
  standard = { { equip = { "sword", "armor" }, use = { "potion" }, hold = { "potion" } }, {} },
  even = { { equip = { "sword" }, hold = { "potion" } }, { equip = { "sword" }, hold = { "potion" } } },
}

return rules
