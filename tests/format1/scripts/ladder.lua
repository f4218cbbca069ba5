-- Up or down inside a ladder zone climbs it. Jump gets off.
---@type pronk.Script
return {
  params = { zone = "ladder", speed = "70 px/s" },
  state = { climbing = false },

  on_tick = function(c, s, p)
    local inside, vertical = c:in_zone(p.zone), c.move_y
    -- This climbs down through a one-way platform, if the zone reaches a little above it.
    if inside and vertical < -0.5 and c.grounded then c:drop() end
    if not inside or (c.grounded and vertical <= 0.5) then
      s.climbing = false
    elseif math.abs(vertical) > 0.5 and (c.grounded or c.vy <= p.speed) then
      s.climbing = true
    end
    if not s.climbing then return end

    if c.jump_pressed then
      c:jump()
    else
      c.vx, c.vy, c.gravity_scale = c.move_x * p.speed, vertical * p.speed, 0
      -- Other scripts must not take the same input for a hover or a ground pound.
      c.move_y, c.jump_held = 0, false
      c:animate("climb")
    end
  end,

  on_jump = function(c, s) s.climbing = false end,
}
