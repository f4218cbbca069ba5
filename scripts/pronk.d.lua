---@meta
-- Pronk's scripting API, for the Lua language server. Put `---@type pronk.Script` above a script's `return`.
-- Lengths are in px and times in seconds. x points right and y points up.

--- A shape, a zone or a player, as it is now, in the level's frame. It is read only, and compares with `==`.
---@class pronk.Thing
---@field name string?
---@field kind "solid"|"one_way"|"trigger"|"goal"|"hazard"
---@field on boolean False while it is switched off.
---@field x number Its centre.
---@field y number
---@field left number
---@field right number
---@field bottom number
---@field top number
---@field vx number
---@field vy number
---@field move_x number? A player's stick in this tick.
---@field facing integer? Of a player, or a thing with a `character`.
---@field grounded boolean? Of a player, or a thing with a `character`.
---@field [string] any Any other key reads one of its `props`, or nil.

--- "#rgb", "#rgba", "#rrggbb" or "#rrggbbaa".
---@alias pronk.Color string

--- The character.
---@class (exact) pronk.Character
---@field x number Read only. The bottom centre of the box.
---@field y number Read only.
---@field top number Read only. The box's upper edge as it is now, crouched or tucked.
---@field dt number Read only. Seconds in a tick.
---@field grounded boolean Read only.
---@field air_time number Read only. Seconds since leaving the ground.
---@field about_to_jump boolean Read only. A press, fresh or buffered, will start a ground jump unless `jump_pressed` is cleared.
---@field wall integer Read only. The side that touches a wall: -1, 0 or 1.
---@field normal_x number Read only. The ground's normal, which is straight up in the air.
---@field normal_y number Read only.
---@field gravity number Read only. While rising, before any scale.
---@field jump_height number Read only. Of the full jump.
---@field thing pronk.Thing|false Read only. The thing that this character is, or false for a player.
---@field ground pronk.Thing|false Read only. The thing underfoot.
---@field claimed_by string|false Read only. The name of the script that is in charge.
---@field up integer 1, or -1 for upside down. It stays as written until the character dies.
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
---@field width number For this tick. The centre stays where it can, and the box grows only where there is room.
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
---@field attack_pressed boolean
---@field attack_held boolean
---@field attack_released boolean
---@field grab_pressed boolean
---@field grab_held boolean
---@field grab_released boolean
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
---@return pronk.Thing thing
function Character:probe(dx, dy, ox, oy) end

--- Casts a ray from the box's centre, or from an offset to it.
---@param dx number
---@param dy number
---@param ox? number
---@param oy? number
---@return number|false distance 0 if it starts inside a solid.
---@return number normal_x
---@return number normal_y
---@return pronk.Thing thing
function Character:ray(dx, dy, ox, oy) end

--- A zone of that name which the box, at that offset, overlaps. "hazard" and "goal" match any zone of that kind.
---@param name string
---@param ox? number
---@param oy? number
---@return pronk.Thing|false
function Character:zone(name, ox, oy) end

--- The thing of that name whose centre is nearest to the box's.
---@param name string
---@param range? number
---@return pronk.Thing|false
function Character:nearest(name, range) end

--- Switches a thing, or all of that name. It is an error if one has no `switch`.
---@param thing pronk.Thing|string
---@param on boolean
---@param after? number At once by default.
---@param lasting? number For good by default.
---@return boolean took False if the level lacks the name, or a timed change already waits or lasts.
function Character:switch(thing, on, after, lasting) end

--- Whether the thing has a `switch`, or there are things of that name and all have one.
---@param thing pronk.Thing|string
---@return boolean
function Character:can_switch(thing) end

--- For this tick, this character goes through the thing, or all of that name, and doesn't touch it.
--- A shape that it is inside when the passing stops stays open to it until it is out.
---@param thing pronk.Thing|string
function Character:pass(thing) end

--- Puts a thing with a `character` somewhere with a velocity, and switches it on. A name means the first of it that is off.
---@param thing pronk.Thing|string
---@param x number Its bottom centre.
---@param y number
---@param vx number
---@param vy number
---@return pronk.Thing|false thing False if there is none, or no room.
function Character:launch(thing, x, y, vx, vy) end

--- Gives a thing's or a player's scripts `on_event` in the next tick.
---@param thing pronk.Thing
---@param name string
---@param value? number
---@return boolean sent False if it is off, or has been sent too much in this tick.
function Character:send(thing, name, value) end

--- Teleports the bottom centre of the box, keeping the velocity.
---@param x number
---@param y number
---@return boolean moved False if there is no room.
function Character:place(x, y) end

--- Dies at the end of this tick.
function Character:die() end

--- Says where the character starts again after dying, as low as it is now: here by default.
---@param x? number
---@param y? number
---@param thing? pronk.Thing|false The place moves with it. "Here" moves with the ground.
---@return boolean took False if fixed ground leaves no room there. The earlier checkpoint then stands.
function Character:checkpoint(x, y, thing) end

--- Puts this script in charge. The one that was gets `on_interrupt`.
function Character:claim() end

--- Gives up this script's claim, if it has it.
function Character:release() end

--- Another script's state value, or nil. A list comes as a copy.
---@param script string
---@param name string
---@return any
function Character:peek(script, name) end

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

--- In `on_draw`.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param color? pronk.Color
function Character:line(x1, y1, x2, y2, color) end

--- In `on_draw`: an outline.
---@param x number
---@param y number
---@param radius number
---@param color? pronk.Color
function Character:circle(x, y, radius, color) end

--- In `on_draw`: one line of text, by its bottom centre.
---@param x number
---@param y number
---@param text string|number
---@param color? pronk.Color
function Character:text(x, y, text, color) end

--- In `on_draw`: a small gauge, by its bottom centre.
---@param x number
---@param y number
---@param share number How full it is, from 0 to 1.
---@param color? pronk.Color
function Character:bar(x, y, share, color) end

--- In `on_draw`: lays a colour over the sprite, as strongly as its alpha says.
---@param color pronk.Color
function Character:tint(color) end

--- What the script declared in `state` and `keep`: numbers, booleans, its own strings, things, and lists of those.
---@alias pronk.State table<string, any>
--- What the script declared in `params`, in px and seconds.
---@alias pronk.Params table<string, any>

---@alias pronk.Value number|boolean|string

---@alias pronk.Hook fun(c: pronk.Character, s: pronk.State, p: pronk.Params)
---@alias pronk.ImpactHook fun(c: pronk.Character, s: pronk.State, p: pronk.Params, speed: number)
---@alias pronk.NameHook fun(c: pronk.Character, s: pronk.State, p: pronk.Params, name: string)

---@class (exact) pronk.Script
---@field params? table<string, pronk.Value|pronk.Value[]> Defaults, with units. YAML overrides them.
---@field state? table<string, pronk.Value|pronk.Value[]> What the script remembers. A value that starts as false may hold a thing. A list keeps its length.
---@field keep? table<string, pronk.Value|pronk.Value[]> The same, but dying doesn't reset it.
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
---@field on_touch? fun(c: pronk.Character, s: pronk.State, p: pronk.Params, thing: pronk.Thing, vx: number, vy: number) The box starts to touch a zone, or a shape with a name or props, at this velocity.
---@field on_interrupt? pronk.NameHook The script of that name has taken this one's claim.
---@field on_draw? pronk.Hook Runs only for a picture, and may only read.
