local schema = require "schema"

local ware = schema.record({
  id = schema.id,
  name = schema.text { longest = 10 },
  price = schema.range { default = 5 },
  kind = schema.choice({ "food", "drink" }, { default = "food" }),
  goes_with = schema.list(schema.reference "wares"),
  sold = schema.callback,
}, { unknown = "warn" })

local market = schema.record {
  title = schema.text { default = "Market" },
  days = schema.number { least = 1, most = 1000, default = 30 },
  open = schema.flag(true),
  stock = schema.map(schema.number {}, { most = 2 }),
  wares = schema.entries(ware, { least = 1, most = 3 }),
}

local function read(edit)
  local data = { wares = { { id = "ale", name = "Ale", goes_with = { 2 } }, { id = 2, name = " Pork\r\n pie " } } }
  edit(data, data.wares[1])
  local load = { warnings = {}, ids = { wares = schema.ids(data.wares, "data.lua: wares") } }
  return market(data, "data.lua:", load), load.warnings
end

test("defaults are filled in, text is tidied, and an entry may refer to a later one", function(t)
  local rules, warnings = read(function(data, ale)
    data.open, data.title, data.stock = false, "  ", { ale = 3 }
    ale.price, ale.kind, ale.sold = { 1, 9 }, "DRINK", print
  end)
  t:equal(warnings, {})
  t:equal(rules, {
    title = "Market",
    days = 30,
    open = false,
    stock = { ale = 3 },
    wares = {
      { id = "ale", name = "Ale", price = { low = 1, high = 9 }, kind = "drink", goes_with = { "2" }, sold = true },
      { id = "2", name = "Pork pie", price = { low = 5, high = 5 }, kind = "food", goes_with = {} },
    },
  })
end)

for message, edit in pairs {
  ['data.lua: days must be a whole number from 1 to 1,000, but is the text "5"'] = function(data) data.days = "5" end,
  ["days must be a whole number from 1 to 1,000, but is 1.5"] = function(data) data.days = 1.5 end,
  ["days must be a whole number"] = function(data) data.days = 0 / 0 end,
  ["open must be true or false, but is 1"] = function(data) data.open = 1 end,
  ['data.lua has the unknown field "day"; its fields are title, days, open'] = function(data) data.day = 1 end,
  ["stock must be an object, but is a list"] = function(data) data.stock = { 1 } end,
  ["stock.ale must be a whole number"] = function(data) data.stock = { ale = -1 } end,
  ["stock has 3 entries; the most is 2"] = function(data) data.stock = { a = 1, b = 1, c = 1 } end,
  ["wares needs at least one entry"] = function(data) data.wares = nil end,
  ["wares must be a list with no gaps"] = function(data) data.wares[4] = {} end,
  ["wares[2] must be an object, but is 7"] = function(data) data.wares[2] = 7 end,
  ['wares[1] "Ale" (id "ale"): price {9, 1} is reversed'] = function(_, ale) ale.price = { 9, 1 } end,
  ["price must be a number or a range, {low, high}"] = function(_, ale) ale.price = { 1, 000, 2, 000 } end,
  ['wares[1] (id "ale"): name is missing'] = function(_, ale) ale.name = nil end,
  ['"ale"): name is missing'] = function(_, ale) ale.name = " " end,
  ["name must be at most 10 characters, but has 11"] = function(_, ale) ale.name = ("é"):rep(11) end,
  ['kind must be "food" or "drink", but is the text "hat"'] = function(_, ale) ale.kind = "hat" end,
  ['goes_with[1] names "gin", an id unknown in wares'] = function(_, ale) ale.goes_with = { "gin" } end,
  ['its id is repeated; wares[1] "Ale" (id "2") has it too'] = function(_, ale) ale.id = "2" end,
  ["id must be a number, or text of 1 to 64 bytes, but is missing"] = function(_, ale) ale.id = nil end,
  ["sold must be a function, but is false"] = function(_, ale) ale.sold = false end,
} do
  test("a mistake names its place: " .. message, function(t)
    t:fails(function() read(edit) end, message)
  end)
end

test("an unknown field may be a warning", function(t)
  local _, warnings = read(function(_, ale) ale.Price = 1 end)
  t:equal(warnings, { 'data.lua: wares[1] "Ale" (id "ale"): the field "Price" is unknown, and has no effect.' })
end)

test("another's format may have gaps, unknown fields and unknown words, but not a slip of case", function(t)
  local goal = schema.record({
    deed = schema.choice({ "buy" }, { skip = true }),
    note = schema.text { optional = true, lines = true, prepare = string.upper },
    count = schema.optional(schema.number {}),
  }, { unknown = "ignore", essential = "deed" })
  local goals, load = schema.list(goal, { gaps = true }), { warnings = {} }
  local written = json.decode '[null, {"deed": "fly"}, {"deed": "buy", "note": " a\\nb ", "colour": 1}]'
  t:equal(goals(written, "goals", load), { { deed = "buy", note = "A\nB" } })
  t:equal(load.warnings, { 'goals[2].deed is skipped: "fly" is not "buy"' })
  t:fails(function() goals({ { Deed = "buy" } }, "goals", load) end, 'goals[1] has "Deed", which must be spelt "deed"')
  t:fails(function() goals({ {} }, "goals", load) end, "goals[1].deed must be given")
end)
