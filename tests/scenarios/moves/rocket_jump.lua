-- A rocket that hits a solid throws a player nearby away from there. The rocket and the player both list this script.

local function explode(c, s, p)
  local player = c.thing and c:nearest("player", p.radius)
  if not player then return end
  local dx, dy = player.x - c.thing.x, player.y - c.thing.y
  local distance = math.sqrt(dx * dx + dy * dy)
  if distance == 0 then return end
  -- An event holds one number.
  c:send(player, "blast_x", p.speed * dx / distance)
  c:send(player, "blast_y", p.speed * dy / distance)
end

return {
  params = { speed = "300 px/s", radius = "32 px" },

  on_land = explode,
  on_wall = explode,
  on_ceiling = explode,

  on_event = function(c, s, p, name, speed)
    if name == "blast_x" then c:push(speed, 0) end
    if name == "blast_y" then c:push(0, speed * c.up) end
  end,
}
