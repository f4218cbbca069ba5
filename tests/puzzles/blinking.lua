-- `tick` and `tock` take turns to be there.
return {
  state = { frame = 0 },
  on_tick = function(c, s)
    s.frame = (s.frame + 1) % 180
    if s.frame % 90 == 1 then
      c:switch("tick", s.frame == 1)
      c:switch("tock", s.frame ~= 1)
    end
  end,
}
