-- Any small key opens any one lock.
---@type pronk.Script
return {
  keep = { keys = 0 },
  on_touch = function(c, s, p, thing)
    if thing.name == "key" then
      s.keys = s.keys + 1
      c:switch(thing, false)
    elseif thing.name == "lock" and s.keys > 0 then
      s.keys = s.keys - 1
      c:switch(thing, false)
    end
  end,
}
