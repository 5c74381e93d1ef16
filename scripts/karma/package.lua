---@type Manifest
return {
  version = 1,
  summary = "Trade in other people's data, and watch your karma sink.",
  wizard = true,
  unique = true,
  check = function() require("ruleset").load() end,
}
