-- Press down in the air to stop for a moment, and then slam into the ground.
---@type pronk.Script
return {
  params = { windup = "0.12 s", speed = "520 px/s" },
  state = { pounding = false, windup = 0, was_down = false, allows_air_jump = true },

  on_ground_tick = function(c, s) s.was_down = c.move_y < -0.5 end,

  on_air_tick = function(c, s, p)
    local down = c.move_y < -0.5
    if s.pounding and s.windup == 0 and c.vy > 0 then
      -- Something that takes no claim, such as the host game, has thrown it up.
      s.pounding = false
      c:release()
    elseif s.pounding then
      s.windup = c:countdown(s.windup)
      c.vx, c.vy = 0, s.windup > 0 and 0 or -p.speed
      c.gravity_scale, c.max_fall, c.move_x = 0, math.huge, 0
      c:animate("ground_pound")
    elseif down and not s.was_down and not c.claimed_by then
      s.pounding, s.windup = true, p.windup
      c.vx, c.vy = 0, 0
      c:claim()
    end
    -- It takes a fresh press, so that down to leave a platform, a ladder or a ledge does only that.
    s.was_down = down or c.claimed_by ~= false
  end,

  on_jump = function(c, s)
    if not s.pounding then return end
    s.pounding, s.windup, c.gravity_scale = false, 0, 1
    c:release()
  end,

  on_land = function(c, s, p, speed)
    if s.pounding then c:emit("ground_pound", speed) end
    s.pounding, s.windup = false, 0
    c:release()
  end,

  on_interrupt = function(c, s) s.pounding, s.windup = false, 0 end,
}
