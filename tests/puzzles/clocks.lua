-- Values that change for ever and mean nothing.
return {
  state = { time = 0, frames = 0, phase = 0, jumps = 0, distance = 0 },
  on_tick = function(c, s)
    s.time, s.frames, s.phase = s.time + c.dt, s.frames + 1, (s.phase + 0.1) % 6.28
    s.distance = s.distance + math.abs(c.vx) * c.dt
  end,
  on_jump = function(c, s) s.jumps = s.jumps + 1 end,
}
