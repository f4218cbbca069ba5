-- In a zone called `water`, the character floats up to the surface and swims with the stick. Jump leaps out from there.
-- The water's props override the parameters.

local DRAFT = 0.6     -- the share of a floating body that is under water
local BOB = 4         -- px/s towards the surface, for each px away from it
local MOST_STEPS = 64 -- of the search for the surface
local HALVINGS = 14   -- of its last step, which find it to a thousandth of a px

--- The water that the box is in. Of several zones, one on another, the one overhead comes first.
---@param c pronk.Character
---@return pronk.Thing|false
local function water_around(c)
  local water = c:zone("water")
  return water and c:zone("water", 0, c.height) or water
end

--- How far the box must rise to be out of the water, or `math.huge` if that is well over `limit`.
--- A zone's `top` won't do, as a pool may be several zones, or one zone with a waterfall.
---@param c pronk.Character
---@param limit number
---@return number
local function depth_up_to(c, limit)
  local step = math.max(c.height / 2, limit / MOST_STEPS)
  local wet = 0
  while c:zone("water", 0, wet + step) do
    wet = wet + step
    if wet > limit then return math.huge end
  end
  for _ = 1, HALVINGS do
    step = step / 2
    if c:zone("water", 0, wet + step) then wet = wet + step end
  end
  return wet + step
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
    local water = water_around(c)
    if not water then return leave(c, s, p) end
    local speed = water.speed or p.speed
    local rise = c.move_y == 0 and (water.float_speed or p.float_speed) or c.move_y * speed
    -- Any deeper, and the surface doesn't slow the rise.
    local depth = depth_up_to(c, c.height + math.max(rise, 0) / BOB)
    local too_deep = depth - DRAFT * c.height
    if c.grounded and too_deep < 0 then return leave(c, s, p) end

    if not s.swimming then
      local is_leaping = c.vy > math.max(water.vy * c.up, 0) and depth <= c.height
      if too_deep < 0 or is_leaping or c.claimed_by then return end
      s.swimming = true
      c:claim()
      c:emit("refill")
    end

    rise = math.min(rise, too_deep * BOB)
    local share = 1 - math.exp(-c.dt / (water.lag or p.lag))
    c.vx = c.vx + (water.vx + c.move_x * speed - c.vx) * share
    c.vy = c.vy + (water.vy * c.up + rise - c.vy) * share
    c.gravity_scale = 0
    c:animate("swim")
  end,

  on_air_jump = function(c, s, p)
    if not s.swimming then return end
    local water = water_around(c)
    if water and depth_up_to(c, c.height) <= c.height then c:jump(water.height or p.height) end
  end,

  on_jump = function(c, s, p)
    if s.swimming then c.gravity_scale = 1 end
    leave(c, s, p)
  end,
  on_interrupt = leave,
}
