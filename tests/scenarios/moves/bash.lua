-- `special` near a shot holds both still. Letting go throws the player the way of the stick, and the shot the other way.

local function send_off(c, shot, vx, vy) c:launch(shot, shot.x, shot.bottom, vx, vy * c.up) end

return {
  params = { range = "24 px", speed = "300 px/s" },
  state = { shot = false },

  on_tick = function(c, s, p)
    if c.special_pressed then s.shot = c:nearest("shot", p.range) end
    if s.shot and not s.shot.on then s.shot = false end
    if not s.shot then return end

    if c.special_held then
      c.vx, c.vy, c.gravity_scale = 0, 0, 0
      send_off(c, s.shot, 0, 0)
      return
    end

    local dx, dy = c.move_x, c.move_y
    if dx == 0 and dy == 0 then dy = 1 end
    local scale = p.speed / math.sqrt(dx * dx + dy * dy)
    c.vx, c.vy = dx * scale, dy * scale
    send_off(c, s.shot, -dx * scale, -dy * scale)
    s.shot = false
    c:emit("bash")
  end,
}
