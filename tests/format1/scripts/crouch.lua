-- Hold down on the ground to duck and crawl. The character stays low until there is room to stand.
---@type pronk.Script
return {
  params = { height = "60%", speed = "40%" },
  state = { low = false },

  on_leave_ground = function(c, s) s.low = false end,

  on_ground_tick = function(c, s, p)
    local headroom = c.height * (1 - p.height)
    local ceiling = s.low and c:probe(0, headroom)
    s.low = c.move_y < -0.5 or (ceiling and ceiling < headroom - 0.01)
    if s.low then
      c.height, c.run_speed = c.height * p.height, c.run_speed * math.max(p.speed, 1e-9)
      c:animate("crouch")
    end
  end,
}
