# The anchor is at (0, 108), and the box's middle starts at (-48, 72): a rope of 60 px, and a drop of 24.
# Under 600 px/s^2 the bottom is passed at sqrt(2 g h) = 169.7 px/s. The period, 2 pi sqrt(l / g) times 1.0565 for this
# amplitude of 53 degrees, is 2.1 s.
character: &plain {jump: {height: 48, duration: 0.4}, scripts: [rope]}
level: {spawn: [-48, 64], zones: [&anchor {name: anchor, rect: [-4, 104, 8, 8]}]}
tests:
  - {name: a rope passes the bottom at full speed, input: 31 grab, expect: {y: {about: 40, within: 0.1}, vx: {about: 169.7, within: 1}}}
  - {name: a rope swings as high on the far side, input: 63 grab, expect: &far {x: {about: 48, within: 0.1}, y: {about: 64, within: 0.1}}}
  - {name: a rope is the same at 240 Hz, tick_rate: 240, input: 252 grab, expect: *far}
  - {name: a rope keeps its energy for ten swings, input: 1323 grab, expect: {x: {about: 48, within: 0.5}, peak: {max: 64.1}}}
  - {name: a rope gains nothing at 10 Hz, tick_rate: 10, input: 600 grab, expect: {peak: {max: 65.5}, y: {min: 39.9}}}
  - {name: steering swings higher, input: 63 grab right, expect: {peak: {min: 80}}}
  - name: letting go keeps the velocity
    character: {<<: *plain, run: {air_control: 0}}
    input: 31 grab; 30
    expect: {vx: {about: 169.7, within: 1}, y: {about: -35, within: 4}}
  - {name: a jump leaves the rope and doesn't catch it again, input: 31 grab; 40 grab jump, expect: {peak: {about: 72, within: 0.1}, events: {rope: 1}}}
  - {name: a slack rope doesn't push, spawn: [0, 160], input: 30 grab, expect: {y: {about: 85, within: 3}, events: {rope: 1}}}
  - {name: a rope is 5 tiles long at most, spawn: [0, 19], input: 10 grab, expect: {events: {rope: 0}}}
  - name: an anchor's prop sets the range
    level: {spawn: [0, 0], zones: [{<<: *anchor, props: {range: 7 tiles}}]}
    input: 60 grab
    expect: {y: 0}
  - name: a rope doesn't go through a wall
    level: {spawn: [0, 40], shapes: [{rect: [-99, 70, 198, 8]}], zones: [*anchor]}
    input: 10 grab
    expect: {events: {rope: 0}}
  - name: a rope goes with its anchor
    level: {spawn: [0, 40], zones: [{<<: *anchor, path: [[0, 0], [0, 99]], speed: 30}]}
    input: 60 grab
    expect: {y: {about: 70, within: 0.6}}
  - name: a rope works upside down
    character: {<<: *plain, scripts: [flip, rope]}
    level: {spawn: [-48, 136], shapes: [{rect: [-60, 120, 8, 16]}], zones: [*anchor]}
    input: 63 grab jump
    expect: {x: {about: 48, within: 1}, y: {about: 136, within: 1}, peak: {about: 160, within: 0.5}}
  - {name: a solid anchor doesn't hide itself, level: {spawn: [-48, 64], shapes: [{name: anchor, rect: [-30, 104, 60, 8]}]}, input: 1 grab, expect: {events: {rope: 1}}}
  # The anchor goes off behind a wall. Held against that, the rope would pull ever faster as it came level.
  - name: a snagged rope is let go, and doesn't fling
    level: {spawn: [0, 20], shapes: [{rect: [-99, -16, 198, 16]}, {rect: [40, 0, 16, 90]}, {rect: [20, 60, 30, 30]}], zones: [{<<: *anchor, path: [[0, 0], [600, 0]], speed: 60}]}
    input: 260 grab
    expect: {x: {max: 34}, y: 0, peak: {max: 44}, events: {rope: 1}}
  # The rope pulls at 200 + 100 px/s at most. From the anchor's height, where the feet are at 100, that rises 75 px.
  - name: a rope doesn't whip the body up a wall
    tick_rate: 240
    level: {spawn: [0, 20], shapes: [{rect: [40, -900, 16, 2000]}], zones: [{<<: *anchor, path: [[0, 0], [600, 0]], speed: 200}]}
    input: 480 grab
    expect: {peak: {max: 175}, anim: fall_loop}
  # The rope is sqrt(30^2 + 48^2) long, and the wall keeps the box's middle 30 px to the side.
  - name: a rope holds a body that rests against a wall
    level: {spawn: [-30, 52], shapes: [{rect: [-24, 0, 8, 62]}], zones: [*anchor]}
    input: 600 grab
    expect: {y: {about: 52, within: 0.2}, anim: swing}
