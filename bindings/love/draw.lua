-- Draws any Pronk game with LÖVE: its art, its things, its sprites, and what its scripts draw.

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
-- An actor's sheet under the actor, a thing's under "thing" and its id, and a map's image under its number.
local images = {}

---A reload may have changed them.
function draw.forget_images() images = {} end

---`read(owner, key)` gives the pixels, the first time that they are needed.
local function image_of(key, read, owner)
  if not images[key] then
    images[key] = graphics.newImage(love.image.newImageData(read(owner, key)))
    images[key]:setFilter("nearest")
  end
  return images[key]
end

---Draws a part of an image with its top left corner at x, y, and its pixels along two axes.
local function draw_part(image, part, x, y, down_x, down_y)
  local quad = graphics.newQuad(part.left, part.top, part.width, part.height, image:getDimensions())
  graphics.draw(image, quad, love.math.newTransform():setMatrix(
    part.right_x, down_x, 0, x,
    part.right_y, down_y, 0, y,
    0, 0, 1, 0,
    0, 0, 0, 1))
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

---@param pose table<string, number>
local function draw_sprite(image, pose, x, y)
  x = x + pose.feet_x + pose.right_x * pose.corner_x + pose.up_x * pose.corner_y
  y = y + pose.feet_y + pose.right_y * pose.corner_x + pose.up_y * pose.corner_y
  draw_part(image, pose, x, y, -pose.up_x, -pose.up_y)
end

---Draws what scripts draw, and leaves the colour set for the sprite.
---@param drawings pronk.Drawing[]
---@param tint number[] Unless a script chooses one.
local function draw_drawings(drawings, tint)
  for _, drawing in ipairs(drawings) do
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
end

---@param actor pronk.Actor
local function draw_actor(actor)
  draw_drawings(actor:drawings(), actor:is_bot() and BOT_TINT or WHITE)
  draw_sprite(image_of(actor, actor.sprite, actor), actor:pose(), actor:position())
end

---@param game pronk.Game
local function draw_things(game)
  local moving = game:moving_things()
  local is_plain, has_art = {}, {}
  for _, thing in ipairs(moving) do is_plain[thing.id] = not thing.has_sprite end
  for _, thing in ipairs(game:things()) do
    has_art[thing.id] = thing.has_art
    if not thing.has_art and (is_plain[thing.id] or not thing.has_character) then draw_thing(thing) end
  end
  for _, thing in ipairs(moving) do
    draw_drawings(game:thing_drawings(thing), WHITE)
    if thing.has_sprite and not has_art[thing.id] then
      local image = image_of("thing " .. thing.id, function() return game:thing_sprite(thing) end)
      draw_sprite(image, game:thing_pose(thing), thing.x, thing.y)
    end
  end
end

---Fits the whole level to the window.
---@param game pronk.Game
---@param before table<pronk.Actor, number[]> Each actor's position a tick ago.
---@param share number How far the picture is from then to now.
function draw.world(game, before, share)
  local level = game:info()
  local width, height = graphics.getDimensions()
  local zoom = math.min(width / (level.right - level.left), height / (level.top - level.bottom))
  graphics.clear(level.background or SKY)
  graphics.push()
  graphics.translate(width / 2, height / 2)
  graphics.scale(zoom, -zoom)
  local x = (level.left + level.right) / 2
  local y = (level.bottom + level.top) / 2
  graphics.translate(-x, -y)

  local across = width / zoom / 2
  local up = height / zoom / 2
  for _, tile in ipairs(game:tiles(x - across, y - up, x + across, y + up)) do
    graphics.setColor(tile.tint)
    draw_part(image_of(tile.image, game.image, game), tile, tile.x, tile.y, tile.down_x, tile.down_y)
  end
  draw_things(game)
  graphics.setColor(WHITE)
  for _, sign in ipairs(game:signs()) do draw_text(sign.text, sign.x, sign.y) end
  for _, actor in ipairs(game:actors()) do
    graphics.push()
    if before[actor] and not actor:appeared() then
      local now = { actor:position() }
      graphics.translate((before[actor][1] - now[1]) * (1 - share), (before[actor][2] - now[2]) * (1 - share))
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
