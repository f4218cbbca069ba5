-- Boots give a jump in the air for a time, or for good.
return {
  params = { time = "5 s" },
  state = { left = 0, used = false },
  on_touch = function(c, s, p, thing)
    if thing.name == "boots" and c:switch(thing, false, 0, thing.returns) then s.left = p.time end
  end,
  on_tick = function(c, s) s.left = c:countdown(s.left) end,
  on_land = function(c, s) s.used = false end,
  on_air_jump = function(c, s)
    if s.left > 0 and not s.used then s.used = c:jump() end
  end,
}
