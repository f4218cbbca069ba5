-- Each landing on a tile turns its lamp over. The door opens when all are out.
---@type pronk.Script
return {
  on_land = function(c)
    local tile = c.ground
    if not tile or not tile.lamp then return end
    c:switch(tile.lamp, not c:nearest(tile.lamp))
    for _, lamp in ipairs({ "a", "b", "c", "d", "e", "f" }) do
      if c:nearest(lamp) then return end
    end
    c:switch("door", false)
  end,
}
