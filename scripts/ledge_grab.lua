-- Fall past a ledge while steering into it to hang there. Jump climbs, and down or away lets go.

---@type pronk.Hook
local function let_go(c, s)
  s.side = 0
  c:release()
end

--- High enough for the feet to get onto the ledge, even one that rises.
---@type pronk.Hook
local function leap(c, s, p)
  local lift = math.max(c.vy, 0)
  if c:jump(c.height >= c.jump_height and c.height + p.reach or nil) then c:push(0, lift) end
end

---@type pronk.Script
return {
  params = { reach = "2 px" },  -- how far below the head, and from the body, a ledge is still caught
  state = { side = 0 },

  on_tick = function(c, s, p)
    local side, slack = s.side, c.height / 2
    if side == 0 then
      if c.grounded or c.vy > 0 or c.move_x == 0 or c.claimed_by then return end
      side, slack = c.move_x > 0 and 1 or -1, 0
    end

    -- The ledge is looked for in every tick, with some slack once it is held, so the hanger follows one that moves.
    local gap, _, _, wall = c:probe(side * (p.reach + slack), 0)
    local rise  -- from the head to the top of the ledge
    if gap and c.move_y > -0.5 and c.move_x * side >= 0 then
      local hand = side * (c.width / 2 + gap + 1)
      local fall = math.max(0, wall.vy * c.up - c.vy) * c.dt
      local drop, _, normal_y = c:ray(0, -fall - p.reach - slack * 2, hand, c.height / 2 + slack)
      rise = drop and drop > 0.01 and normal_y > 0.6 and slack - drop
    end
    -- The body must fit on the ledge, and the feet must stay off the floor.
    local holds = rise
      and not c:ray(0, c.height - 0.02, side * (c.width / 2 + gap + 1), c.height / 2 + rise + 0.01)
      and not c:probe(0, math.min(rise, 0) - 1)
      and c:move(side * gap, rise)

    if holds and s.side == 0 then
      s.side = side
      c:claim()
      c:emit("ledge_grab")
    elseif not holds and s.side ~= 0 then
      -- Away and jump together is still a jump.
      if c.jump_pressed then leap(c, s, p) end
      s.side = 0
      c:release()
    end
  end,

  on_air_tick = function(c, s, p)
    if s.side == 0 then return end
    if c.jump_pressed then return leap(c, s, p) end
    local gap, _, _, wall = c:probe(s.side * p.reach, 0)
    c.vx = gap and wall.vx or 0
    c.vy = gap and wall.vy * c.up or 0
    c.gravity_scale = 0
    c.max_fall = math.huge
    c:animate("wall_slide")
  end,

  on_jump = let_go,
  on_land = let_go,
  on_interrupt = let_go,
}
