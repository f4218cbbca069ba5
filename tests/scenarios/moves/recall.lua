-- `action` takes the character back along its trail, to where it was between three and four steps ago.
local function blank() return { 0, 0, 0, 0 } end

return {
  params = { step = "0.25 s" },
  state = { x = blank(), y = blank(), wait = 0 },

  on_spawn = function(c, s)
    for index in ipairs(s.x) do s.x[index], s.y[index] = c.x, c.y end
  end,

  on_tick = function(c, s, p)
    if c.action_pressed then c:place(s.x[1], s.y[1]) end
    s.wait = c:countdown(s.wait)
    if s.wait > 0 then return end
    s.wait = p.step
    for _, trail in ipairs { s.x, s.y } do table.move(trail, 2, #trail, 1) end
    s.x[#s.x], s.y[#s.y] = c.x, c.y
  end,
}
