-- Down on the ground rolls up into a ball, and up unrolls it where there is room.
return {
  params = { size = "6 px" },
  state = { rolled = false },

  on_tick = function(c, s, p)
    if c.grounded and c.move_y < -0.5 then s.rolled = true end
    if c.move_y > 0.5 then s.rolled = false end
    if s.rolled then c.width, c.height = p.size, p.size end
  end,
}
