-- While special is held, hidden blocks are solid, and that uses up a charge that the ground restores.
---@type pronk.Script
return {
  state = { used = 0 },
  on_tick = function(c, s)
    local is_on = c.special_held and s.used < 1
    if is_on then s.used = s.used + c.dt elseif c.grounded then s.used = 0 end
    c:switch("hidden", is_on)
  end,
}
