-- Jump held on landing bounces 15% faster than the fall.
---@type pronk.Script
return {
  on_land = function(c, s, p, speed)
    if c.ground and c.ground.name == "bed" and c.jump_held then c.vy = math.min(speed * 1.15, 560) end
  end,
}
