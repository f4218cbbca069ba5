-- Press down in the air to stop for a moment, and then slam into the ground.
---@type pronk.Script
return {
  params = { windup = "0.12 s", speed = "520 px/s" },
  state = { pounding = false, windup = 0, was_down = false },

  on_tick = function(c, s, p)
    -- A spring or a dash has taken over.
    if s.pounding and (c.vy > 0 or c.vx ~= 0) and s.windup == 0 then s.pounding = false end
    if s.pounding then
      s.windup = c:countdown(s.windup)
      c.vx, c.vy = 0, s.windup > 0 and 0 or -p.speed
      c.gravity_scale, c.max_fall, c.move_x, c.jump_held = 0, math.huge, 0, c.jump_pressed
      c:animate("ground_pound")
    end
  end,

  -- It takes a fresh press, so that dropping through a platform is only a drop.
  on_ground_tick = function(c, s) s.was_down = c.move_y < -0.5 end,
  on_air_tick = function(c, s, p)
    local down = c.move_y < -0.5
    if down and not s.was_down and not s.pounding then
      s.pounding, s.windup = true, p.windup
      c.vx, c.vy = 0, 0
    end
    s.was_down = down
  end,

  on_jump = function(c, s)
    if s.pounding then s.pounding, c.gravity_scale = false, 1 end
  end,

  on_land = function(c, s, p, speed)
    if s.pounding then c:emit("ground_pound", speed) end
    s.pounding = false
  end,
}
