-- Touch the zone once, and every jump is higher until the character dies.
---@type pronk.Script
return {
  params = { zone = "jump_upgrade", height = "175%" },
  state = { found = false },

  on_enter = function(c, s, p, zone)
    if zone == p.zone and not s.found then
      s.found = true
      c:emit("jump_upgrade")
    end
  end,

  -- Height goes with the square of the speed.
  on_jump = function(c, s, p)
    if s.found and c.vy > 0 then c.vy = c.vy * math.sqrt(p.height) end
  end,
}
