-- Hold down to fall faster than `fall.max_speed`, as in Celeste.
---@type pronk.Script
return {
  params = { max_speed = "240 px/s", acceleration = "300 px/s^2" },

  on_air_tick = function(c, s, p)
    if c.move_y >= -0.5 or c.claimed_by then return end
    local limit = math.min(p.acceleration * c.dt - c.vy, p.max_speed)
    if -c.vy >= c.max_fall then c.max_fall = math.max(c.max_fall, limit) end
  end,
}
