return {
  on_touch = function(c, s, p, thing)
    if thing.name == "target" then c:switch("door", false) end
  end,
}
