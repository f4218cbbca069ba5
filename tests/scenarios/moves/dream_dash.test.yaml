# A dash makes 4 px a tick for 15 ticks. The block is from x = 40 to 140, so the 12 px body is clear of it at 146.
character: &dasher {jump: {height: 48, duration: 0.4}, scripts: [dream_dash.lua]}
level: {spawn: [0, 0], shapes: [{rect: [-99, -16, 400, 16]}, {name: dream, rect: [40, 0, 100, 64]}]}
tests:
  - {name: the block stops a walk, input: 60 right, expect: {x: 34}}
  - {name: a dash goes through on the floor beneath, input: 60 action, expect: {x: 148, y: 0, events: {fall: 0, wall: 0}}}
  - {name: the block is solid again behind it, input: 60 action; 30 left, expect: {x: 146}}
  - {name: a dash in the air keeps its height, spawn: [0, 30], input: 37 action, expect: {x: 148, y: 30}}
  - name: the wall behind a block still stops it
    level: {spawn: [0, 0], shapes: [{rect: [-99, -16, 400, 16]}, {name: dream, rect: [40, 0, 40, 64]}, {rect: [80, 0, 16, 64]}]}
    input: 60 action
    expect: {x: 74, events: {die: 0}}
  - name: it goes through a map's cells too
    level: {legend: {D: {name: dream, kind: solid}}, map: "..DDD..\nP.DDD..\n#######"}
    input: 30 action
    expect: {x: 88, y: 16}
  - name: it works upside down
    character: {<<: *dasher, scripts: [flip, dream_dash.lua]}
    level: {spawn: [0, 0], shapes: [{rect: [-99, -16, 400, 16]}, {rect: [-99, 64, 400, 16]}, {name: dream, rect: [40, 0, 100, 64]}]}
    input: 40 jump; 60 action
    expect: {x: 148, y: 48, grounded: true}
