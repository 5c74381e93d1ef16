---@type Manifest
return {
  version = 2,
  summary = "Buy low, walk on, sell high, and pay the bookie before she calls.",
  category = "games",
  help_names = { "trade", "trading game" },
  help = [[
Buy low, walk on, sell high. Each walk to another street takes a day and brings new prices.
Repay the bookie in time, survive the muggers, and retire rich.
Every screen ends with what to type next.

At the gate, or in the district:
  trade short, trade      Start a short or a full run, or return to yours.
  trade daily             Today's run: one market for all, and one try each.
  trade visit             Look around without playing.
  rules                   The rules and every command.
  scores [full|short|daily]
In the district:
  prices, buy PRODUCT N, sell PRODUCT N, status, map, traders
  attack, run, resign, out

Builders: "@install trading" makes a district of your own.
"trade theme" changes its products, streets, stores and foes.
"examine gate" lists its facts and signals, as in gate.best>=10000 for a lock and gate.victory for @when.]],
  check = function()
    for _, warning in ipairs(require("state.current_rules").theme:plain().warnings) do
      warn(warning)
    end
  end,
}
