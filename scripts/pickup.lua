-- Keys, coins and crystals: touching a zone that has a `switch` and one of these props takes it away.
--   opens    the name of the things to switch off with it, or a list of names
--   emits    an event, such as `refill`
--   returns  the time after which it is back
---@type pronk.Script
return {
  on_touch = function(c, s, p, thing)
    local is_shape = thing.kind == "solid" or thing.kind == "one_way"
    local is_pickup = thing.opens or thing.emits or thing.returns
    if is_shape or not is_pickup or not c:can_switch(thing) then return end

    c:switch(thing, false, 0, thing.returns)
    if thing.emits then c:emit(thing.emits) end

    local doors = type(thing.opens) == "table" and thing.opens or { thing.opens }
    for _, name in ipairs(doors) do
      c:switch(name, false)
    end
  end,
}
