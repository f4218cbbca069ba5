-- A button works once, and lends a bridge for 8 s.
---@type pronk.Script
return {
  on_touch = function(c, s, p, thing)
    if thing.name ~= "button" then return end
    c:switch(thing, false)
    c:switch("bridge", true, 0, 8)
  end,
}
