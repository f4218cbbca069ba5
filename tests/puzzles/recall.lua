-- Action drops a mark, and special goes back to it.
---@type pronk.Script
return {
  state = { x = 0, y = 0, set = false },
  on_tick = function(c, s)
    if c.action_pressed and c.grounded then s.x, s.y, s.set = c.x, c.y, true end
    if c.special_pressed and s.set then c:place(s.x, s.y) end
  end,
}
