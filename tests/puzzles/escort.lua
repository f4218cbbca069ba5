-- The door opens once the lamb is home, and the lever lays the bridge.
---@type pronk.Script
return {
  on_tick = function(c)
    local lamb, home = c:nearest("lamb"), c:nearest("home")
    if lamb and math.abs(lamb.x - home.x) < 12 then c:switch("door", false) end
  end,
  on_touch = function(c, s, p, thing)
    if thing.name == "lever" then c:switch("bridge", true) end
  end,
}
