-- For a thing: `shoot` fires to the left whenever it has a shot to spare.
return {
  on_tick = function(c) c.facing, c.attack_pressed = -1, true end,
}
