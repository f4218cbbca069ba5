-- A small game: pull the lever, ride the lift and reach the goal, with a bot on your heels.
-- Pronk moves the characters. The rules are here, and the picture is in draw.lua.

local draw = require "draw"
local pronk = require "pronk"

local TICK_RATE = 60
local TICK = 1 / TICK_RATE
-- After a stall, the game gives up on time beyond this many seconds.
local LONGEST_FRAME = 0.25
local LIFT_RISE = 176
local LIFT_STEP = 70 * TICK
local KNOCK_BACK = 160
local TICKS_BETWEEN_TAGS = TICK_RATE
local HELP = "Arrows move, Space jumps and R restarts. Edit configs/characters/hero.yaml, and save."

local game, hero, bot
local lift_height, safe_ticks, message
local spare_time = 0
-- Where each actor was a tick ago, for drawing between ticks.
local before = {}

local function restart()
  game:restart()
  lift_height = 0
  safe_ticks = 0
  message = HELP
end

local function axis(negative, positive)
  return (love.keyboard.isDown(positive) and 1 or 0) - (love.keyboard.isDown(negative) and 1 or 0)
end

---It rises while the hero is on it or over it, and otherwise sinks.
local function drive_lift()
  local x, y = hero:position()
  local step = -LIFT_STEP
  for _, thing in ipairs(game:things()) do
    if thing.name == "lift" and x > thing.left and x < thing.right and y > thing.bottom then step = LIFT_STEP end
  end
  lift_height = math.max(0, math.min(lift_height + step, LIFT_RISE))
  game:move("lift", 0, lift_height)
end

local function let_bot_tag()
  local x, y = hero:position()
  local bot_x, bot_y = bot:position()
  local width, height = hero:size()
  safe_ticks = safe_ticks - 1
  if safe_ticks < 0 and math.abs(x - bot_x) < width and math.abs(y - bot_y) < height then
    hero:push(KNOCK_BACK * bot:facing(), KNOCK_BACK)
    safe_ticks = TICKS_BETWEEN_TAGS
  end
end

local function tick()
  for _, actor in ipairs(game:actors()) do before[actor] = { actor:position() } end
  hero:hold { x = axis("left", "right"), y = axis("down", "up"), jump = love.keyboard.isDown("space"),
    action = love.keyboard.isDown("x"), special = love.keyboard.isDown("c") }
  drive_lift()
  game:tick()

  for _, zone in ipairs(hero:zones_entered()) do
    if zone == "lever" then
      game:switch("door", false)
      message = "The door is open."
    end
  end
  if hero:goal() then message = "You made it! R plays again." end
  let_bot_tag()
end

function love.load()
  game = pronk.open { project = love.filesystem.getSource(), level = "tower", tick_rate = TICK_RATE }
  game:tolerate_script_errors(true)
  hero = game:add("hero")
  bot = game:add_bot("chaser", 24, 32)
  restart()
end

function love.keypressed(key)
  if key == "r" then restart() end
  if key == "escape" then love.event.quit() end
end

function love.update(elapsed)
  local reloaded, mistake = game:reload()
  if reloaded then draw.forget_images() end
  message = mistake or (reloaded and "Reloaded.") or message

  spare_time = spare_time + math.min(elapsed, LONGEST_FRAME)
  while spare_time >= TICK do
    spare_time = spare_time - TICK
    -- A saved level may have lost the lift or the door, and that must not end the game.
    local has_ticked, problem = pcall(tick)
    if not has_ticked then message = problem end
  end
end

function love.draw()
  draw.world(game, before, spare_time / TICK)
  draw.message(game:script_errors()[1] or message)
end
