-- A tripwire shuts the way back.
---@type pronk.Script
return {
  on_enter = function(c, s, p, zone)
    if zone == "trip" then c:switch("shutter", true) end
  end,
}
