-- For a thing: where it lands, the player goes.
---@type pronk.Script
return {
  on_land = function(c)
    local player = c:nearest("player")
    if player then c:send(player, "pearl", c.x) end
    c:switch(c.thing, false)
  end,
}
