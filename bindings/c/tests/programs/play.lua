-- As play.c. The pace `table` is `frame` with the other form of `hold`.

local bit = require "bit"
local pronk = require "pronk"

local game = pronk.open { project = ".", level = "stage.yaml", tick_rate = 60 }
local hero = game:add("actor.yaml")
local runs = {}
for at = 3, #arg, 3 do
  local buttons = tonumber(arg[at + 2]) or 0
  local function has(button) return bit.band(buttons, button) ~= 0 end
  runs[#runs + 1] = { ticks = tonumber(arg[at]), x = tonumber(arg[at + 1]), jump = has(1), action = has(2),
    special = has(4), attack = has(8), grab = has(16) }
end

local pace = arg[1]
local sum = 0

local function play(run)
  if pace == "table" then
    hero:hold { x = run.x, jump = run.jump, action = run.action, special = run.special, attack = run.attack,
      grab = run.grab }
  else
    hero:hold(run.x, 0, run.jump, run.action, run.special, run.attack, run.grab)
  end
  if pace == "tick" then
    for _ = 2, run.ticks do game:tick() end
  end
  game:tick()
  sum = sum + hero:position()
end

local start = os.clock()
for _ = 1, tonumber(arg[2]) do
  for _, run in ipairs(runs) do
    for _ = 1, pace == "tick" and 1 or run.ticks do play(run) end
  end
end
print(("%s %.17g %f"):format(hero:hash(), sum, os.clock() - start))
