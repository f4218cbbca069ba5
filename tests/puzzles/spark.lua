-- Down held on the ground for 1.5 s stores one high jump.
---@type pronk.Script
return {
  state = { held = 0 },
  on_ground_tick = function(c, s)
    s.held = c.move_y < -0.5 and s.held + c.dt or 0
  end,
  on_jump = function(c, s)
    if s.held >= 1.5 then c.vy = 360 end
    s.held = 0
  end,
}
