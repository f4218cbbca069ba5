-- Entering a zone called `spring`, or standing on a shape of that name, throws the character up, whatever it was doing.
-- The spring's prop `height` overrides the parameter.

---@param c pronk.Character
---@param s pronk.State
---@param p pronk.Params
---@param pad pronk.Thing|false
local function launch(c, s, p, pad)
  local speed = math.sqrt(2 * c.gravity * (pad and pad.height or p.height))
  -- A spawn in the zone both lands and enters.
  if s.rising and c.vy == speed then return end
  -- Taking the claim for a moment ends a dash, a climb or a ground pound.
  c:claim()
  c:release()
  c.vy = speed
  s.rising = true
  c:emit("spring")
  c:emit("bounce")
end

--- The spring underfoot, if it is a shape.
---@param c pronk.Character
---@param p pronk.Params
---@return pronk.Thing|false
local function solid_pad(c, p)
  local ground = c.ground
  return ground and ground.name == p.zone and ground
end

---@type pronk.Script
return {
  params = { zone = "spring", height = "6 tiles" },
  state = { rising = false },

  on_enter = function(c, s, p, zone)
    -- A fast character is already out of a thin zone again.
    if zone == p.zone then launch(c, s, p, c:zone(zone) or c:nearest(zone)) end
  end,

  -- In a tall zone, the character can come down again without ever leaving.
  on_land = function(c, s, p)
    local pad = c.grounded and (solid_pad(c, p) or c:zone(p.zone))
    if pad then launch(c, s, p, pad) end
  end,

  on_tick = function(c, s, p)
    -- Walking onto a spring is no landing.
    local pad = solid_pad(c, p)
    if pad then launch(c, s, p, pad) end

    s.rising = s.rising and c.vy > 0 and not c.grounded and not c.claimed_by
    if not s.rising then return end
    -- A jump in coyote time, and its release, would cut the bounce short.
    if c.about_to_jump then c.jump_pressed = false end
    c:animate("peak")
  end,

  on_jump = function(c, s) s.rising = false end,
}
