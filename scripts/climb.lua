-- Hold `grab` against a wall to cling to it, and climb with up and down. Jump goes up the wall, or off it when steering away.
-- It all costs stamina, which the ground and `refill` give back. A wall's props override the speeds and the costs.

local STEEP = 0.5  -- a wall's normal points up or down by less than this
local PUSHED = 0.5 -- of the stick

---@param c pronk.Character
---@param s pronk.State
local function let_go(c, s)
  s.side = 0
  c:release()
end

---@type pronk.Script
return {
  params = {
    speed = "60 px/s",
    down_speed = "80 px/s",
    kick_speed = "130 px/s", -- of a jump off the wall, which is free
    reach = "2 px",
    stamina = 110,
    climb_cost = 45,         -- for a second of going up
    hold_cost = 10,          -- for a second of keeping still
    jump_cost = 27.5,
  },
  state = { side = 0, spent = 0 },

  on_tick = function(c, s, p)
    if c.grounded then s.spent = 0 end
    local clinging = s.side ~= 0
    local is_busy = c.claimed_by and not c:peek(c.claimed_by, "allows_climbing")
    if not clinging and (is_busy or s.spent >= p.stamina) then return end

    local side = clinging and s.side or c.facing
    local gap, _, normal_y, wall = c:probe(side * p.reach, 0)
    if not gap or math.abs(normal_y) > STEEP then
      -- The feet have passed the top of the wall, so step onto it.
      if clinging and c.move_y > 0 and c:move(side * c.width / 2, 0) then c.vy = 0 end
      return let_go(c, s)
    end

    -- A jump runs its course before the wall is caught.
    local wall_vy = wall.vy * c.up
    if not c.claimed_by and c.vy > math.max(wall_vy, 0) then return end
    if s.spent >= p.stamina or not c.grab_held or (c.grounded and c.move_y < PUSHED) then return let_go(c, s) end
    s.side = side
    c:claim()

    if c.jump_pressed and not c.grounded then
      if c.move_x * side < -PUSHED then
        c.vx = -side * (wall.kick_speed or p.kick_speed)
      else
        s.spent = s.spent + (wall.jump_cost or p.jump_cost)
      end
      if c:jump() and wall_vy > 0 then c:push(0, wall_vy) end
      return
    end

    local speed = wall.down_speed or p.down_speed
    if c.move_y > 0 then
      speed = wall.speed or p.speed
      s.spent = s.spent + (wall.climb_cost or p.climb_cost) * c.dt
    elseif c.move_y == 0 then
      s.spent = s.spent + (wall.hold_cost or p.hold_cost) * c.dt
    end
    c:move(side * gap, 0)
    c.vx = wall.vx
    c.vy = wall_vy + c.move_y * speed
    c.gravity_scale = 0
    c.max_fall = math.huge
    c.facing = side
    c:animate(c.move_y == 0 and "cling" or "climb")
  end,

  on_jump = let_go,
  on_interrupt = let_go,

  on_event = function(c, s, p, name)
    if name == "refill" then s.spent = 0 end
  end,

  on_draw = function(c, s, p)
    if s.spent == 0 then return end
    local left = math.max(0, 1 - s.spent / p.stamina)
    c:bar(c.x, c.top + 10, left, left > 0.25 and "#8e8" or "#e46")
  end,
}
