-- The sizes in a data file, at their edge and far beyond.
local setups = require "tests.setups"

test("a data file loads up to each limit, and is refused past it", function(t)
  setups.calm(t)
  for _, case in ipairs {
    { "game.products[2].name = ('x'):rep(%d)", 60, "at most 60 characters" },
    { "game.products[7] = { id = ('x'):rep(%d), name = 'X', price_range = { 1, 2 } }", 64, "1 to 64 bytes" },
    { "game.locations[2].description = ('x'):rep(%d)", 2000, "at most 2,000 characters" },
    { "for i = 7, %d do game.products[i] = { id = i, name = 'P' .. i, price_range = { 1, 2 } } end", 200, "is 200" },
    { "game.bulletin_length = %d", 1000, "bulletin_length" },
    { "game.daily_days = %d", 100, "daily_days" },
    { "game.equipment[1].price = %d", 1e12, "price must be" },
  } do
    local edit, most, refusal = case[1], case[2], case[3]
    t:contains(setups.reload(t, edit:format(most * 20)), "the old ones stay", refusal)
    t:lacks(setups.reload(t, edit:format(most)), "the old ones stay")
  end
end)
