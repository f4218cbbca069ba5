-- The screen wraps round, across and down.
---@type pronk.Script
return {
  on_tick = function(c)
    if c.x < 0 then c:place(c.x + 320, c.y) end
    if c.x > 320 then c:place(c.x - 320, c.y) end
    if c.y < -16 then c:place(c.x, 200) end
  end,
}
