-- Each shot near the door hurts it, and each shot anywhere costs a bullet.
return {
  params = { ammo = 3, health = 1 },
  state = { fired = 0, hits = 0 },
  on_tick = function(c, s, p)
    if not c.attack_pressed or s.fired >= p.ammo then return end
    s.fired = s.fired + 1
    if c:nearest("door", 40) then s.hits = s.hits + 1 end
    if s.hits >= p.health then c:switch("door", false) end
  end,
  on_touch = function(c, s, p, thing)
    if thing.name == "armoury" then s.fired = 0 end
  end,
}
