-- `action` dashes forwards. A dash goes through a shape called `dream`, and lasts until it is out on the other side.
return {
  params = { speed = "240 px/s", time = "0.25 s" },
  state = { left = 0 },

  on_tick = function(c, s, p)
    if c.action_pressed then s.left = p.time end
    local block = c:nearest("dream")
    local is_inside = block and math.abs(c.x - block.x) < (block.right - block.left + c.width) / 2
      and c.y < block.top and c.top > block.bottom
    if s.left == 0 and not is_inside then return end

    s.left = c:countdown(s.left)
    c:pass("dream")
    c.vx, c.vy, c.gravity_scale = c.facing * p.speed, 0, 0
  end,
}
