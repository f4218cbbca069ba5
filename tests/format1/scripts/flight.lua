-- Hold `special` to fly upwards, while the fuel lasts. It refills on the ground.
---@type pronk.Script
return {
  params = { fuel = "1 s", thrust = "900 px/s^2", max_speed = "140 px/s" },
  state = { fuel = 0 },

  on_spawn = function(c, s, p) s.fuel = p.fuel end,

  on_tick = function(c, s, p)
    if c.grounded then s.fuel = p.fuel end
    if s.fuel > 0 and c.special_held then
      s.fuel = c:countdown(s.fuel)
      local gain = math.min(p.thrust * c.dt, p.max_speed - c.vy)
      -- Faster than `max_speed`, as just after a jump, gravity is left to slow the rise.
      if gain >= 0 then
        c:push(0, gain)
        c.gravity_scale = 0
      end
      c:animate("hover")
    end
  end,
}
