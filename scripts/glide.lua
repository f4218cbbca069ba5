-- Hold jump while falling to come down slowly.
---@type pronk.Script
return {
  params = { fall_speed = "40 px/s" },

  on_air_tick = function(c, s, p)
    if c.jump_held and c.vy < 0 and not c.claimed_by then
      c.max_fall = math.min(c.max_fall, p.fall_speed)
      c:animate("glide")
    end
  end,
}
