-- The idol opens the door, and halves the jump.
---@type pronk.Script
return {
  state = { heavy = false },
  on_touch = function(c, s, p, thing)
    if thing.name == "idol" then
      s.heavy = true
      c:switch(thing, false)
      c:switch("door", false)
    end
  end,
  on_jump = function(c, s)
    if s.heavy then c.vy = c.vy * 0.71 end
  end,
}
