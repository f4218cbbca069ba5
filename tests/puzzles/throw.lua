-- Attack throws a pearl, and the player follows it.
---@type pronk.Script
return {
  on_tick = function(c)
    if c.attack_pressed then c:launch("pearl", c.x, c.y + 8, c.facing * 220, 240) end
  end,
  on_event = function(c, s, p, name, x)
    if name == "pearl" then c:place(x, 32) end
  end,
}
