-- `action` dashes in one of eight directions, or else the way the character faces.
---@type pronk.Script
return {
  params = { speed = "320 px/s", time = "0.15 s", end_speed = "140 px/s", count = 1, cooldown = "0.2 s" },
  state = { dashing = false, left = 0, rest = 0, used = 0, x = 0, y = 0 },

  on_tick = function(c, s, p)
    if not s.dashing then
      s.rest = c:countdown(s.rest)
      if c.grounded then s.used = 0 end
      if s.rest > 0 or s.used >= p.count or not c.action_pressed then return end

      local x = c.move_x > 0.35 and 1 or c.move_x < -0.35 and -1 or 0
      local y = c.move_y > 0.35 and 1 or c.move_y < -0.35 and -1 or 0
      if x == 0 and (y == 0 or y < 0 and c.grounded) then x, y = c.facing, 0 end
      local length = math.sqrt(x * x + y * y)
      s.dashing, s.left, s.used, s.x, s.y = true, p.time, s.used + 1, x / length, y / length
      c:emit("dash")
    end

    local speed = s.left > 0 and p.speed or p.end_speed
    c.vx = s.x * speed
    -- On the ground only an upward dash writes `vy`, so that a level one follows slopes.
    if s.y > 0 or not c.grounded then c.vy = s.y * speed end

    if s.left > 0 then
      s.left = c:countdown(s.left)
      c.gravity_scale, c.max_fall = 0, math.huge
      -- Hiding the input keeps a hover, a glide or a ground pound from cutting in.
      c.move_x, c.move_y, c.jump_held = s.x, 0, c.jump_pressed
      c:animate("dash")
    else
      s.dashing, s.rest = false, p.cooldown
    end
  end,

  -- A jump ends the dash and keeps its sideways speed.
  on_jump = function(c, s)
    if s.dashing then s.dashing, s.left, c.gravity_scale = false, 0, 1 end
  end,
}
