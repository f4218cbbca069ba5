-- Press down in the air to stop for a moment, and then slam into the ground.
local sequence = require "sequence"

---@param c pronk.Character
---@param speed number
local function fall_at(c, speed)
  c.vx, c.vy = 0, -speed
  c.gravity_scale, c.max_fall, c.move_x = 0, math.huge, 0
  c:animate("ground_pound")
end

local pound = sequence.new("pound", {
  -- The tick of the press is the first of the windup.
  { time = function(c, _, p) return c:countdown(p.windup) end, tick = function(c) fall_at(c, 0) end },
  -- Something that takes no claim, such as the host game, may throw it up again.
  { till = function(c) return c.vy > 0 end, tick = function(c, _, p) fall_at(c, p.speed) end },
  { start = function(c) c:release() end },
})

---@type pronk.Hook
local function stop(c, s)
  pound:stop(s)
  c:release()
end

---@type pronk.Script
return {
  params = { windup = "0.12 s", speed = "520 px/s" },
  state = { pound = sequence.idle(), was_down = false, allows_air_jump = true },

  on_ground_tick = function(c, s) s.was_down = c.move_y < -0.5 end,

  on_air_tick = function(c, s, p)
    local down = c.move_y < -0.5
    if pound:at(s) then
      pound:run(c, s, p)
    elseif down and not s.was_down and not c.claimed_by then
      c.vx, c.vy = 0, 0
      c:claim()
      pound:start(s)
    end
    -- It takes a fresh press, so that down to leave a platform, a ladder or a ledge does only that.
    s.was_down = down or c.claimed_by ~= false
  end,

  on_jump = function(c, s, p)
    if pound:at(s) then c.gravity_scale = 1 end
    stop(c, s, p)
  end,

  on_land = function(c, s, p, speed)
    if pound:at(s) then c:emit("ground_pound", speed) end
    stop(c, s, p)
  end,

  on_interrupt = stop,
}
