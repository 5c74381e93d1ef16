-- Another author's game: numbers for ids, awkward names, and no optional field that can be left out.
return {
  price_event_odds = 0,
  start = { cash = 900, debt = 0, equipment = { 7 } },
  products = {
    { id = 1, name = "Ice", price_range = { 5, 5 } },
    { id = "a/b", name = "Ice Cream", price_range = { 9, 9 } },
    { id = "A/B", name = "Isotope 235", price_range = { 0, 0 } },
  },
  equipment = { { id = 7, name = "Pod", adds = "space", amount = 5, limit = 3 }, { id = 8, name = "Permit" } },
  locations = { { id = 1, name = "Home" }, { id = 2, name = "Bar & Grill" }, { id = 3, name = "Run" } },
  stores = {
    { location_id = 1, name = "The Quartermaster's", sells = { 7, 8 } },
    { location_id = 2, name = "Bank", sells = "Bank" },
  },
}
