-- Jump again in the air.
---@type pronk.Script
return {
  params = { count = 1, height = "2 tiles" },
  state = { used = 0 },

  on_land = function(c, s) s.used = 0 end,

  on_event = function(c, s, p, name)
    if name == "refill" then s.used = 0 end
  end,

  -- Only asked when a press is waiting and no ground jump is possible.
  on_air_jump = function(c, s, p)
    if c.claimed_by and not c:peek(c.claimed_by, "allows_air_jump") then return end
    -- It would only slow a bounce that has further to go.
    if c:peek("spring", "rising") and c.vy * c.vy > 2 * c.gravity * p.height then return end
    if s.used < p.count then
      s.used = s.used + 1
      c:jump(p.height)
    end
  end,
}
