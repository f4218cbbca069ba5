-- The door is open only while a crate is on the plate.
return {
  on_tick = function(c)
    local crate, plate = c:nearest("crate"), c:nearest("plate")
    c:switch("door", not (crate and math.abs(crate.x - plate.x) < 12))
  end,
}
