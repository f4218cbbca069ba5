-- Calls all of pronk.lua. The walker's impulse is 240 px/s, and it rises 48 px in 24 ticks.

local pronk = require "pronk"

local function near(got, wanted) assert(math.abs(got - wanted) < 1e-6, got .. " is not " .. wanted) end
local function refused(words, ...)
  local worked, message = pcall(...)
  assert(not worked and message:find(words, 1, true), tostring(message))
end

local level = { spawn = { 0, 0 }, things = {
  { polygon = { -500, 0, 500, 0, 500, -16, -500, -16 } },
  { name = "door", rect = { 100, 0, 16, 200 }, switch = true, color = { 1, 0, 0 }, props = { a = 2, b = true, c = "é" } },
  { name = "lift", rect = { -300, 100, 40, 8 }, driven = true, belt = 5 },
  { name = "mat", kind = "trigger", rect = { 40, 0, 8, 8 } },
  { kind = "hazard", rect = { -400, 300, 8, 8 }, path = { 0, 0, 10, 0 }, speed = 5 },
  { name = "exit", kind = "goal", rect = { 200, 0, 16, 32 } },
} }
local game = pronk.open { project = ".", level = level, files = { ["extra.yaml"] = "extends: walker.yaml" } }
local hero = game:add("extra.yaml")
local function run(ticks) for _ = 1, ticks do game:tick() end end
local function thing(name)
  for _, other in ipairs(game:things()) do
    if other.name == name then return other end
  end
end

hero:hold { jump = true }
run(1)
assert(hero:events()[1].name == "jump" and hero:input().jump and not hero:grounded())
near(select(2, hero:velocity()), 230)
run(23)
near(select(2, hero:position()), 48)
hero:hold { x = 1 }
run(90)
near(hero:position(), 94)
assert(hero:wall() == 1 and hero:facing() == 1 and hero:up() == 1 and select(2, hero:ground_normal()) == 1)

local saved, snapshot, hash = game:save(), game:snapshot(), hero:hash()
game:switch("door", false)
game:move("lift", 3, 4)
run(1)
assert(not thing("door").on and thing("door").color[1] == 1 and #thing("door").outline == 8)
assert(thing("lift").offset_y == 4 and thing("lift").belt == 5 and #game:things(190, 1, 220, 40) < #game:things())
local props = game:props(thing("door"))
assert(props.a == 2 and props.b == true and props.c == "é")
local route = hero:find_route { goal = "exit" }
assert(route.status == "found" and route.inputs[1].x > 0, route.summary)
hero:send_to("exit")
assert(hero:activity() == "going_to")
for _ = 1, 600 do
  if not hero:goal() then game:tick() end
end
assert(hero:goal() == "exit" and hero:zones_entered()[1] == "exit" and #hero:surface_graph() > 0)
game:restore(snapshot)
assert(hero:hash() == hash)
hero:kill()
run(1)
near(hero:died_at(), 94)
game:load(saved)
assert(hero:hash() == hash and game:info().tick_count == 114)

hero:send("paint", 0.25)
run(1)
assert(hero:script_values().painter.share == 0.25 and hero:drawings()[1].amount == 0.25)
local width, height, _, pixels = hero:sprite()
assert(#pixels == 4 * width * height and hero:pose().width > 0 and hero:frame() >= 0 and hero:clip())
assert(not hero:place(108, 50) or hero:position() ~= 108)
for _ = 1, 40 do game:add("walker.yaml", -20, 0) end
assert(#game:actors() == 41 and game:actors()[1] == hero and game:actors()[41]:position() == -20)
assert(game:reload() == false and #game:warnings() == 0 and #game:signs() == 0)

hero:send("fail")
refused("painter.lua:", game.tick, game)
local kind, file, line = pronk.last_error()
assert(kind == "script" and file == "painter.lua" and line == 4)
refused("jupm", hero.hold, hero, { jupm = true })
refused("finite", hero.hold, hero, { x = 0 / 0 })
refused("zero byte", game.switch, game, "door\0bell", true)
refused("UTF-8", game.switch, game, "\255", true)
refused("tick_rat", pronk.open, { level = "gym", tick_rat = 30 })
hero:remove()
assert(not pcall(hero.position, hero))
game:close()
refused("closed", game.tick, game)
refused("closed", game.reload, game)
