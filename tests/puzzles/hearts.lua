-- Each thorn costs a heart, and the last heart is death.
return {
  params = { hearts = 3 },
  state = { lost = 0 },
  on_touch = function(c, s, p, thing)
    if thing.name == "thorn" then s.lost = s.lost + 1 end
    if thing.name == "herb" then s.lost = 0 end
    if s.lost >= p.hearts then c:die() end
  end,
}
