-- Hold jump past the apex to keep your altitude for a while.

---@type pronk.Hook
local function refill(c, s, p) s.fuel = p.time end

---@type pronk.Script
return {
  params = { time = "1 s" },
  state = { fuel = 0 },

  on_spawn = refill,
  on_leave_ground = refill,

  on_event = function(c, s, p, name)
    if name == "refill" then s.fuel = p.time end
  end,

  on_air_tick = function(c, s)
    if c.jump_held and c.vy <= 0 and s.fuel > 0 and not c.claimed_by then
      s.fuel = c:countdown(s.fuel)
      c.vy, c.gravity_scale = 0, 0
      c:animate("hover")
    end
  end,
}
