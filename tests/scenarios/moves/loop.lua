-- A loop is two halves that cross on the floor. Down there the character goes through one and rides the other, and in the
-- zone `top` both are solid. The zones `before` and `after` set it right for whoever comes from that side.
return {
  state = { through = "left_half" },

  on_tick = function(c, s)
    if not c:in_zone("top") then c:pass(s.through) end
  end,

  on_enter = function(c, s, p, zone)
    if zone == "before" then s.through = "left_half" end
    if zone == "after" then s.through = "right_half" end
  end,

  on_exit = function(c, s, p, zone)
    if zone == "top" then s.through = c.x < c:nearest("top").x and "right_half" or "left_half" end
  end,
}
