-- ooc: a remark out of character, which scenes leave out.

---@param args string
---@return false? usage
local function run(args)
  local mark, action = args:match("^([:;]?)%s*(.*)$")
  local words = text.paragraphs(mark == "" and args:gsub('^"', "") or action)
  if not words:find("%S") then return false end
  local line = mark == "" and { me, ' says, "', words, '"' } or text.pose(me, words)
  me:speak("ooc", here, text.style("<OOC> ", "notice"), line)
  return nil
end

---@type RoleplayCommand
return {
  names = { "ooc" },
  summary = "Says or poses something out of character, to the room.",
  takes_prose = true,
  for_puppets = true,
  run = run,
  forms = {
    { usage = "TEXT", help = 'Shows: <OOC> Ann says, "TEXT"' },
    { usage = ":ACTION", help = "Shows: <OOC> Ann ACTION" },
  },
  notes = "A scene's log never keeps it.",
}
