---@type Manifest
return {
  version = 1,
  summary = "A game for no players: make units, arm them and watch them fight.",
}
