-- Hold `special` to fly upwards, while the fuel lasts. It refills on the ground.

---@type pronk.Hook
local function refill(c, s, p) s.fuel = p.fuel end

---@type pronk.Script
return {
  params = { fuel = "1 s", thrust = "900 px/s^2", max_speed = "140 px/s" },
  state = { fuel = 0 },

  on_spawn = refill,
  on_land = refill,

  on_event = function(c, s, p, name)
    if name == "refill" then s.fuel = p.fuel end
  end,

  on_tick = function(c, s, p)
    if c.grounded then s.fuel = p.fuel end
    if s.fuel > 0 and c.special_held and not c.claimed_by then
      local gain = math.min(p.thrust * c.dt, p.max_speed - c.vy)
      -- Faster than `max_speed`, as just after a jump, gravity is left to slow the rise.
      if gain >= 0 then
        c:push(0, gain)
        c.gravity_scale = 0
      end
      c:animate("hover")
    end
  end,

  -- Fuel burns here, since a script later in the list may still have taken over in `on_tick`.
  on_air_tick = function(c, s)
    if s.fuel > 0 and c.special_held and not c.claimed_by then s.fuel = c:countdown(s.fuel) end
  end,
}
