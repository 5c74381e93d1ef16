-- The limits in force. A copy at the older path for overlays, social/limits.lua, wins over data/limits.lua.
return require(pkg.read "limits.lua" and "limits" or "data.limits")
