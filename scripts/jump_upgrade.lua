-- Touch the zone once, and every jump is higher until the character dies. The zone's prop `height` overrides the parameter.
---@type pronk.Script
return {
  params = { zone = "jump_upgrade", height = "175%" },
  state = { found = false, prop = 0 },

  on_enter = function(c, s, p, name)
    if name ~= p.zone then return end
    -- A fast character is already out of a small zone again.
    local zone = c:zone(name) or c:nearest(name)
    local prop = zone and zone.height or 0
    if s.found and prop == s.prop then return end
    s.found, s.prop = true, prop
    c:emit("jump_upgrade")
  end,

  -- Height goes with the square of the speed.
  on_jump = function(c, s, p)
    if s.found and c.vy > 0 then c.vy = c.vy * math.sqrt(s.prop > 0 and s.prop or p.height) end
  end,
}
