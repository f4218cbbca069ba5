---@meta
-- Pronk's scripting API, for the Lua language server. Put `---@type pronk.Script` above a script's `return`.
-- Lengths are in px and times in seconds. x points right and y points up.

--- The character.
---@class (exact) pronk.Character
---@field x number Read only. The bottom centre of the box.
---@field y number Read only.
---@field width number Read only.
---@field dt number Read only. Seconds in a tick.
---@field grounded boolean Read only.
---@field air_time number Read only. Seconds since leaving the ground.
---@field wall integer Read only. The side that touches a wall: -1, 0 or 1.
---@field normal_x number Read only. The ground's normal, which is straight up in the air.
---@field normal_y number Read only.
---@field gravity number Read only. While rising, before any scale.
---@field jump_height number Read only. Of the full jump.
---@field vx number On the ground, the speed along it. Writing it replaces this tick's steering.
---@field vy number Writing it can leave the ground, and outside `on_jump` it ends the jump's hold.
---@field facing integer -1 or 1. It follows the last `move_x` that wasn't 0.
---@field gravity_scale number For this tick. It starts at 1 and may be negative.
---@field max_fall number For this tick. `math.huge` for none.
---@field run_speed number For this tick. `math.huge` for none.
---@field acceleration number For this tick. `math.huge` for instant.
---@field deceleration number For this tick. `math.huge` for instant.
---@field air_control number For this tick.
---@field height number For this tick. The feet stay in place, and the box regrows only where there is room.
---@field move_x number The stick, from -1 to 1. Later scripts and the steering see a change.
---@field move_y number
---@field jump_pressed boolean Clearing it also drops a buffered press.
---@field jump_held boolean
---@field jump_released boolean
---@field action_pressed boolean
---@field action_held boolean
---@field action_released boolean
---@field special_pressed boolean
---@field special_held boolean
---@field special_released boolean
local Character = {}

--- Takes off at once. It works once a tick, in any hook but `on_jump`.
---@param height? number The character's own by default.
---@return boolean jumped False if something else has jumped in this tick.
function Character:jump(height) end

--- Adds velocity, and leaves steering and the hold alone.
---@param dx number
---@param dy number
function Character:push(dx, dy) end

--- Moves the box, stopping at the first solid.
---@param dx number
---@param dy number
---@return boolean whole_way
function Character:move(dx, dy) end

--- Drops through the one-way platform underfoot.
---@return boolean dropped
function Character:drop() end

--- Sweeps the box from an offset, without moving it.
---@param dx number
---@param dy number
---@param ox? number
---@param oy? number
---@return number|false distance 0 if the offset box is inside a solid.
---@return number normal_x
---@return number normal_y
function Character:probe(dx, dy, ox, oy) end

--- `time` less one tick, or 0 when under half a tick would remain.
---@param time number
---@return number
function Character:countdown(time) end

---@param name string
---@return boolean
function Character:in_zone(name) end

--- Adds an event to the trace, and sends it to `on_event` in the next tick.
---@param name string
---@param value? number
function Character:emit(name, value) end

--- Plays a clip for this tick.
---@param clip string
function Character:animate(clip) end

--- In [0, 1), from the character's own state.
---@return number
function Character:random() end

--- What the script declared in `state`: numbers and booleans.
---@alias pronk.State table<string, any>
--- What the script declared in `params`, in px and seconds.
---@alias pronk.Params table<string, any>

---@alias pronk.Hook fun(c: pronk.Character, s: pronk.State, p: pronk.Params)
---@alias pronk.ImpactHook fun(c: pronk.Character, s: pronk.State, p: pronk.Params, speed: number)
---@alias pronk.NameHook fun(c: pronk.Character, s: pronk.State, p: pronk.Params, name: string)

---@class (exact) pronk.Script
---@field params? table<string, number|boolean|string|(number|boolean|string)[]> Defaults, with units. YAML overrides them.
---@field state? table<string, number|boolean> All that the script may remember.
---@field on_spawn? pronk.Hook At the start and after dying.
---@field on_event? fun(c: pronk.Character, s: pronk.State, p: pronk.Params, name: string, value: number?) For each event of the last tick.
---@field on_tick? pronk.Hook
---@field on_ground_tick? pronk.Hook After `on_tick`.
---@field on_air_tick? pronk.Hook After `on_tick`.
---@field on_air_jump? pronk.Hook While a press waits and no ground jump is possible. `c:jump` takes it.
---@field on_jump? pronk.NameHook After any take-off. The name is `ground`, or the script that jumped.
---@field on_leave_ground? pronk.Hook
---@field on_apex? pronk.Hook
---@field on_land? pronk.ImpactHook
---@field on_wall? pronk.ImpactHook
---@field on_ceiling? pronk.ImpactHook
---@field on_enter? pronk.NameHook The box starts to overlap a zone.
---@field on_exit? pronk.NameHook
