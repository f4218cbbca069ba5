-- Slide down a wall by steering into it, and jump off it. List it before `double_jump`, to get the press first.
---@type pronk.Script
return {
  params = {
    height = "0 px",          -- 0 is the character's own jump
    speed = "150 px/s",       -- away from the wall
    lock = "0.15 s",          -- how long steering stays pointed away
    reach = "2 px",
    slide_speed = "60 px/s",  -- `none` switches the slide off
  },
  state = { lock = 0, away = 0 },

  on_land = function(c, s) s.lock = 0 end,

  on_air_tick = function(c, s, p)
    if c.claimed_by then
      s.lock = 0
    elseif s.lock > 0 then
      s.lock = c:countdown(s.lock)
      c.move_x = s.away
    elseif c.vy < 0 and p.slide_speed < c.max_fall and c.move_x * c.wall > 0 then
      c.max_fall = p.slide_speed
      c:animate("wall_slide")
    end
  end,

  on_air_jump = function(c, s, p)
    if c.claimed_by and not c:peek(c.claimed_by, "allows_air_jump") then return end
    local side = c.facing
    local near, _, normal_y, wall = c:probe(side * p.reach, 0)
    if not near or math.abs(normal_y) >= 0.5 then
      side = -side
      near, _, normal_y, wall = c:probe(side * p.reach, 0)
    end
    if not near or math.abs(normal_y) >= 0.5 then return end
    c:jump(p.height > 0 and p.height or nil)
    if wall.vy * c.up > 0 then c:push(0, wall.vy * c.up) end
    s.away, s.lock = -side, p.lock
    c.vx, c.facing = -side * p.speed, -side
  end,
}
