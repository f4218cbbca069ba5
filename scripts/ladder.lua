-- Up or down inside a ladder zone climbs it, and so does down from a one-way platform on its top. Jump gets off.

--- Shifts to the ladder's middle if the way is blocked here and clear there, as at a hole in a floor.
---@param c pronk.Character
---@param ladder pronk.Thing|false
---@param way integer 1 for up, and -1 for down
local function line_up(c, ladder, way)
  if not ladder or c.move_x ~= 0 or math.abs(ladder.x - c.x) > c.width then return end
  local across = ladder.x - c.x
  -- Looking from a pixel on sees past a one-way platform.
  if c:probe(0, way, 0, way) and not c:probe(0, way, across, way) then c:move(across, 0) end
end

---@type pronk.Hook
local function climb(c, s, p)
  if not s.climbing then
    if c.grounded and c.move_y < -0.5 and not c.claimed_by then line_up(c, c:zone(p.zone, 0, -c.height), -1) end
    return
  end
  local ladder = c:zone(p.zone) or c:zone(p.zone, 0, -c.height)
  local ladder_vy = ladder and ladder.vy * c.up or 0
  if c.jump_pressed then
    if c:jump() and ladder_vy > 0 then c:push(0, ladder_vy) end
    return
  end

  if math.abs(c.move_y) > 0.5 then line_up(c, ladder, c.move_y > 0 and 1 or -1) end
  local rise = c.move_y * p.speed
  if rise > 0 and not c:zone(p.zone, 0, c.height / 2) then
    -- At the top, it steps onto a floor that the feet have just passed, or else holds on.
    if c:probe(0, -2 * p.speed * c.dt) then
      rise = -2 * p.speed
    elseif not c:in_zone(p.zone) then
      rise = 0
    end
  end
  -- `vy` goes first, as on the ground `vx` would be relative to it.
  c.vy = ladder_vy + rise
  c.vx = (ladder and ladder.vx or 0) + c.move_x * p.speed
  c.gravity_scale = 0
  c.max_fall = math.huge
  c:animate("climb")
end

---@type pronk.Hook
local function let_go(c, s)
  s.climbing = false
  c:release()
end

---@type pronk.Script
return {
  params = { zone = "ladder", speed = "70 px/s" },
  state = { climbing = false },

  on_tick = function(c, s, p)
    if not s.climbing then
      if math.abs(c.move_y) <= 0.5 then return end
      if c.claimed_by and not c:peek(c.claimed_by, "allows_climbing") then return end
    end
    local holds
    if c.grounded and c.move_y < -0.5 then
      holds = c:zone(p.zone, 0, -c.height) and c:drop()
    elseif c.grounded then
      holds = c.move_y > 0.5 and c:in_zone(p.zone) and c:zone(p.zone, 0, c.height / 2)
    elseif s.climbing then
      -- The feet may be just over the top, to step onto a ledge beside it.
      holds = c:in_zone(p.zone) or c:zone(p.zone, 0, -2 * p.speed * c.dt)
    else
      -- A jump runs its course before the ladder is caught.
      holds = c:in_zone(p.zone) and (c.vy <= p.speed or c.claimed_by)
    end
    s.climbing = holds and true or false
    if holds then c:claim() else c:release() end
  end,

  on_ground_tick = climb,
  on_air_tick = climb,
  on_jump = let_go,
  on_interrupt = let_go,
}
