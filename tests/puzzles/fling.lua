-- A portal turns the speed of a fall into a throw to the right.
---@type pronk.Script
return {
  on_touch = function(c, s, p, thing, vx, vy)
    if thing.name == "portal" and c:place(260, 100) then c.vx, c.vy = math.abs(vy), 0 end
  end,
}
