-- Dice that give the same rolls from the same seed on any machine. They are plain data, so a battle can keep them in
-- the store between turns, and across a restart.
local dice = {}

local MULTIPLIER, MODULUS = 48271, 2147483647
local WARM_UP = 3 -- the first rolls from a small seed are small too

dice.HIGHEST_SEED = MODULUS - 1

---@class ArenaDice
---@field x integer

---A whole number from low to high.
---@param state ArenaDice
---@param low integer
---@param high integer
---@return integer
function dice.roll(state, low, high)
  state.x = state.x * MULTIPLIER % MODULUS
  return low + state.x % (high - low + 1)
end

---@param seed? integer From 1 to dice.HIGHEST_SEED. The default is a random one.
---@return ArenaDice
function dice.new(seed)
  local state = { x = seed or math.random(dice.HIGHEST_SEED) }
  for _ = 1, WARM_UP do
    dice.roll(state, 1, 1)
  end
  return state
end

return dice
