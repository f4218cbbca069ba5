-- Each jump swaps the red blocks and the blue.
---@type pronk.Script
return {
  on_jump = function(c)
    local is_red = c:nearest("red") ~= false
    c:switch("red", not is_red)
    c:switch("blue", is_red)
  end,
}
