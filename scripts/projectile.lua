-- For a thing: it keeps the velocity that it was launched with, and goes off at a solid or after `time`.

---@param c pronk.Character
local function go_off(c)
  c:emit("spent")
  if c.thing and c:can_switch(c.thing) then c:switch(c.thing, false) else c:die() end
end

---@type pronk.Script
return {
  params = { time = "3 s", gravity_scale = 0 },
  state = { time = 0 },

  on_spawn = function(c, s, p) s.time = p.time end,

  on_tick = function(c, s, p)
    c.gravity_scale = p.gravity_scale
    -- Writing the speed keeps a floor from braking it.
    c.vx = c.vx
    s.time = c:countdown(s.time)
    if s.time == 0 then go_off(c) end
  end,

  on_wall = go_off,
  on_ceiling = go_off,

  on_land = function(c, s, p, speed)
    -- One that is launched along a floor starts on it.
    if speed > 0 then go_off(c) end
  end,
}
