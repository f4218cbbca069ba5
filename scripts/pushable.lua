-- For a thing: a player who walks into it pushes it along the ground. Two who push against each other hold it still.

-- px. A wall that moves further ahead than this has been let go of.
local REACH = 0.9

---How fast a player on one side pushes it.
---@param c pronk.Character
---@param way integer The way that such a push goes: 1 or -1.
---@param speed number
---@return number
local function push(c, way, speed)
  local player = c:zone("player", -way * REACH, 0)
  if not player or not player.grounded or player.move_x * way <= 0 then return 0 end

  local edge = way > 0 and player.right or player.left
  local gap = (c.x - edge) * way - c.width / 2
  -- It keeps within reach of a player who is slow to get going.
  return math.min(speed, math.max(player.vx * way, 0) + (REACH - gap) / c.dt)
end

---@type pronk.Script
return {
  params = { speed = "40 px/s" },

  on_ground_tick = function(c, s, p)
    local right, left = push(c, 1, p.speed), push(c, -1, p.speed)
    if (right > 0) ~= (left > 0) then c.vx = right - left end
  end,
}
