-- Data Dealer's arithmetic, on plain numbers.
local formulas = {}

local floor, min, max = math.floor, math.min, math.max
local COINCIDENCE = 0.025 -- the likeliest share of a set that is known already by pure chance
local REFUND = 0.75

---Halves go away from zero.
---@param x number
---@return integer
function formulas.round(x) return x < 0 and -floor(0.5 - x) or floor(x + 0.5) end

---The profiles that a source brings: its amount, give or take 5%.
---@param amount integer
---@param u number Uniform in [0, 1).
---@return integer
function formulas.yield(amount, u) return amount + formulas.round(amount * (10 * u - 5) / 100) end

---@class KarmaMerge
---@field before integer Profiles in the database before.
---@field after integer
---@field overlap integer
---@field new integer
---@field duplicates integer

---How a set of profiles joins a database.
---@param profiles integer
---@param capacity integer
---@param size integer
---@param random fun(): number
---@return KarmaMerge
function formulas.merge(profiles, capacity, size, random)
  local chance = COINCIDENCE * (random() + random())
  local most = min(size - 1, profiles)
  local least = min(profiles, max(floor((profiles / capacity) ^ 2 * size), profiles + size - capacity))
  local overlap = min(most, least + floor(most * chance))
  local after = min(capacity, profiles + size - overlap)
  local new = after - profiles
  return { before = profiles, after = after, overlap = overlap, new = new, duplicates = size - new }
end

---A token's amount after a merge.
---@param merge KarmaMerge
---@param a number Its amount in the database.
---@param b number Its amount in the set.
---@return number
function formulas.blend(merge, a, b)
  local shared = b > a and (a + b) / 2 or a
  local amount = (a * (merge.before - merge.overlap) + shared * merge.duplicates + b * merge.new) / merge.after
  return amount < 100 and amount or 100
end

---Two amounts of one token, joined as if each described the whole database.
---@param profiles integer
---@param capacity integer
---@param x number
---@param y number
---@param random fun(): number
---@return number
function formulas.combine(profiles, capacity, x, y, random)
  local merge = formulas.merge(profiles, capacity, profiles, random)
  return min(100, formulas.blend(merge, x, y) * merge.after / profiles)
end

---What a client pays.
---@param client KarmaEntry
---@param worth number The quality of the data it wants, times how full the cities are.
---@param karma integer
---@return integer
function formulas.income(client, worth, karma)
  local penalty = min(1, (karma + 100) / 200 + 0.5)
  local base = client.income_base
  return floor(penalty * formulas.round(base + worth ^ 0.6 * base * (client.income_factor / 1000)))
end

---@param karma integer
---@return number
function formulas.scandal_chance(karma) return karma < 0 and math.sqrt(-karma / 100) / 1.05 or 0 end

---@param price integer
---@return integer
function formulas.refund(price) return floor(REFUND * price) end

return formulas
