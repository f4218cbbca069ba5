-- Hold jump on the ground to wind up, and let go to leap. The longer the hold, the higher.
---@type pronk.Script
return {
  params = { time = "0.6 s", min_height = "1 tile", max_height = "5 tiles", speed = "30%" },
  state = { charging = false, charge = 0 },

  on_leave_ground = function(c, s) s.charging, s.charge = false, 0 end,

  on_ground_tick = function(c, s, p)
    if c.claimed_by then return end
    -- Down and jump is left alone, to drop through platforms.
    if c.move_y < -0.5 and not s.charging then return end
    s.charging = s.charging or c.jump_pressed
    c.jump_pressed = false
    if s.charging and c.jump_held then
      s.charge = math.min(1, s.charge + c.dt / p.time)
      c.run_speed = c.run_speed * math.max(p.speed, 1e-9)
      c:animate("crouch")
    elseif s.charging then
      c:jump(p.min_height + (p.max_height - p.min_height) * s.charge)
    end
  end,
}
