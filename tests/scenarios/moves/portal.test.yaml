# Under 600 px/s^2, what falls a height h onto the entrance rises h again out of the exit. The entrance is thinner than a
# tick's fall, so the character has landed by the time that its hook runs.
character: {jump: {height: 48, duration: 0.4}, scripts: [portal.lua]}
level:
  spawn: [0, 0]
  shapes: [&floor {rect: [-999, -16, 1998, 16]}]
  zones: [&entrance {name: entrance, rect: [40, 0, 32, 1]}, &exit {name: exit, rect: [200, 300, 16, 16], props: {way_x: 0, way_y: 1}}]
tests:
  - {name: a fall of 200 px becomes a rise of 200, spawn: [56, 201], input: "110", expect: {x: 208, peak: 500}}
  - {name: so does a fall a little longer, spawn: [56, 204], input: "110", expect: {peak: 503}}
  - {name: it is the same at 15 Hz, tick_rate: 15, spawn: [56, 201], input: "28", expect: {peak: 500}}
  # 120 px/s rises 12 px.
  - {name: a walk comes out at its own speed, input: 18 right; 20, expect: {peak: 312}}
  - name: a shape can be the entrance
    level: {spawn: [56, 200], shapes: [{name: entrance, rect: [40, -16, 32, 16]}], zones: [*exit]}
    input: "110"
    expect: {peak: 500}
