-- Up or down inside a ladder zone climbs it, and so does down from a one-way platform on its top. Jump gets off.

---@type pronk.Hook
local function climb(c, s, p)
  if not s.climbing then return end
  if c.jump_pressed then
    c:jump()
    return
  end
  local rise = c.move_y * p.speed
  if rise > 0 and not c:zone(p.zone, 0, c.height / 2) then
    -- At the top, it steps onto a floor that the feet have just passed, or else holds on.
    if c:probe(0, -2 * p.speed * c.dt) then
      rise = -2 * p.speed
    elseif not c:in_zone(p.zone) then
      rise = 0
    end
  end
  c.vx, c.vy, c.gravity_scale = c.move_x * p.speed, rise, 0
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
    if not s.climbing and (math.abs(c.move_y) <= 0.5 or c.claimed_by) then return end
    local holds
    if c.grounded and c.move_y < -0.5 then
      holds = c:zone(p.zone, 0, -c.height) and c:drop()
    elseif c.grounded then
      holds = c.move_y > 0.5 and c:in_zone(p.zone) and c:zone(p.zone, 0, c.height / 2)
    elseif s.climbing then
      -- The feet may be just over the top, to step onto a ledge beside it.
      holds = c:in_zone(p.zone) or c:zone(p.zone, 0, -2 * p.speed * c.dt)
    else
      holds = c:in_zone(p.zone) and c.vy <= p.speed
    end
    s.climbing = holds and true or false
    if holds then c:claim() else c:release() end
  end,

  on_ground_tick = climb,
  on_air_tick = climb,
  on_jump = let_go,
  on_interrupt = let_go,
}
