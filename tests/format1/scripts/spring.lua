-- A spring zone throws the character up, whatever the buttons are doing.

---@param c pronk.Character
---@param p pronk.Params
local function launch(c, p)
  c.vy = math.sqrt(2 * c.gravity * p.height)
  c:emit("spring")
end

---@type pronk.Script
return {
  params = { zone = "spring", height = "6 tiles" },

  on_enter = function(c, s, p, zone)
    if zone == p.zone then launch(c, p) end
  end,

  -- In a tall zone, the character can come down again without ever leaving.
  on_ground_tick = function(c, s, p)
    if c:in_zone(p.zone) then launch(c, p) end
  end,
}
