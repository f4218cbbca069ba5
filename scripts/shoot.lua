-- `attack` launches a thing called `shot` the way of the stick, or else of the facing, and `recoil` pushes the other way.
-- The level needs such things: `{name: shot, rect: [0, 0, 4, 4], character: shot, switch: off, count: 3}`.
---@type pronk.Script
return {
  params = { name = "shot", speed = "240 px/s", recoil = "0 px/s", size = "4 px" },

  on_tick = function(c, s, p)
    if not c.attack_pressed then return end

    local dx, dy = c.move_x, c.move_y
    if dx == 0 and dy == 0 then dx = c.facing end
    local length = math.sqrt(dx * dx + dy * dy)
    dx, dy = dx / length, dy / length

    -- It starts just outside the box, unless a solid is nearer than that.
    local reach = math.max(c.width, c.height) * 0.75 + p.size
    local wall = c:ray(dx * reach, dy * reach)
    if wall then reach = math.max(wall - p.size, 0) end
    local x, y = c.x + dx * reach, (c.y + c.top - p.size) / 2 + dy * c.up * reach
    if not c:launch(p.name, x, y, dx * p.speed, dy * c.up * p.speed) then return end

    c:emit("shoot")
    if p.recoil ~= 0 then c:push(-dx * p.recoil, -dy * p.recoil) end
  end,
}
