-- To move while the light is red is death.
---@type pronk.Script
return {
  state = { clock = 0 },
  on_tick = function(c, s)
    s.clock = s.clock + c.dt
    if s.clock >= 3 then s.clock = 0 end
    if s.clock > 1.5 and (c.move_x ~= 0 or not c.grounded) then c:die() end
  end,
}
