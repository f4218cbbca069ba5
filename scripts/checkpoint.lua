-- Touching a zone called `checkpoint` makes its bottom centre the place to start again after dying.
---@type pronk.Script
return {
  -- Unlike `state`, this outlasts a death, so starting again in the zone is no news.
  keep = { latest = false },

  on_touch = function(c, s, p, thing)
    if thing.name ~= "checkpoint" then return end
    c:checkpoint(thing.x, thing.bottom)
    if thing ~= s.latest then c:emit("checkpoint") end
    s.latest = thing
  end,
}
