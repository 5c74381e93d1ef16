-- Everything that can be made or done in the arena, as data. A new weapon is a new row, here or with "arena theme".
-- rules/checker.lua has every field and its limits.
return {
  -- Changing a range changes the bout that every seed gives. A kind of unit may have ranges of its own.
  stats = { str = { 2, 6 }, def = { 1, 4 }, dex = { 5, 10 }, hp = { 15, 25 } },

  slots = { "left hand", "right hand", "body" },

  attacks = {
    punch = { name = "Punch", verb = "punches", bonus = 0 },
    kick = { name = "Kick", verb = "kicks", bonus = 2 },
    slice = { name = "Slice", verb = "slices", bonus = 4 },
  },

  units = {
    person = { name = "Person", attacks = { "punch" } },
    knight = { name = "Knight", attacks = { "punch", "kick" } },
  },

  items = {
    sword = { name = "Basic Sword", fits = { "left hand", "right hand" }, attacks = { "slice" } },
    armor = { name = "Basic Armor", aliases = { "Basic Armour" }, fits = { "body" }, def = 5 },
    potion = { name = "Basic Healing Potion", heals = 10 },
  },

  -- Who meets in a bout, and what each is handed first.
  fighters = {
    first = { name = "The Knight", kind = "knight" },
    second = { name = "The Enemy Knight", kind = "knight" },
  },
  bouts = {
    standard = { first = { equip = { "sword", "armor" }, use = { "potion" }, hold = { "potion" } } },
    even = {
      first = { equip = { "sword" }, hold = { "potion" } },
      second = { equip = { "sword" }, hold = { "potion" } },
    },
  },
}
