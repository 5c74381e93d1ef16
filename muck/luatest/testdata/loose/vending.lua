function on.use(e)
  if store:get("sold", 0) >= 3 then refuse(e.this.name .. " is sold out.") end
  me:ask("A cold cola?", "vend", { price = 5 })
end

function on.vend()
  if store:add("sold", 1) > 3 then refuse("Too late.") end
  world.create("thing", { name = "cola", location = me })
  timer.after(3600, "restock")
end

function on.restock() store:add("sold", -1) end
