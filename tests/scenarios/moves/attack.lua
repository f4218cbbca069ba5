-- `attack` winds up, lunges and recovers. Another press while it recovers lunges again at once.
local sequence = require "sequence"

local function stand(c) c.vx = 0 end

local attack = sequence.new("attack", {
  { frames = 5, tick = stand },
  {
    name = "lunge",
    time = "lunge_time",
    start = function(c) c:emit("strike") end,
    tick = function(c, s, p) c.vx = c.facing * p.speed end,
  },
  { name = "recover", time = 0.25, tick = stand },
})

return {
  params = { speed = "300 px/s", lunge_time = "0.2 s" },
  state = { attack = sequence.idle() },

  on_tick = function(c, s, p)
    if c.attack_pressed and not attack:at(s) then attack:start(s) end
    if c.attack_pressed and attack:at(s) == "recover" then attack:start(s, "lunge") end
    attack:run(c, s, p)
  end,
}
