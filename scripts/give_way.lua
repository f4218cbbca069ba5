-- For a thing: it hangs until it is stood on, and drops after `delay`. It is back when it has died, or `returns` after landing.

-- px. Feet this near its top or its underside are on it.
local SEAM = 0.5

---@type pronk.Script
return {
  params = { delay = "0.5 s", returns = "2 s" },
  state = { phase = "hanging", time = 0 },

  on_touch = function(c, s, p, other)
    local is_on_it = other.grounded and (other.bottom > c.top - SEAM or other.top < c.y + SEAM)
    if s.phase == "hanging" and is_on_it then
      s.phase, s.time = "shaking", p.delay
      c:emit("shake")
    end
  end,

  on_tick = function(c, s, p)
    if s.phase == "shaking" and s.time == 0 then s.phase = "falling" end
    if s.phase == "falling" and c.grounded then s.phase, s.time = "landed", p.returns end

    if s.phase == "hanging" or s.phase == "shaking" then c.gravity_scale = 0 end
    if s.phase == "shaking" then c:animate("shake") end
    s.time = c:countdown(s.time)
    if s.phase == "landed" and s.time == 0 then c:die() end
  end,
}
