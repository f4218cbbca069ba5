-- Draws any Pronk game with LÖVE: its things, its sprites, and what its scripts draw.

local graphics = love.graphics

local SKY = { 0.11, 0.13, 0.2 }
local WHITE = { 1, 1, 1, 1 }
local BOT_TINT = { 0.6, 0.6, 1, 1 }
local KIND_COLORS = {
  solid = { 0.34, 0.41, 0.5 },
  one_way = { 0.67, 0.51, 0.35 },
  trigger = { 0.5, 0.7, 1, 0.3 },
  goal = { 0.35, 0.82, 0.47 },
  hazard = { 0.86, 0.27, 0.27 },
}
local BAR_WIDTH = 16
local BAR_HEIGHT = 2
local MARGIN = 8

local draw = {}
local sprites = {}

---A reload may have changed them.
function draw.forget_sprites() sprites = {} end

local function sprite_of(actor)
  if not sprites[actor] then
    sprites[actor] = graphics.newImage(love.image.newImageData(actor:sprite()))
    sprites[actor]:setFilter("nearest")
  end
  return sprites[actor]
end

---Centred over a point, and upright although y is up.
local function draw_text(text, x, y)
  local font = graphics.getFont()
  graphics.print(text, x, y, 0, 0.5, -0.5, font:getWidth(text) / 2, font:getHeight())
end

---@param thing pronk.Thing
local function draw_thing(thing)
  graphics.setColor(thing.color or KIND_COLORS[thing.kind])
  if not thing.on then
    graphics.polygon("line", thing.outline)
    return
  end
  for _, triangle in ipairs(love.math.triangulate(thing.outline)) do graphics.polygon("fill", triangle) end
end

---@param actor pronk.Actor
local function draw_sprite(actor)
  local pose = actor:pose()
  local image = sprite_of(actor)
  local x, y = actor:position()
  local frame = graphics.newQuad(pose.left, pose.top, pose.width, pose.height, image:getDimensions())
  graphics.push()
  -- An image's rows run down, against the pose's `up`.
  graphics.applyTransform(love.math.newTransform():setMatrix(
    pose.right_x, -pose.up_x, 0, x + pose.feet_x,
    pose.right_y, -pose.up_y, 0, y + pose.feet_y,
    0, 0, 1, 0,
    0, 0, 0, 1))
  graphics.draw(image, frame, pose.corner_x, -pose.corner_y)
  graphics.pop()
end

---@param actor pronk.Actor
local function draw_actor(actor)
  local tint = actor:is_bot() and BOT_TINT or WHITE
  for _, drawing in ipairs(actor:drawings()) do
    graphics.setColor(drawing.color or WHITE)
    if drawing.kind == "line" then
      graphics.line(drawing.x, drawing.y, drawing.to_x, drawing.to_y)
    elseif drawing.kind == "circle" then
      graphics.circle("line", drawing.x, drawing.y, drawing.amount)
    elseif drawing.kind == "text" then
      draw_text(drawing.text, drawing.x, drawing.y)
    elseif drawing.kind == "bar" then
      graphics.rectangle("fill", drawing.x - BAR_WIDTH / 2, drawing.y, BAR_WIDTH * drawing.amount, BAR_HEIGHT)
    elseif drawing.kind == "tint" then
      tint = drawing.color or WHITE
    end
  end
  local function tinted(channel) return 1 + (tint[channel] - 1) * tint[4] end
  graphics.setColor(tinted(1), tinted(2), tinted(3))
  draw_sprite(actor)
end

---Fits the whole level to the window.
---@param game pronk.Game
---@param before table<pronk.Actor, number[]> Each actor's position a tick ago.
---@param share number How far the picture is from then to now.
function draw.world(game, before, share)
  local level = game:info()
  local width, height = graphics.getDimensions()
  local zoom = math.min(width / (level.right - level.left), height / (level.top - level.bottom))
  graphics.clear(SKY)
  graphics.push()
  graphics.translate(width / 2, height / 2)
  graphics.scale(zoom, -zoom)
  graphics.translate(-(level.left + level.right) / 2, -(level.bottom + level.top) / 2)

  for _, thing in ipairs(game:things()) do draw_thing(thing) end
  graphics.setColor(WHITE)
  for _, sign in ipairs(game:signs()) do draw_text(sign.text, sign.x, sign.y) end
  for _, actor in ipairs(game:actors()) do
    graphics.push()
    if before[actor] and not actor:appeared() then
      local x, y = actor:position()
      graphics.translate((before[actor][1] - x) * (1 - share), (before[actor][2] - y) * (1 - share))
    end
    draw_actor(actor)
    graphics.pop()
  end
  graphics.pop()
end

function draw.message(text)
  graphics.setColor(WHITE)
  graphics.printf(text, 6 * MARGIN, MARGIN, graphics.getWidth() - 12 * MARGIN)
end

return draw
