-- A potion makes the body small and the jump low, and a cake undoes it.
---@type pronk.Script
return {
  state = { small = false },
  on_touch = function(c, s, p, thing)
    if thing.name == "potion" then s.small = true end
    if thing.name == "cake" then s.small = false end
  end,
  on_tick = function(c, s)
    if s.small then c.height = 6 end
  end,
  on_jump = function(c, s)
    if s.small then c.vy = 120 end
  end,
}
