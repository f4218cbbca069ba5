-- Fall past a ledge while steering into it to hang there. Jump climbs, and down or away lets go.
---@type pronk.Script
return {
  params = { reach = "2 px" },  -- how far below the head a ledge is still caught
  state = { side = 0 },

  on_tick = function(c, s, p)
    if s.side == 0 and not c.grounded and c.vy <= 0 and c.move_y > -0.5 and c.move_x * c.wall > 0 then
      -- A copy of the box, above the head and a little into the wall, looks down for the top of the ledge.
      local drop, _, normal_y = c:probe(0, c.vy * c.dt - p.reach, c.wall, c.height)
      if drop and drop > 0.01 and normal_y > 0.7 and c:move(0, -drop) then
        s.side = c.wall
        c:emit("ledge_grab")
      end
    end
    if s.side == 0 then return end

    if c.jump_pressed then
      c:jump()
    elseif c.grounded or c.wall ~= s.side or c.move_y < -0.5 or c.move_x * s.side < 0 then
      s.side = 0
    else
      c.vx, c.vy, c.gravity_scale, c.jump_held = 0, 0, 0, false
      c:animate("wall_slide")
    end
  end,

  on_jump = function(c, s) s.side = 0 end,
}
