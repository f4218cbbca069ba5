-- Extra steering in the air, on top of whatever `run.air_control` gives.
---@type pronk.Script
return {
  params = { acceleration = "600 px/s^2", max_speed = "120 px/s" },

  on_air_tick = function(c, s, p)
    local stick = c.move_x
    if stick == 0 or c.claimed_by then return end
    local way = stick > 0 and 1 or -1
    -- It never adds past `max_speed`, and never takes away speed that came from elsewhere.
    local gain = math.min(p.acceleration * math.abs(stick) * c.dt, p.max_speed - c.vx * way)
    if gain > 0 then c:push(gain * way, 0) end
  end,
}
