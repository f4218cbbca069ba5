-- For a thing: it hangs until a player is below, shudders, slams down, rests, and climbs back.
local sequence = require "sequence"

local function hang(c) c.gravity_scale, c.vy = 0, 0 end

local function sees_player(c, s, p)
  local player = c:nearest("player", p.sight)
  return player and player.top <= c.y and player.right > c.thing.left and player.left < c.thing.right
end

local function climb(c, s, p)
  c.gravity_scale, c.vy = 0, math.min(p.climb_speed, (s.home - c.y) / c.dt)
end

local slam = sequence.new("slam", {
  { till = sees_player, tick = hang },
  { time = "warning", tick = hang },
  { till = function(c) return c.grounded end },
  { time = "rest", start = function(c) c:emit("slam") end },
  { till = function(c, s) return c.y > s.home - 0.001 end, tick = climb },
})

return {
  params = { sight = "6 tiles", warning = "0.25 s", rest = "1 s", climb_speed = "48 px/s" },
  state = { slam = sequence.idle(), home = 0 },

  on_spawn = function(c, s) s.home = c.y end,

  on_tick = function(c, s, p)
    if slam:run(c, s, p) then return end
    slam:start(s)
    slam:run(c, s, p)
  end,
}
