-- Each press of action at the crank winds it, and it runs back.
---@type pronk.Script
return {
  state = { wound = 0 },
  on_tick = function(c, s)
    s.wound = math.max(0, s.wound - 2 * c.dt)
    if c.action_pressed and c:in_zone("crank") then s.wound = s.wound + 1 end
    if s.wound >= 10 then c:switch("door", false) end
  end,
}
