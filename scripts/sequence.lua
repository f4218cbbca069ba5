-- A module for a move in steps, which are written in the order in which they happen. Its place among them is a value of
-- the script's state, so it rewinds like any other.

--- A step with none of `time`, `frames` and `till` lasts until it is stopped if it has a `tick`, and else no time at all.
---@class (exact) pronk.Step
---@field name? string For `at` and `start`.
---@field time? number|string|fun(c: pronk.Character, s: pronk.State, p: pronk.Params): number Seconds, or the name of a parameter.
---@field frames? number Sixtieths of a second, whatever the tick rate.
---@field till? fun(c: pronk.Character, s: pronk.State, p: pronk.Params): any Asked before each `tick`. Once it is true, the step is over.
---@field start? pronk.Hook Called once, as the step begins.
---@field tick? pronk.Hook Called in each tick that the step lasts.

---@class pronk.Sequence
---@field private key string
---@field private steps pronk.Step[]
local Sequence = {}
Sequence.__index = Sequence

local STEP, LEFT = 1, 2 -- the entries of its state: the step's number or 0, and the seconds that the step has left
local NOT_BEGUN = -1
local KINDS = {
  name = { string = true },
  time = { number = true, string = true, ["function"] = true },
  frames = { number = true },
  till = { ["function"] = true },
  start = { ["function"] = true },
  tick = { ["function"] = true },
}

--- Blames the line of the script that called this module. `depth` counts the calls since.
---@param depth integer
---@param message string
---@param help string
local function refuse(depth, message, help) error(message .. "\n" .. help, depth + 2) end

---@param self pronk.Sequence
---@param s pronk.State
---@return number[]
local function place_in(self, s)
  if getmetatable(self) ~= Sequence or type(s) ~= "userdata" then
    refuse(2, "a sequence's calls need a colon, and the script's `s`", "write `move:start(s)` and `move:run(c, s, p)`")
  end
  local key = self.key
  local place = s[key]
  if type(place) ~= "table" or #place ~= 2 then
    refuse(2, ("`s.%s` is not a sequence's state"):format(key), ("declare it with `state = { %s = sequence.idle() }`"):format(key))
  end
  return place
end

--- Goes to the first step, or to the one of that name. It begins at the next `run`.
---@param s pronk.State
---@param name? string
function Sequence:start(s, name)
  if type(name) == "userdata" then refuse(1, "`start` takes `s`, and perhaps a step's name", "write `move:start(s)`") end
  local place = place_in(self, s)
  for number, step in ipairs(self.steps) do
    if name == nil or step.name == name then
      place[STEP], place[LEFT] = number, NOT_BEGUN
      return
    end
  end
  refuse(1, ("the sequence `%s` has no step `%s`"):format(self.key, name), "give one of its steps that `name`")
end

---@param s pronk.State
function Sequence:stop(s)
  local place = place_in(self, s)
  place[STEP], place[LEFT] = 0, 0
end

--- The present step's name, or else its number. False while the sequence is not running.
---@param s pronk.State
---@return string|integer|false
function Sequence:at(s)
  local number = place_in(self, s)[STEP]
  local step = self.steps[number]
  return step ~= nil and (step.name or number)
end

---@param step pronk.Step
---@param c pronk.Character
---@param s pronk.State
---@param p pronk.Params
---@return number|nil seconds Nil for a step that is not timed.
local function duration(step, c, s, p)
  local time = step.frames and step.frames / 60 or step.time
  if type(time) == "function" then return time(c, s, p) end
  if type(time) ~= "string" then return time end
  local known = "write seconds as a number, or one of the script's `params`:"
  for name, value in pairs(p) do
    if type(value) == "number" and name == time then return value end
    if type(value) == "number" then known = ("%s `%s`"):format(known, name) end
  end
  refuse(2, ("a step's `time` is `%s`, which is no time in `params`"):format(time), known)
end

--- Does this tick's share of the sequence, if it is running. Call it once a tick.
---@param c pronk.Character
---@param s pronk.State
---@param p pronk.Params
---@return boolean running False once the last step is over.
function Sequence:run(c, s, p)
  local place = place_in(self, s)
  while true do
    local number = place[STEP]
    local step = self.steps[number]
    if not step then break end
    if place[LEFT] == NOT_BEGUN then
      -- State is finite, and so is a time of `none` here.
      place[LEFT] = math.max(0, math.min(duration(step, c, s, p) or 1, 1e15))
      if step.start then step.start(c, s, p) end
    elseif place[LEFT] == 0 or not (step.time or step.frames or step.till or step.tick) or step.till and step.till(c, s, p) then
      -- `till` may have stopped the sequence, or started another step.
      if place[STEP] == number and place[LEFT] ~= NOT_BEGUN then place[STEP], place[LEFT] = number + 1, NOT_BEGUN end
    else
      if step.time or step.frames then place[LEFT] = c:countdown(place[LEFT]) end
      if step.tick then step.tick(c, s, p) end
      return true
    end
  end
  place[STEP], place[LEFT] = 0, 0
  return false
end

local sequence = {}

--- The value with which to declare a sequence in `state`.
---@return number[]
function sequence.idle() return { 0, 0 } end

---@param key string The name of its value in `state`.
---@param steps pronk.Step[]
---@return pronk.Sequence
function sequence.new(key, steps)
  if type(key) ~= "string" or type(steps) ~= "table" or #steps == 0 then
    refuse(1, "`sequence.new` needs a name and a list of steps", "write `sequence.new(\"dive\", { { frames = 5 }, { time = 0.2, tick = rise } })`")
  end
  for number, step in ipairs(steps) do
    local what = ("step %d of the sequence `%s`"):format(number, key)
    if type(step) ~= "table" then refuse(1, what .. " must be a table", "write `{ time = 0.2, tick = function(c, s, p) end }`") end
    for field, value in pairs(step) do
      if not KINDS[field] then
        refuse(1, ("%s has an unknown key `%s`"):format(what, field), "a step may have `name`, `time`, `frames`, `till`, `start` and `tick`")
      elseif not KINDS[field][type(value)] then
        refuse(1, ("in %s, `%s` can't be a %s"):format(what, field, type(value)), "`till`, `start` and `tick` are functions, and `frames` is a number")
      end
    end
    if type(step.time) == "string" and tonumber(step.time:sub(1, 1)) then
      refuse(1, ("in %s, `time` can't have a unit"):format(what), "write seconds as a plain number, or the name of one of the script's `params`")
    end
    if step.time and step.frames then refuse(1, what .. " has both `time` and `frames`", "keep one") end
  end
  return setmetatable({ key = key, steps = steps }, Sequence)
end

return sequence
