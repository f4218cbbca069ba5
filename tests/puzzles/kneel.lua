-- Holding down on the altar for a time opens the door.
---@type pronk.Script
return {
  params = { time = "5 s" },
  state = { held = 0 },
  on_tick = function(c, s, p)
    s.held = c.grounded and c.move_y < -0.5 and c:in_zone("altar") and s.held + c.dt or 0
    if s.held >= p.time then c:switch("door", false) end
  end,
}
