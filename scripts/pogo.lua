-- Down and `attack` in the air strikes downwards, and bounces off a hazard or a zone called `enemy`.
-- The target's props `height` and `reach` override the parameters.

local MOST_LOOKS = 64 -- a hook may search the level only so often

--- The first target under the feet, short of any floor, and whether it is within reach.
---@param c pronk.Character
---@param p pronk.Params
---@return pronk.Thing|false target
---@return boolean? in_reach
local function look_down(c, p)
  local sight = math.min(math.max(p.sight, p.reach), MOST_LOOKS * c.height)
  local room = c:probe(0, -sight) or sight
  -- A box at a time, so that nothing lies between two looks.
  for step = 1, math.ceil(room / c.height) do
    local depth = math.min(step * c.height, room)
    local target = c:zone("enemy", 0, -depth) or c:zone("hazard", 0, -depth)
    if target then
      -- A fast fall must not pass the whole reach between two ticks.
      local reach = math.max(target.reach or p.reach, (target.vy * c.up - c.vy) * c.dt + 1)
      return target, depth <= reach or c:zone(target.name, 0, -reach) ~= false
    end
  end
  return false
end

---@type pronk.Script
return {
  params = {
    height = "3 tiles",
    reach = "1 tile",
    time = "0.1 s",    -- a strike lasts this long, so a press may be a little early
    sight = "8 tiles", -- further above a target, `attack` is not read, so the planner doesn't try it
  },
  state = { striking = 0, rising = false },

  on_land = function(c, s) s.striking = 0 end,

  on_air_tick = function(c, s, p)
    s.striking = c:countdown(s.striking)
    s.rising = s.rising and c.vy > 0 and not c.claimed_by
    local target, in_reach = look_down(c, p)
    if target and c.attack_pressed and c.move_y < -0.5 then s.striking = math.max(p.time, c.dt) end
    if s.striking > 0 or s.rising then c:animate("pogo") end
    -- A jump in coyote time would cut the bounce short, and so would any in its first tick.
    if s.rising and c.about_to_jump then c.jump_pressed = false end
    if s.striking == 0 or not target or not in_reach then return end

    -- Taking the claim for a moment ends a dash or a ground pound.
    c:claim()
    c:release()
    s.striking = 0
    s.rising = true
    c.jump_pressed = false
    c.vy = math.sqrt(2 * c.gravity * (target.height or p.height))
    c:emit("pogo")
    c:emit("bounce")
    c:emit("refill")
  end,
}
