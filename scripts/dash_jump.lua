-- A jump out of a `dash` is a special one, as in Celeste. List it after other scripts that change a jump's speed.

--- The dash forgets its direction at the jump, so it is noted beforehand.
---@type pronk.Hook
local function watch(c, s)
  s.x = c:peek("dash", "x") or 0
  s.y = c:peek("dash", "y") or 0
end

---@type pronk.Script
return {
  params = {
    speed = "260 px/s",       -- out of a level dash: a "super"
    low_speed = "325 px/s",   -- out of one that slants down: a "hyper"
    low_rise = "50%",         -- of the jump's upward speed
    wall_speed = "170 px/s",  -- a `wall_jump` out of an upward dash: a "wall bounce"
    wall_rise = "160 px/s",
  },
  state = { x = 0, y = 0 },

  on_ground_tick = watch,
  on_air_tick = watch,

  on_jump = function(c, s, p, by)
    local way = s.x > 0 and 1 or -1
    if by == "ground" and s.x ~= 0 and s.y == 0 then
      c.vx = way * p.speed
    elseif by == "ground" and s.x ~= 0 and s.y < 0 then
      c.vx, c.vy = way * p.low_speed, c.vy * p.low_rise
    elseif by == "wall_jump" and s.x == 0 and s.y > 0 then
      c.vx, c.vy = c.facing * p.wall_speed, p.wall_rise
    end
  end,
}
