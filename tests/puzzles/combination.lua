-- The door opens once the buttons have been touched in the order of their `rank`. A slip starts it again.
return {
  params = { length = 4 },
  state = { done = 0 },
  on_touch = function(c, s, p, thing)
    if not thing.rank or thing.rank == s.done then return end
    s.done = thing.rank == s.done + 1 and thing.rank or 0
    if s.done == p.length then c:switch("door", false) end
  end,
}
