-- For a thing: it comes down when called, and goes up when stood on.
---@type pronk.Script
return {
  state = { mode = "top" },
  on_tick = function(c, s)
    c.gravity_scale = 0
    if s.mode == "top" and not c:nearest("call") then s.mode = "down" end
    if s.mode == "down" and c.y <= 17 and c:zone("player", 0, 2) then s.mode = "up" end
    if s.mode == "down" then c.vy = c.y > 17 and -40 or 0 end
    if s.mode == "up" then c.vy = c.y < 136 and 40 or 0 end
  end,
}
