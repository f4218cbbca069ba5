-- A shape called `crumble` gives way soon after it is stood on, and comes back later. It needs `switch: on`.
-- Its props override the parameters, and with `returns: none` it stays away.
---@type pronk.Script
return {
  params = { delay = "0.5 s", returns = "2 s" },

  on_ground_tick = function(c, s, p)
    local block = c.ground
    if not block or block.name ~= "crumble" then return end

    local returns = block.returns or p.returns
    if returns == "none" then returns = math.huge end
    -- The level keeps the timer, and doesn't start one that is running, so this needs no state.
    if c:switch(block, false, block.delay or p.delay, returns) then c:emit("crumble") end
  end,
}
