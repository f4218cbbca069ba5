-- A fall of more than 4 tiles kills.
---@type pronk.Script
return {
  on_land = function(c, s, p, speed)
    if speed > 280 then c:die() end
  end,
}
