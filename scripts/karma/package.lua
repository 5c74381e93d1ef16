---@type Manifest
return {
  version = 1,
  summary = "Trade in other people's data, and watch your karma sink.",
  wizard = true,
  unique = true,
  check = function()
    for _, warning in ipairs(require("data/ruleset").load().warnings) do
      warn(warning)
    end
  end,
}
