-- For a thing: it goes down while the call button is off, and up otherwise.
---@type pronk.Script
return {
  on_tick = function(c)
    c.gravity_scale = 0
    if c:nearest("call") then c.vy = c.y < 136 and 40 or 0 else c.vy = c.y > 17 and -40 or 0 end
  end,
}
