-- Jump again in the air.
---@type pronk.Script
return {
  params = { count = 1, height = "2 tiles" },
  state = { used = 0 },

  on_land = function(c, s) s.used = 0 end,

  -- Only asked when a press is waiting and no ground jump is possible.
  on_air_jump = function(c, s, p)
    if s.used < p.count then
      s.used = s.used + 1
      c:jump(p.height)
    end
  end,
}
