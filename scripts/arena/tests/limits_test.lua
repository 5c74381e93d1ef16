-- Limits, at their edge and beyond.

test("a unit's name is counted in characters", function(t)
  t:install("arena")
  local ann = t:player("Ann")
  t:contains(ann:type("recruit person=" .. ("é"):rep(4000)), "at most 30")
  t:contains(ann:type("recruit person=" .. ("é"):rep(30)), "You recruit")
end)

test("the last 20 results are kept", function(t)
  t:install("arena")
  t.wizard:type("@set herald=pace:0")
  local function fight(bouts)
    for _ = 1, bouts do
      t.wizard:type("bout 1")
    end
  end
  fight(20)
  t:contains(t.wizard:type("replay 1"), "wins")
  fight(20)
  t:lacks(t.wizard:type("replay 20"), "wins")
  t:contains(t.wizard:type("replay 21"), "wins")
end)

test("a turn takes an hour at most", function(t)
  t:install("arena")
  t.wizard:type("@set herald=pace:999999999", "bout 1")
  t:advance(3599)
  t:lacks(t.wizard:heard(), "damage")
  t:advance(1)
  t:contains(t.wizard:heard(), "damage")
end)
