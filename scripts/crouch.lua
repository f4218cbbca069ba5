-- Hold down on the ground to duck and crawl. The character stays low until there is room to stand, even in a jump.

---@type pronk.Hook
local function duck(c, s, p)
  -- A move that takes over, such as a dash, finds the character low and leaves it so.
  local wants = c.grounded and c.move_y < -0.5 and (s.low or not c.claimed_by)
  if not wants and not s.low then return end
  local headroom = c.height * (1 - p.height)
  s.low = wants or (c:probe(0, headroom) or headroom) < headroom - 0.01
  if s.low then
    c.height, c.run_speed = c.height * p.height, c.run_speed * math.max(p.speed, 1e-9)
    if not c.claimed_by then c:animate("crouch") end
  end
end

---@type pronk.Script
return {
  params = { height = "60%", speed = "40%" },
  state = { low = false },

  -- A checkpoint may be in a crawlway.
  on_spawn = function(c, s) s.low = c.top - c.y < c.height - 0.01 end,
  on_ground_tick = duck,
  on_air_tick = duck,
}
