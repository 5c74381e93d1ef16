-- The package as a whole: its links, help and options.

test("a wizard who cannot put links on #0 is told who can", function(t)
  local deputy = t:player("Deputy", { flags = { "wizard" } })
  t:contains(deputy:type("@dig Office==office", "@tel $office", "@install roleplay"), "Wizard must install it")
  t:install("roleplay")
  t:contains(deputy:type("help roleplay"), "ws #help")
end)
