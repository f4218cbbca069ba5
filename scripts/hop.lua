-- No walking: steering on the ground makes little hops, like a frog.
---@type pronk.Script
return {
  params = { height = "10 px", speed = "100 px/s", rest = "0.1 s" },
  state = { rest = 0, vx = 0 },

  on_land = function(c, s, p) s.rest = p.rest end,

  on_ground_tick = function(c, s, p)
    s.vx = 0
    if c.claimed_by then return end
    c.vx = 0
    if s.rest > 0 then
      s.rest = c:countdown(s.rest)
    elseif c.move_x ~= 0 and not c.jump_pressed then
      c:jump(p.height)
    end
  end,

  -- Every jump from the ground, small or full, goes the way of the stick. One out of a dash keeps its speed.
  on_jump = function(c, s, p, by)
    s.vx = 0
    if by == "hop" or by == "ground" and math.abs(c.vx) <= p.speed then
      s.vx = c.move_x * p.speed
      c.vx = s.vx
    end
  end,

  -- Steering again at each tick carries it over a ledge that it hopped against.
  on_air_tick = function(c, s)
    if c.claimed_by then s.vx = 0 end
    if s.vx ~= 0 and c.vx * s.vx >= 0 and math.abs(c.vx) <= math.abs(s.vx) then c.vx = s.vx end
  end,
}
