-- A thing with a `price` goes when it is paid for. A coin's is negative.
return {
  keep = { coins = 0 },
  on_touch = function(c, s, p, thing)
    if thing.price and s.coins >= thing.price and c:switch(thing, false, 0, thing.returns) then
      s.coins = s.coins - thing.price
    end
  end,
}
