---@type Manifest
return {
  version = 1,
  summary = "Buy low, walk on, sell high, and pay the bookie before she calls.",
  check = function()
    for _, warning in ipairs(require("rules/game_file").load().warnings) do
      warn(warning)
    end
  end,
}
