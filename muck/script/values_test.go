package script_test

import (
	"fmt"
	"testing"
	"time"
)

// keeper writes seeded random values over one another, and compares what comes back.
const keeper = `local function value(depth)
  local kind = math.random(depth > 3 and 5 or 8)
  if kind == 1 then return math.random(-1e9, 1e9) end
  if kind == 2 then return (math.random() - 0.5) * 10 ^ math.random(-300, 300) end
  if kind == 3 then return math.random(2) == 1 end
  if kind == 4 then return string.char(math.random(0, 255), math.random(0, 255)):rep(math.random(0, 2)) end
  if kind == 5 then return world.get(math.random(0, 3)) end
  local t = {}
  for i = 1, math.random(0, depth == 0 and 12 or 3) do
    t[kind == 6 and i or ({ "a", "é", "1", "10", "01", "@x", ".y", " ", '"' })[math.random(9)]] = value(depth + 1)
  end
  return t
end
local function same(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then return a == b end
  for k, v in pairs(a) do if not same(v, b[k]) then return false end end
  for k in pairs(b) do if a[k] == nil then return false end end
  return true
end
local function seeded(seed) math.randomseed(seed) return value(0) end
function on.use(e)
  local seed = tonumber(e.args)
  assert(seed == 1 or same(store:get("v"), seeded(seed - 1)), "the last value did not last")
  store:set("v", seeded(seed))
  assert(same(store:get("v"), seeded(seed)), "the value changed")
  timer.after(1, "check", { data = { seed = seed, value = seeded(seed) } })
end
function on.check(e) if same(e.data.value, seeded(e.data.seed)) then here:add("good", 1) end end`

func TestAnyValueComesBackFromTheStoreAndFromATimer(t *testing.T) {
	const rounds = 200
	s := newStage(t)
	command(s.ann, "keep", keeper)
	for seed := 1; seed <= rounds; seed++ {
		s.ann.Must(fmt.Sprint("keep ", seed))
		if seed%20 == 0 {
			s.restart()
			s.Advance(time.Second)
		}
	}
	equal(t, s.ann.Type(`@lua here:get("good")`), fmt.Sprint(rounds))
}
