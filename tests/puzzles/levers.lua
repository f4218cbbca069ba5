-- A lever turns over each thing that its `toggles` names.
return {
  on_touch = function(c, s, p, thing)
    for _, name in ipairs(thing.toggles or {}) do
      c:switch(name, not c:nearest(name))
    end
    if thing.lends then c:switch(thing.lends, false, 0, thing.time) end
    if thing.shuts then c:switch(thing.shuts, true) end
    if thing.to then c:place(thing.to[1], thing.to[2]) end
  end,
}
