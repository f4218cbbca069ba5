-- Slide down a wall by steering into it, and jump off it. List it before `double_jump`, to get the press first.

--- The side of a wall within `reach`, or 0.
---@param c pronk.Character
---@param reach number
---@return integer
local function wall_near(c, reach)
  for way = -1, 1, 2 do
    local distance, _, normal_y = c:probe(c.facing * -way * reach, 0)
    if distance and math.abs(normal_y) < 0.5 then return c.facing * -way end
  end
  return 0
end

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
    if s.lock > 0 then
      s.lock = c:countdown(s.lock)
      c.move_x = s.away
    elseif c.vy < 0 and c.move_x * c.wall > 0 and p.slide_speed < c.max_fall then
      c.max_fall = p.slide_speed
      c:animate("wall_slide")
    end
  end,

  on_air_jump = function(c, s, p)
    local side = wall_near(c, p.reach)
    if side == 0 then return end
    c:jump(p.height > 0 and p.height or nil)
    s.away, s.lock = -side, p.lock
    c.vx, c.facing = -side * p.speed, -side
  end,
}
