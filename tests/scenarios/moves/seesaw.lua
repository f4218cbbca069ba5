-- For a thing: one end of a seesaw, whose prop `other` names the other end. The heavier end sinks, and the other rises.
-- A player weighs 1, and a crate its prop `weight`.

local SEAM = 0.5 -- px

local function weight_on(c, name)
  local thing = c:nearest(name, c.width + c.height)
  local is_on = thing and thing.grounded and math.abs(thing.bottom - c.top) < SEAM
  return is_on and thing.right > c.thing.left and thing.left < c.thing.right and (thing.weight or 1) or 0
end

return {
  params = { travel = "24 px", own_weight = 9 },
  state = { load = 0, other_load = 0, sunk = 0, speed = 0 },

  on_event = function(c, s, p, name, load)
    if name == "load" then s.other_load = load end
  end,

  on_tick = function(c, s, p)
    -- Atwood's machine. Both ends go by the loads of the tick before, and so stay in step.
    local acceleration = c.gravity * (s.load - s.other_load) / (s.load + s.other_load + p.own_weight)
    local sunk = s.sunk + (s.speed + acceleration * c.dt / 2) * c.dt
    s.speed = s.speed + acceleration * c.dt
    if math.abs(sunk) >= p.travel then sunk, s.speed = sunk > 0 and p.travel or -p.travel, 0 end
    c.gravity_scale, c.vy = 0, (s.sunk - sunk) / c.dt
    s.sunk = sunk

    s.load = weight_on(c, "player") + weight_on(c, "crate")
    c:send(c:nearest(c.thing.other), "load", s.load)
  end,
}
