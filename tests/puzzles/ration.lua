-- There are only so many jumps, and dying gives none back.
---@type pronk.Script
return {
  params = { jumps = 3 },
  keep = { used = 0 },
  on_tick = function(c, s, p)
    if s.used >= p.jumps then c.jump_pressed = false end
  end,
  on_jump = function(c, s) s.used = s.used + 1 end,
}
