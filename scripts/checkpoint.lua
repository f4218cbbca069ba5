-- Touching a zone called `checkpoint` makes its bottom centre the place to start again after dying, wherever it has moved to.
-- One with the prop `upside_down: true` starts the character under its top instead, with gravity turned over.
---@type pronk.Script
return {
  -- Unlike `state`, this outlasts a death, so starting again in the zone is no news.
  keep = { latest = false },

  on_touch = function(c, s, p, thing)
    if thing.name ~= "checkpoint" then return end
    -- The place is the box's lower edge, whichever way up it is.
    local y = thing.upside_down and thing.top - c.height or thing.bottom
    if not c:checkpoint(thing.x, y, thing) then return end
    if thing ~= s.latest then c:emit("checkpoint") end
    s.latest = thing
  end,

  -- Without room at the checkpoint, the character is at the level's spawn.
  on_spawn = function(c, s)
    if s.latest and s.latest.upside_down and c:zone("checkpoint") == s.latest then c.up = -1 end
  end,
}
