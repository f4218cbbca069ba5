-- `action` dashes in one of eight directions, or else the way the character faces. It takes over from any other move.

---@type pronk.Hook
local function drive(c, s, p)
  if not s.dashing then return end
  -- A jump at the very start would waste the dash, unless it is from the ground and keeps a sideways speed.
  if s.left == p.time and (s.x == 0 or not c.about_to_jump) then c.jump_pressed = false end
  s.left = c:countdown(s.left)
  c.move_x = s.x
  c.vx = s.x * p.speed
  -- On the ground only an upward dash writes `vy`, so that a level one follows slopes.
  if s.y > 0 or not c.grounded then c.vy = s.y * p.speed end
  c.gravity_scale, c.max_fall = 0, math.huge
  c:animate("dash")
end

---@type pronk.Script
return {
  params = { speed = "320 px/s", time = "0.15 s", end_speed = "140 px/s", count = 1, cooldown = "0.2 s" },
  state = { dashing = false, left = 0, rest = 0, used = 0, x = 0, y = 0, allows_air_jump = true },

  on_tick = function(c, s, p)
    if s.dashing then
      if s.left > 0 then return end
      c.vx = s.x * p.end_speed
      if s.y > 0 or not c.grounded then c.vy = s.y * p.end_speed end
      s.dashing, s.rest, s.x, s.y = false, p.cooldown, 0, 0
      c:release()
      return
    end

    s.rest = c:countdown(s.rest)
    if c.grounded then s.used = 0 end
    if s.rest > 0 or s.used >= p.count or not c.action_pressed then return end

    local x = c.move_x > 0.35 and 1 or c.move_x < -0.35 and -1 or 0
    local y = c.move_y > 0.35 and 1 or c.move_y < -0.35 and -1 or 0
    if x == 0 and (y == 0 or y < 0 and c.grounded) then x, y = c.facing, 0 end
    local length = math.sqrt(x * x + y * y)
    s.dashing, s.left, s.x, s.y = true, p.time, x / length, y / length
    s.used = s.used + 1
    c:claim()
    c:emit("dash")
  end,

  on_ground_tick = drive,
  on_air_tick = drive,

  -- A jump ends the dash and keeps its sideways speed.
  on_jump = function(c, s)
    if not s.dashing then return end
    s.dashing, s.left, s.x, s.y = false, 0, 0, 0
    c.gravity_scale = 1
    c:release()
  end,

  on_interrupt = function(c, s) s.dashing, s.left, s.x, s.y = false, 0, 0, 0 end,

  -- A bounce may leave the ground again before the next tick.
  on_land = function(c, s)
    if not s.dashing then s.used = 0 end
  end,

  on_event = function(c, s, p, name)
    if name == "refill" then s.used = 0 end
  end,
}
