---@type Manifest
return {
  version = 1,
  summary = "Mail, channels with history, and bulletin boards, for the whole world.",
  wizard = true,
  unique = true,
}
