-- Calls all of pronk.lua. The walker's impulse is 240 px/s, and it rises 48 px in 24 ticks.

local pronk = require "pronk"

local function near(got, wanted) assert(math.abs(got - wanted) < 1e-6, got .. " is not " .. wanted) end
local function refused(words, ...)
  local worked, message = pcall(...)
  assert(not worked and message:find(words, 1, true), tostring(message))
end

local level = { spawn = { 0, 0 }, things = {
  { polygon = { -500, 0, 500, 0, 500, -16, -500, -16 } },
  { name = "door", rect = { 100, 0, 16, 200 }, switch = true, color = { 1, 0, 0 }, props = { a = 2, b = true, c = "é\"\n",
    d = { 0.1, "x" } } },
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
assert(hero:ground() ~= nil and hero:ground() ~= thing("door").id)
game:switch(thing("door"), false)
game:move("lift", 3, 4)
run(1)
assert(not thing("door").on and thing("door").color[1] == 1 and #thing("door").outline == 8)
assert(thing("lift").offset_y == 4 and thing("lift").belt == 5 and #game:things(190, 1, 220, 40) < #game:things())
local props = game:props(thing("door"))
assert(props.a == 2 and props.b == true and props.c == "é\"\n" and props.d[1] == 0.1 and props.d[2] == "x")
local route = hero:find_route { goal = "exit" }
assert(route.status == "found" and route.inputs[1].x > 0, route.summary)
hero:send_to("exit")
assert(hero:activity() == "going_to" and hero:destination().zone == "exit")
for _ = 1, 600 do
  if not hero:goal() then game:tick() end
end
assert(hero:goal() == "exit" and hero:zones_entered()[1] == "exit" and #hero:surface_graph() > 0)
game:restore(snapshot)
assert(hero:hash() == hash)
game:discard(snapshot)
refused("closed", game.restore, game, snapshot)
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
refused("`jump` must be a boolean", hero.hold, hero, { jump = 0 })
refused("`y` must be a number, not nil", hero.hold, hero, 1)
refused("`x` must be a number", hero.hold, hero, { x = true })
refused("`on` must be a boolean", game.switch, game, "door", 0)
refused("`budget`", hero.find_route, hero, { budget = -1 })
refused("`gaol`", hero.survey, hero, { gaol = "exit" })
refused("inside out", game.things, game, 0, 10, 10, 0)
refused("goes to `load`", game.restore, game, saved)
refused("holds no project", pronk.open, { level = "gym", project = "." })
pronk.open { level = "gym" }:close()
refused("not a folder", pronk.open, { level = "gym", project = "nowhere" })
refused("must be a list", pronk.open, { level = { spawn = { 0, 0 }, things = { floor = level.things[1] } } })
refused("from 0 to 1", game.set_level, game, { spawn = { 0, 0 }, things = { { rect = { 9, 9, 1, 1 }, color = { 255, 0, 0 } } } })
refused("{left, bottom, width, height}", game.set_level, game, { spawn = { 0, 0 }, things = { { rect = { 9, 9, 1 } } } })
refused("tour.lua:", function() game:set_level { spawn = { 0, 0 }, things = { { polygon = { { 0, 0 } } } } } end)
refused("tick_rat", pronk.open, { level = "gym", tick_rat = 30 })
hero:remove()
assert(not pcall(hero.position, hero))
game:close()
refused("closed", game.tick, game)
refused("closed", game.reload, game)

-- Overrides, and rounded corners.
game = pronk.open { project = ".", level = { spawn = { 0, 0 }, things = {
  { polygon = { -50, 0, 50, 0, 50, -16, -50, -16 }, radii = { 4, 0, 0, 0 } },
} } }
hero = game:add("walker.yaml")
hero:set_overrides { ["jump.height"] = "5 tiles", ["jump.duration"] = 0.5 }
hero:hold(0, 0, true)
run(30)
near(select(2, hero:position()), 80)
assert(#game:things()[1].outline > 8 and #game:tiles(-99, -99, 99, 99) == 0)
refused('["jump.height"]', hero.set_overrides, hero, { jump = { height = 3 } })
refused("height", hero.set_overrides, hero, { ["jump.hieght"] = 3 })

-- Searches.
game = pronk.open { project = ".", level = "pit.yaml" }
hero = game:add("walker.yaml")
local search = hero:start_route_search { avoid = { "brink" }, without = { "painter" }, at_spawn = true }
assert(not search:work(10) and search:route().status == "budget")
repeat until search:work(5000)
route = search:route()
assert(route.status == "found" and route.jumps[1].window > 0 and route.presses[1].button == "jump", route.summary)
for _, input in ipairs(route.inputs) do
  hero:hold(input)
  game:tick()
  assert(hero:zones_entered()[1] ~= "brink")
end
assert(hero:goal() == "exit")
local mended = hero:start_route_search({ at_spawn = true, budget = 1 }, search)
assert(mended:work() and mended:route().status == "found", "an earlier route needs no budget")
refused("has no survey", search.survey, search)
search:close()
refused("closed", search.work, search)
local survey = hero:survey { at_spawn = true, gates = true }
assert(survey.status == "traps" and survey.zones.exit and survey.zones.shelf == false, survey.summary)
assert(survey.gates.painter == false and #survey.surfaces > 1)
near(survey.traps[1].y, -200)
assert(#survey.traps[1].inputs > 0 and survey.traps[1].ground[1].points[2] == -200)

-- Things that are characters. The shipped walker goes left at 30 px/s, and the crate's sheet is 16 px square.
game = pronk.open { project = ".", level = "yard.yaml" }
local landings = 0
for _ = 1, 60 do
  game:tick()
  for _, moving in ipairs(game:moving_things()) do
    for _, event in ipairs(game:thing_events(moving)) do
      if moving.character == "crate" and event.name == "land" then landings = landings + 1 end
    end
  end
end
local moving = {}
for _, other in ipairs(game:moving_things()) do moving[other.id] = other end
local crate, enemy, plain = moving[thing("crate").id], moving[thing("enemy").id], moving[thing("plain").id]
assert(landings == 1 and crate.grounded and crate.x == 116 and math.abs(thing("crate").bottom) < 0.01)
assert(math.abs(enemy.x + 130) < 0.6 and enemy.facing == -1 and select(2, game:thing_pose(enemy)) == "run")
near(thing("enemy").left, enemy.x - 8)
assert(crate.has_sprite and game:thing_sprite(crate) == 16 and game:thing_pose(crate).up_y == 2)
assert(not plain.has_sprite and game:thing_drawings(plain)[1].kind == "bar")
assert(thing("shot").has_character and not moving[thing("shot").id])
refused("is off", game.thing_pose, game, thing("shot"))
refused("no `character`", game.thing_events, game, { id = 4e9 })

-- One player stands on another, who is 16 px tall, and is carried.
local under, over = game:add("solid.yaml"), game:add("solid.yaml", 0, 40)
run(60)
assert(over:grounded() and math.abs(select(2, over:position()) - 16) < 0.01)
under:hold { x = 1 }
run(20)
assert(under:position() > 30 and over:grounded())
near(over:position(), (under:position()))

-- A map's art.
game = pronk.open { project = ".", level = "map.yaml" }
local tiles = game:tiles(-99, -99, 99, 99)
assert(#tiles == 2 and tiles[2].x == 32 and tiles[2].y == -16 and tiles[2].right_x == -1 and tiles[2].down_y == -1)
width, height, _, pixels = game:image(tiles[1].image)
assert(width == 16 and height == 16 and pixels:sub(1, 4) == "\10\20\30\255")
assert(game:things()[1].has_art and game:info().background[1] == 1)
refused("images", game.image, game, 7)

-- A game that nothing refers to outlives the reading of its lists, however eager the collector is.
collectgarbage("setpause", 0)
collectgarbage("setstepmul", 1e6)
for _, zone in ipairs(pronk.open { project = ".", level = "pit.yaml" }:things()) do
  assert(zone.kind ~= "goal" or zone.name == "exit")
end
