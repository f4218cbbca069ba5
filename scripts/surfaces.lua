-- Ice and wind. The ground's prop `grip` scales acceleration and deceleration, and in a zone called `wind`, its props
-- `force_x` and `force_y` push. The parameters stand in for props that are absent.
---@type pronk.Script
return {
  params = { grip = "100%", force_x = "0 px/s^2", force_y = "0 px/s^2" },

  on_tick = function(c, s, p)
    local ground = c.ground
    if ground then
      -- Any share of `instant` is instant, except none of it.
      local grip = ground.grip or p.grip
      c.acceleration = grip > 0 and c.acceleration * grip or 0
      c.deceleration = grip > 0 and c.deceleration * grip or 0
    end

    local wind = c:zone("wind")
    if not wind or c.claimed_by then return end
    local across = wind.force_x or p.force_x
    -- Wind blows in the level's frame, and `push` is in the character's.
    local lift = (wind.force_y or p.force_y) * c.up
    if ground and lift <= c.gravity then lift = 0 end
    c:push(across * c.dt, lift * c.dt)

    -- The brakes would cancel any wind that is weaker than they are.
    if across * c.vx > 0 then c.deceleration = 0 end
  end,
}
