-- A jet pack that only a pump fills again.
return {
  params = { fuel = "1 s" },
  keep = { used = 0 },
  on_tick = function(c, s, p)
    if c:in_zone("pump") then s.used = 0 end
    if c.special_held and s.used < p.fuel then
      s.used = s.used + c.dt
      c.vy = 120
    end
  end,
}
