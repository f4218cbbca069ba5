-- A jump from the ground adds speed in the direction of the stick, as in Celeste.
---@type pronk.Script
return {
  params = { speed = "40 px/s" },

  on_jump = function(c, s, p, by)
    if by == "ground" then c:push(c.move_x * p.speed, 0) end
  end,
}
