return {
  params = { time = "3 s" },
  state = { held = 0 },
  on_tick = function(c, s, p)
    s.held = c:zone("water", 0, 12) and c:zone("water") and s.held + c.dt or 0
    if s.held >= p.time then c:die() end
  end,
}
