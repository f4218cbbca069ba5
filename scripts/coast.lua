-- Speed is kept, as in Sonic: there is no friction in the air or while steering onwards, and steering back brakes hard.
---@type pronk.Script
return {
  params = { braking = "0.5 px/frame^2" },

  on_tick = function(c, s, p)
    if c.claimed_by then return end
    local onwards = c.move_x * c.vx
    if onwards > 0 or not c.grounded then
      c.deceleration = 0
    elseif onwards < 0 then
      c.acceleration = p.braking
    end
  end,
}
