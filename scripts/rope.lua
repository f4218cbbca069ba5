-- Hold `grab` in the air to swing from the nearest thing called `anchor`. Steer to swing higher, and let go or jump to
-- fly off. An anchor's props override the parameters.

local STRETCH = 0.01 -- px. A rope that is longer than it was by this much has been held back
local TAKE_UP = 100  -- px/s by which such a rope may pull the body faster than its anchor goes

---@param x number
---@param y number
---@return number
local function magnitude(x, y) return math.sqrt(x * x + y * y) end

--- From the anchor to the middle of the box, in the character's frame, and how far that is.
---@param c pronk.Character
---@param anchor pronk.Thing
---@return number x, number y, number distance
local function offset(c, anchor)
  local x = c.x - anchor.x
  local y = ((c.y + c.top) / 2 - anchor.y) * c.up
  return x, y, magnitude(x, y)
end

--- Takes hold of an anchor that is in range and in sight. The one just left needs a fresh press.
---@type pronk.Hook
local function catch(c, s, p)
  local anchor = c:nearest("anchor")
  if not anchor then return end
  local x, y, distance = offset(c, anchor)
  if distance > (anchor.range or p.range) or distance == 0 then return end
  -- An anchor may be a solid, or be set in one.
  local gap, _, _, obstacle = c:ray(-x, -y)
  if gap and obstacle ~= anchor and gap < distance - (anchor.top - anchor.bottom) then return end
  if not c.grab_held or (anchor == s.anchor and not c.grab_pressed) then return end
  s.anchor = anchor
  s.length = distance
  c:claim()
  c:emit("rope")
end

--- Falls freely for a tick, and then lets the rope pull, along itself, just enough to keep its length.
--- That neither gains nor loses energy, and a slack rope needs no case of its own.
---@type pronk.Hook
local function swing(c, s, p)
  local anchor = s.anchor
  local x, y, distance = offset(c, anchor)
  local vx = c.vx + c.move_x * (anchor.pump or p.pump) * c.dt
  local vy = c.vy - c.gravity * c.dt
  local free_speed = magnitude(vx, vy)
  local next_x = x + (vx - anchor.vx) * c.dt
  local next_y = y + (vy - anchor.vy * c.up) * c.dt
  local excess = next_x * next_x + next_y * next_y - s.length * s.length
  if excess > 0 and distance > 0 then
    local along = (next_x * x + next_y * y) / distance
    local pull = (along - math.sqrt(math.max(0, along * along - excess))) / c.dt
    vx = vx - pull * x / distance
    vy = vy - pull * y / distance
  end
  -- To make up a snag's whole stretch in one tick would fling the body.
  if distance > s.length + STRETCH then
    local most = math.max(free_speed, magnitude(anchor.vx, anchor.vy) + TAKE_UP)
    local share = math.min(1, most / magnitude(vx, vy))
    vx, vy = vx * share, vy * share
  end
  c.vx = vx
  c.vy = vy
  c.gravity_scale = 0
  c.max_fall = math.huge
  c:animate("swing")
end

--- Whether the body is held back, and the rope is stretched by more than the body's height.
---@param c pronk.Character
---@param s pronk.State
---@return boolean
local function is_snagged(c, s)
  local _, _, distance = offset(c, s.anchor)
  return distance > s.length + c.height
end

---@type pronk.Hook
local function let_go(c, s)
  s.length = 0
  c:release()
end

---@type pronk.Script
return {
  params = {
    range = "5 tiles",
    pump = "200 px/s^2", -- from steering
    height = "2 tiles",  -- that a jump adds to the rise of the swing
  },
  state = { anchor = false, length = 0 },

  on_air_tick = function(c, s, p)
    if s.length == 0 and not c.claimed_by then catch(c, s, p) end
    if s.length == 0 then return end
    if not c.grab_held or not s.anchor or not s.anchor.on or is_snagged(c, s) then
      let_go(c, s, p)
    elseif c.jump_pressed then
      local rise = math.max(c.vy, 0)
      c:jump((s.anchor.height or p.height) + rise * rise / (2 * c.gravity))
    else
      swing(c, s, p)
    end
  end,

  on_jump = let_go,
  on_interrupt = let_go,
  on_land = function(c, s, p)
    let_go(c, s, p)
    s.anchor = false
  end,

  on_draw = function(c, s)
    if s.length > 0 and s.anchor then c:line(s.anchor.x, s.anchor.y, c.x, (c.y + c.top) / 2, "#e8d6be") end
  end,
}
