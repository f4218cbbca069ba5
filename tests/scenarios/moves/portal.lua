-- Touching the zone `entrance` comes out of the zone `exit`, just as fast, the way that its props point.
return {
  on_touch = function(c, s, p, thing, vx, vy)
    if thing.name ~= "entrance" then return end
    local exit = c:nearest("exit")
    if not exit or not c:place(exit.x, exit.bottom) then return end
    local speed = math.sqrt(vx ^ 2 + vy ^ 2)
    c.vx, c.vy = speed * exit.way_x, speed * exit.way_y
  end,
}
