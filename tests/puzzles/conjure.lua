-- Action puts the one block under the feet, once for each landing on real ground.
---@type pronk.Script
return {
  state = { used = false },
  on_ground_tick = function(c, s)
    if c.ground and c.ground.name ~= "block" then s.used = false end
  end,
  on_air_tick = function(c, s)
    if not c.action_pressed or s.used then return end
    c:switch("block", false)
    s.used = c:launch("block", c.x, c.y - 10, 0, 0) ~= false
  end,
}
