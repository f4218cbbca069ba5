-- For a thing: once stood on, it sails to the far bank and stays there.
---@type pronk.Script
return {
  state = { sailing = false },
  on_tick = function(c, s)
    c.gravity_scale = 0
    if c:zone("player", 0, 2) then s.sailing = true end
    c.vx = s.sailing and c.x < 300 and 50 or 0
  end,
}
