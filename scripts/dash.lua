-- `action` dashes in one of eight directions, or else the way the character faces.

---@param axis number
---@return integer
local function sign(axis) return axis > 0.35 and 1 or axis < -0.35 and -1 or 0 end

--- On the ground only an upward dash writes `vy`, so that a level one follows slopes.
---@param c pronk.Character
---@param s pronk.State
---@param speed number
local function fly(c, s, speed)
  c.vx = s.x * speed
  if s.y > 0 or not c.grounded then c.vy = s.y * speed end
end

---@type pronk.Script
return {
  params = { speed = "320 px/s", time = "0.15 s", end_speed = "140 px/s", count = 1, cooldown = "0.2 s" },
  state = { dashing = false, left = 0, rest = 0, used = 0, x = 0, y = 0 },

  on_tick = function(c, s, p)
    if s.dashing and s.left == 0 then
      s.dashing, s.rest = false, p.cooldown
      fly(c, s, p.end_speed)
    elseif not s.dashing then
      s.rest = c:countdown(s.rest)
      if c.grounded then s.used = 0 end
      if s.rest == 0 and s.used < p.count and c.action_pressed then
        local x, y = sign(c.move_x), sign(c.move_y)
        if x == 0 and (y == 0 or y < 0 and c.grounded) then x, y = c.facing, 0 end
        local length = math.sqrt(x * x + y * y)
        s.dashing, s.left, s.used, s.x, s.y = true, p.time, s.used + 1, x / length, y / length
        c:emit("dash")
      end
    end

    if s.dashing then
      s.left = c:countdown(s.left)
      fly(c, s, p.speed)
      c.gravity_scale, c.max_fall = 0, math.huge
      -- Hiding the input keeps a hover, a glide or a ground pound from cutting in.
      c.move_x, c.move_y, c.jump_held = s.x, 0, c.jump_pressed
      c:animate("dash")
    end
  end,

  -- A jump ends the dash and keeps its sideways speed.
  on_jump = function(c, s)
    if s.dashing then s.dashing, s.left, c.gravity_scale = false, 0, 1 end
  end,
}
