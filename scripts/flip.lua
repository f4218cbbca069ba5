-- Jump on the ground turns gravity over, instead of jumping. Every other move works upside down as it is.
---@type pronk.Script
return {
  params = { zone = "" }, -- if named, it works only in that zone, and leaving turns the character upright

  on_tick = function(c, s, p)
    if not c.about_to_jump or c.claimed_by then return end
    if p.zone ~= "" and not c:in_zone(p.zone) then return end
    c.jump_pressed = false
    -- Down and jump still drops through a one-way platform.
    if c.move_y < -0.5 and c:drop() then return end
    c.up = -c.up
    c:emit("flip")
  end,

  on_exit = function(c, s, p, zone)
    if zone == p.zone then c.up = 1 end
  end,
}
