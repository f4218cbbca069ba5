# It stands for 5 ticks, lunges 300 x 0.2 = 60 px in 12, and stands for 15. Then it runs 2 px a tick.
character: {jump: {height: 48, duration: 0.4}, scripts: [attack.lua]}
level: {spawn: [0, 0], shapes: [{rect: [-999, -16, 1998, 16]}]}
tests:
  - {name: it stands through the windup, input: 5 attack right, expect: {x: 0, events: {strike: 0}}}
  - {name: the lunge begins in the next tick, input: 6 attack, expect: {x: 5, events: {strike: 1}}}
  - {name: it can't steer until it has recovered, input: 32 attack right, expect: {x: 60, events: {strike: 1}}}
  - {name: then it runs on, input: 42 attack right, expect: {x: 80, state: {"attack.attack[1]": 0}}}
  - {name: it is the same at 240 Hz, tick_rate: 240, input: 168 attack right, expect: {x: 80}}
  - {name: a press in the lunge does nothing, input: 8 attack; 1; 40 attack, expect: {x: 60, events: {strike: 1}}}
  - {name: a press in the recovery lunges again, input: 20 attack; 1; 12 attack, expect: {x: 120, events: {strike: 2}}}
