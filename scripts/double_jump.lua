-- Jump again in the air. It never lowers a bounce, which other scripts announce with the event `bounce`.
---@type pronk.Script
return {
  params = { count = 1, height = "2 tiles" },
  state = { used = 0, bouncing = false },

  on_land = function(c, s) s.used, s.bouncing = 0, false end,
  on_apex = function(c, s) s.bouncing = false end,

  on_event = function(c, s, p, name)
    if name == "refill" then s.used = 0 end
    if name == "bounce" then s.bouncing = c.vy > 0 end
  end,

  -- Only asked when a press is waiting and no ground jump is possible.
  on_air_jump = function(c, s, p)
    if s.used >= p.count then return end
    if c.claimed_by and not c:peek(c.claimed_by, "allows_air_jump") then return end
    local speed = math.sqrt(2 * c.gravity * p.height)
    if s.bouncing and c.vy > speed then return end

    s.used = s.used + 1
    c:jump(p.height)
    -- Writing `vy` ends the hold, so a mere tap can't cut the bounce short either.
    if s.bouncing then c.vy = speed end
    s.bouncing = false
  end,
}
