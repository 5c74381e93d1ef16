---@type Manifest
return {
  version = 2,
  summary = "A game for no players: make units, arm them and watch them fight.",
  check = function() require("state.theme"):plain() end,
  category = "games",
  help_names = { "herald" },
  help = [[
The arena is a game of units that fight while people watch. Where its herald
stands, "bout" starts a battle and "look herald" lists every command.

  recruit knight=Kay       Make a unit. "arena kinds" lists what there is.
  describe Kay=Tall.       Say what it looks like.
  forge sword              Make an item,
  arm Kay=sword            hand it over,
  equip Kay=sword          and have it wielded.
  fight Kay=Bors           Challenge the keeper of Bors, to the death.
  fight Kay=Bors for 10    The same, with 10 pennies staked by each of you.
  accept, decline          Answer a challenge. "withdraw" takes yours back.
  roster, results          See the units, and the last battles.

To make your own, type "@install arena" in a room of yours. "arena theme"
changes its units and items. "examine herald" lists its facts and signals,
as in "@lock door=herald.wins>=3" and "@when herald.victory=LINK".]],
}
