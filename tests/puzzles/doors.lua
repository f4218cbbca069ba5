-- Up in a doorway leads to another room.
---@type pronk.Script
return {
  state = { held = false },
  on_tick = function(c, s)
    local door = c:zone("doorway")
    local is_up = c.move_y > 0.5
    if door and is_up and not s.held then c:place(door.to, 16) end
    s.held = is_up
  end,
}
