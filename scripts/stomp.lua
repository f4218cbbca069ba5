-- Falling onto a zone called `enemy` bounces off it, and switches it off if it has a `switch`. Any other touch kills.
-- An enemy's prop `height` overrides the parameter, and its prop `returns` is the time after which it is back.

local FLUSH = 0.01 -- px

--- How far the feet are past the side of the enemy that they fall towards.
---@param c pronk.Character
---@param enemy pronk.Thing
---@return number
local function sunk_into(c, enemy)
  if c.up > 0 then return enemy.top - c.y end
  return c.y + c.height - enemy.bottom
end

--- Whether the feet came down on the enemy's upper half.
---@param c pronk.Character
---@param s pronk.State
---@param enemy pronk.Thing
---@return boolean
local function came_from_above(c, s, enemy)
  local sunk = sunk_into(c, enemy)
  -- Its neighbour was stomped in this same tick.
  if sunk < FLUSH then return true end
  -- A fast fall can go through it and land, all in one tick.
  if c.grounded then return s.was_in_air end
  local descent = (enemy.vy * c.up - c.vy) * c.dt
  return descent > 0 and sunk - descent <= (enemy.top - enemy.bottom) / 2
end

---@type pronk.Script
return {
  params = { height = "3 tiles" },
  state = { was_in_air = false, rising = false },

  on_tick = function(c, s)
    s.was_in_air = not c.grounded
    s.rising = s.rising and c.vy > 0 and not c.claimed_by
    if s.rising then c:animate("peak") end
  end,

  on_touch = function(c, s, p, enemy)
    if enemy.name ~= "enemy" then return end
    if not came_from_above(c, s, enemy) then return c:die() end

    -- Taking the claim for a moment ends a dash or a ground pound.
    c:claim()
    c:release()
    c:move(0, math.max(0, sunk_into(c, enemy)))
    c.vy = math.sqrt(2 * c.gravity * (enemy.height or p.height))
    s.rising = true
    if c:can_switch(enemy) then c:switch(enemy, false, 0, enemy.returns) end
    c:emit("stomp")
    c:emit("refill")
  end,
}
