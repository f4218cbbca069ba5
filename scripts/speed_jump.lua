-- `action` runs, and the speed at take-off picks the jump from a table, as in Super Mario Bros.
-- The character's own jump is the first row, so the gravities here act as ratios to that row's.

---@param c pronk.Character
---@param s pronk.State
---@param p pronk.Params
local function weigh(c, s, p)
  local gravity = s.held and p.held_gravity or p.released_gravity
  c.gravity_scale = c.gravity_scale * gravity[s.row] / gravity[1]
end

---@type pronk.Script
return {
  params = {
    run_speed = "2.5 px/frame",
    -- The second row is for speeds from the first of these up to the second.
    speeds = { "1 px/frame", "1.5 px/frame" },
    impulse = { "4 px/frame", "4 px/frame", "5 px/frame" },
    held_gravity = { "0.125 px/frame^2", "0.1171875 px/frame^2", "0.15625 px/frame^2" },
    released_gravity = { "0.4375 px/frame^2", "0.375 px/frame^2", "0.5625 px/frame^2" },
  },
  state = { row = 1, held = false },

  on_tick = function(c, s, p)
    if c.action_held then c.run_speed = p.run_speed end
  end,

  on_jump = function(c, s, p, by)
    if by ~= "ground" then return end
    local speed = math.abs(c.vx)
    s.row, s.held = speed < p.speeds[1] and 1 or speed <= p.speeds[2] and 2 or 3, true
    c.vy, c.gravity_scale = c.vy + p.impulse[s.row] - p.impulse[1], 1
    weigh(c, s, p)
  end,

  on_air_tick = function(c, s, p)
    if c.claimed_by then s.row = 1 end
    s.held = s.held and c.jump_held and c.vy > 0
    weigh(c, s, p)
  end,

  on_land = function(c, s) s.row, s.held = 1, false end,
}
