# At 120 px/s, the place is noted every 30 px: at 0, 30, 60, 90 and 120 in the first 70 ticks.
character: {jump: {height: 48, duration: 0.4}, scripts: [recall.lua]}
level: {spawn: [0, 0], shapes: [{rect: [-999, -16, 1998, 16]}]}
tests:
  - {name: the trail has the last four places, input: 70 right, expect: {x: 140, state: {"recall.x[1]": 30, "recall.x[4]": 120}}}
  - {name: a recall goes to the oldest, input: 70 right; 1 action, expect: {x: 30, y: 0}}
  - {name: an early recall goes to the spawn, spawn: [50, 0], input: 20 right; 1 action, expect: {x: 50}}
  # A quarter of a second into a jump of 240 px/s, it is 60 - 18.75 px up. It falls 0.083 px in the tick of the recall.
  - {name: a recall goes back into the air, input: 70 jump; 1 action, expect: {y: {about: 41.25, within: 0.1}}}
