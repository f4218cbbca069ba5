-- Falling onto a zone called `enemy` bounces off it, and switches it off if it has a `switch`. Any other touch kills.
-- An enemy's prop `height` overrides the parameter, and its prop `returns` is the time after which it is back.

local FLUSH = 0.01 -- px

--- How far the feet are past the side of the enemy that they fall towards.
---@param c pronk.Character
---@param enemy pronk.Thing
---@return number
local function sunk_into(c, enemy)
  if c.up > 0 then return enemy.top - c.y end
  return c.top - enemy.bottom
end

--- Whether the feet came down on the enemy's upper half.
---@param c pronk.Character
---@param enemy pronk.Thing
---@param vx number At the touch, as is `vy`.
---@param vy number
---@return boolean
local function came_from_above(c, enemy, vx, vy)
  local sunk = sunk_into(c, enemy)
  -- Its neighbour was stomped in this same tick.
  if sunk < FLUSH then return true end
  local was_walking = c.grounded and vx * c.normal_x + vy * c.normal_y > -FLUSH
  if was_walking then return false end
  local descent = (enemy.vy * c.up - vy) * c.dt
  return descent > 0 and sunk - descent <= (enemy.top - enemy.bottom) / 2
end

---@type pronk.Script
return {
  params = { height = "3 tiles" },
  state = { rising = false },

  on_tick = function(c, s)
    s.rising = s.rising and c.vy > 0 and not c.grounded and not c.claimed_by
    if not s.rising then return end
    -- A jump in coyote time, and its release, would cut the bounce short.
    if c.about_to_jump then c.jump_pressed = false end
    c:animate("peak")
  end,

  on_touch = function(c, s, p, enemy, vx, vy)
    if enemy.name ~= "enemy" then return end
    if not came_from_above(c, enemy, vx, vy) then return c:die() end

    -- Taking the claim for a moment ends a dash or a ground pound.
    c:claim()
    c:release()
    c:move(0, math.max(0, sunk_into(c, enemy)))
    c.vy = math.sqrt(2 * c.gravity * (enemy.height or p.height))
    s.rising = true
    if c:can_switch(enemy) then c:switch(enemy, false, 0, enemy.returns) end
    c:emit("stomp")
    c:emit("bounce")
    c:emit("refill")
  end,
}
