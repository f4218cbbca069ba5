-- In a zone called `water`, the character floats up to the surface and swims with the stick. Jump leaps out from there.
-- The water's props override the parameters.

local DRAFT = 0.6 -- the share of a floating body that is under water
local BOB = 4     -- px/s towards the surface, for each px away from it

--- The water, and how far the feet are under its surface. Upside down, that is its lower edge.
---@param c pronk.Character
---@return pronk.Thing|false water
---@return number depth
local function sound(c)
  -- A pool may be several zones, one on another, so the one overhead comes first.
  local water = c:zone("water")
  water = water and c:zone("water", 0, c.height) or water
  if not water then return false, 0 end
  return water, c.up > 0 and water.top - c.y or c.top - water.bottom
end

---@type pronk.Hook
local function leave(c, s)
  s.swimming = false
  c:release()
end

---@type pronk.Script
return {
  params = {
    speed = "80 px/s",
    float_speed = "40 px/s",
    lag = "0.15 s",     -- how long the water takes to change the velocity
    height = "3 tiles", -- of the leap
  },
  state = { swimming = false, allows_climbing = true },

  on_tick = function(c, s, p)
    local water, depth = sound(c)
    local too_deep = depth - DRAFT * c.height
    if not water or (c.grounded and too_deep < 0) then return leave(c, s, p) end

    if not s.swimming then
      local is_leaping = c.vy > math.max(water.vy * c.up, 0) and depth <= c.height
      if too_deep < 0 or is_leaping or c.claimed_by then return end
      s.swimming = true
      c:claim()
      c:emit("refill")
    end

    local speed = water.speed or p.speed
    local rise = c.move_y == 0 and (water.float_speed or p.float_speed) or c.move_y * speed
    rise = math.min(rise, too_deep * BOB)
    local share = 1 - math.exp(-c.dt / (water.lag or p.lag))
    c.vx = c.vx + (water.vx + c.move_x * speed - c.vx) * share
    c.vy = c.vy + (water.vy * c.up + rise - c.vy) * share
    c.gravity_scale = 0
    c:animate("swim")
  end,

  on_air_jump = function(c, s, p)
    if not s.swimming then return end
    local water, depth = sound(c)
    if water and depth <= c.height then c:jump(water.height or p.height) end
  end,

  on_jump = function(c, s, p)
    if s.swimming then c.gravity_scale = 1 end
    leave(c, s, p)
  end,
  on_interrupt = leave,
}
