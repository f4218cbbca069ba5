-- A torch burns for a time, and the door opens when all are alight.
---@type pronk.Script
return {
  on_touch = function(c, s, p, thing)
    if thing.name == "torch" then c:switch(thing, false, 0, thing.time) end
    if not c:nearest("torch") then c:switch("door", false) end
  end,
}
