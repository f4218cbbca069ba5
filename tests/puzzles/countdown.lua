-- After a time, the door shuts or opens, or the character can no longer jump.
return {
  params = { time = "20 s", effect = "shuts" },
  state = { elapsed = 0 },
  on_tick = function(c, s, p)
    s.elapsed = s.elapsed + c.dt
    if s.elapsed < p.time then return end
    if p.effect == "tires" then c.jump_pressed = false else c:switch("door", p.effect == "shuts") end
  end,
}
