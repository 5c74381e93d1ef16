---@type Manifest
return {
  version = 2,
  summary = "Trade in other people's data, and watch your karma sink.",
  wizard = "optional",
  category = "games",
  help_names = { "karma game", "data dealer", "office tower" },
  help = [[
Pay sources for profiles, merge them into a database, and sell what you know.
At an office tower:
  office                  starts your empire, or goes back to it
  rules                   how to play, and every command
In your office, every screen ends with what to type next.
  status, shop            how you stand, and what is for sale
  charge NAME             sets a source or a client to work
  collect all, integrate  takes the results, and merges them
  offer to Bob for 50     sells a set of profiles to another player
To run a game of your own, type "@install karma" in a room of yours. Then:
  karma theme                     renames and rewrites it
  @lock door=tower.karma>=50      locks a door on a fact
  @when tower.level_up=LINK       works a link of yours on a signal
  examine tower                   lists the facts and signals]],
  check = function()
    for _, warning in ipairs(require("data.ruleset").load().warnings) do
      warn(warning)
    end
    require("data.theming"):plain()
  end,
}
