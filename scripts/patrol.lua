-- For a thing: it walks at its run speed, and turns at walls and, unless `ledges` is false, at ledges.

-- px. Ground this little lower is no ledge.
local SEAM = 1
-- The fall over the run of the steepest slope that it follows.
local GRADE = 1.25
-- px. With less room than this behind it, it stays instead of turning to and fro.
local PACE = 4

---Whether there is ground to walk on, this far beyond one side of the box.
---@param c pronk.Character
---@param way integer
---@param ahead number
---@return boolean
local function has_ground(c, way, ahead)
  local feet = c.height / 2 + SEAM
  local distance, normal_x = c:ray(0, -(feet + (c.width + ahead) * GRADE), way * (c.width / 2 + ahead), 0)
  if not distance then return false end
  -- On a slope the box rests on one corner, and the other is in the air.
  return distance <= feet or normal_x ~= 0 or c.normal_x ~= 0
end

---Whether it could walk a pace this way.
---@param c pronk.Character
---@param way integer
---@param minds_ledges boolean
---@return boolean
local function has_room(c, way, minds_ledges)
  local distance, normal_x, normal_y = c:probe(way * PACE, 0)
  if distance and math.abs(normal_x) > normal_y * GRADE then return false end
  return not minds_ledges or has_ground(c, way, PACE)
end

---@type pronk.Script
return {
  params = { heading = -1, ledges = true },
  -- `sure` is for how many more ticks it needn't look for a ledge.
  state = { heading = 0, bumped = false, sure = 0 },

  on_spawn = function(c, s, p)
    -- One that is launched sets off the way that it flies.
    local way = c.vx ~= 0 and c.vx or p.heading
    s.heading = way < 0 and -1 or 1
    c.facing = s.heading
  end,

  on_ground_tick = function(c, s, p)
    local way = s.heading
    local is_at_ledge = false
    if s.sure > 0 then
      s.sure = s.sure - 1
    elseif p.ledges and c.run_speed > 0 then
      is_at_ledge = not has_ground(c, way, 0)
      -- It trusts half of what it sees, as a belt may hurry it along.
      if not is_at_ledge and has_ground(c, way, 2 * PACE) then s.sure = math.floor(PACE / (c.run_speed * c.dt)) end
    end

    if is_at_ledge or s.bumped then
      s.sure = 0
      if has_room(c, -way, p.ledges) then
        way = -way
        s.heading, s.bumped = way, false
      else
        s.bumped = s.bumped and c:probe(way * PACE, 0) ~= false
        way = 0
      end
    end
    c.move_x = way
  end,

  on_land = function(c, s) s.sure = 0 end,

  on_wall = function(c, s)
    -- A wall that pushes it from behind is no reason to turn.
    if c.wall ~= -s.heading then s.bumped = true end
  end,
}
