---@type Manifest
return {
  version = 2,
  summary = "Mail, channels with history, and bulletin boards, for the whole world.",
  wizard = true,
  unique = true,
  help_names = { "channels", "boards" },
  help = [[
Mail, channels and bulletin boards work everywhere, once a wizard has typed "@install social".
  @mail Ann=Tea/Come at four.     sends mail; "help @mail" has more
  +pub Hello.                     speaks on the Public channel; "help @channel"
  +bbread                         lists the boards; "help +bbread"]],
}
