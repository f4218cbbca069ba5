-- Running one way for 2 s breaks the wall that it meets.
---@type pronk.Script
return {
  state = { ran = 0 },
  on_tick = function(c, s)
    if s.ran >= 2 and c:nearest("door", 60) then c:switch("door", false) end
    s.ran = c.grounded and c.vx > 100 and s.ran + c.dt or 0
  end,
}
