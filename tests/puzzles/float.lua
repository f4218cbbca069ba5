-- For a thing: it hangs where it is put.
---@type pronk.Script
return {
  on_tick = function(c) c.gravity_scale = 0 end,
}
