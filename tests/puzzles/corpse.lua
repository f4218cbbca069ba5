-- Dying on spikes leaves a body to stand on.
---@type pronk.Script
return {
  on_touch = function(c, s, p, thing)
    if thing.kind == "hazard" then c:launch("body", c.x, 33, 0, 0) end
  end,
}
