-- What a script can see. scripts/lib/muckle.d.lua describes each name.
stds.muckle = {
  globals = { "on", "api", "facts", "signals" },
  read_globals = {
    "me", "here", "script", "store", "world", "timer", "text", "json", "http", "pkg",
    "attempt", "now", "refuse", "should_yield", "signal", "unwatch", "warn", "watch",
  },
}
std = "lua51+muckle"
not_globals = {
  "collectgarbage", "coroutine", "debug", "dofile", "getfenv", "io", "load", "loadfile", "loadstring",
  "module", "newproxy", "os", "package", "setfenv",
}
max_line_length = 120
exclude_files = { "**/*.d.lua", "**/testdata/**" }
files["**/*_test.lua"] = { read_globals = { "rounds", "test" } }
-- This one runs in Mudlet. net/mudlet/mudlet.d.lua describes each name.
files["net/mudlet"] = {
  std = "lua51",
  globals = { "MuckleMap", "doSpeedWalk", "mudlet" },
  read_globals = {
    "addAreaName", "addRoom", "addSpecialExit", "centerview", "createRoomID", "echo", "getAreaTable",
    "getCommandSeparator", "getRoomArea", "getRoomCoordinates", "getRoomIDbyHash", "getRoomsByPosition",
    "getSpecialExitsSwap", "gmcp", "killAnonymousEventHandler", "killTimer", "openMapWidget",
    "registerAnonymousEventHandler", "removeSpecialExit", "send", "setExit", "setExitStub", "setRoomArea",
    "setRoomCoordinates", "setRoomIDbyHash", "setRoomName", "speedWalkDir", "speedWalkPath", "tempTimer",
  },
}
