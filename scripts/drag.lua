-- Resistance, as in water: the faster the character goes, the more it is slowed.
---@type pronk.Script
return {
  params = {
    half_life = "0.5 s",  -- the time in which drag alone halves the speed
    zone = "",            -- if set, it acts only inside this zone
  },

  on_tick = function(c, s, p)
    if c.claimed_by or p.zone ~= "" and not c:in_zone(p.zone) then return end
    local loss = 1 - math.exp(-math.log(2) * c.dt / p.half_life)
    c:push(-c.vx * loss, c.grounded and 0 or -c.vy * loss)
  end,
}
