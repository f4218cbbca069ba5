-- Holding `grab` lifts a nearby thing that is a character and has the prop `carry: true`. Letting go throws it.

-- px between the head and what it carries.
local GAP = 1

---Whether a thing can be carried, and is no further than `reach` from the box.
---@param c pronk.Character
---@param thing pronk.Thing|false|nil
---@param reach number
---@return boolean
local function is_in_reach(c, thing, reach)
  if not thing or not thing.carry or not thing.on then return false end
  local across = math.abs(thing.x - c.x) - (thing.right - thing.left + c.width) / 2
  return math.max(across, thing.bottom - c.top, c.y - thing.top) <= reach
end

---Puts a thing over where the head is about to be. False if there is no room.
---@param c pronk.Character
---@param thing pronk.Thing
---@param vx number
---@param vy number
---@return pronk.Thing|false
local function lift(c, thing, vx, vy)
  local gap = GAP + c.vy * c.dt
  local y = c.up > 0 and c.top + gap or c.y - gap - (thing.top - thing.bottom)
  c:pass(thing)
  return c:launch(thing, c.x + c.vx * c.dt, y, vx, vy * c.up) or c:launch(thing, c.x, y, vx, vy * c.up)
end

---@type pronk.Script
return {
  params = { reach = "8 px", throw_speed = "150 px/s", throw_lift = "120 px/s" },
  state = { held = false, touched = false, thrown = false },

  -- A probe finds shapes, and this finds zones.
  on_touch = function(c, s, p, thing)
    if thing.carry then s.touched = thing end
  end,

  on_tick = function(c, s, p)
    -- What was thrown at a wall comes back down, and would crush its thrower.
    if s.thrown and (s.thrown.grounded or not s.thrown.on) then s.touched, s.thrown = s.thrown, false end
    if s.thrown then c:pass(s.thrown) end

    if s.touched and not is_in_reach(c, s.touched, p.reach) then s.touched = false end
    -- What couldn't follow, as into a low passage, is left behind.
    if s.held and not is_in_reach(c, s.held, p.reach + (math.abs(c.vx) + math.abs(c.vy)) * c.dt) then s.held = false end

    if s.held and c.grab_held then
      lift(c, s.held, 0, 0)
    elseif s.held then
      if lift(c, s.held, c.vx + c.facing * p.throw_speed, p.throw_lift) then c:emit("throw") end
      s.held, s.thrown = false, s.held
    elseif c.grab_held then
      local _, _, _, ahead = c:probe(c.facing * p.reach, 0)
      local _, _, _, behind = c:probe(-c.facing * p.reach, 0)
      local thing = is_in_reach(c, ahead, p.reach) and ahead or is_in_reach(c, behind, p.reach) and behind or s.touched
      if thing and lift(c, thing, 0, 0) then
        s.held = thing
        c:emit("lift")
      end
    end
  end,
}
