-- To stay in the ring for 3 s opens the door.
---@type pronk.Script
return {
  state = { held = 0 },
  on_tick = function(c, s)
    s.held = c:in_zone("ring") and s.held + c.dt or 0
    if s.held >= 3 then c:switch("door", false) end
  end,
}
