# The surface is at 160. A body of 16 px floats with 60% of it under, so its feet are at 150.4.
character: &plain {jump: {height: 48, duration: 0.4}, scripts: [swim]}
level: {spawn: [0, 150.3], shapes: [&floor {rect: [-1000, -16, 2000, 16]}], zones: [&pool {name: water, rect: [-500, 0, 1000, 160]}]}
tests:
  - {name: a swimmer floats up to the surface, spawn: [0, 0], input: "480", expect: &afloat {y: 150.4, vy: 0, anim: swim}}
  - {name: a swimmer floats at 10 Hz, spawn: [0, 0], tick_rate: 10, input: "80", expect: *afloat}
  - {name: water breaks a fall and refills once, spawn: [0, 300], input: "480", expect: {<<: *afloat, events: {land: 0, refill: 1}}}
  - {name: up doesn't leave the water, input: 120 up, expect: *afloat}
  - {name: a swimmer dives and swims, input: 90 down right, expect: {vx: 80, vy: -80}}
  # After one lag, 1 - 1/e of the speed.
  - {name: the lag is the same at 240 Hz, tick_rate: 240, input: 36 right, expect: {vx: 50.57}}
  - {name: jump leaps out from the surface, input: 120; 30 jump, expect: {peak: 198.4}}
  - {name: jump does nothing in the deep, spawn: [0, 50], input: 10 jump, expect: {events: {jump: 0}}}
  - name: the water's props override the parameters
    level: {spawn: [0, 50], zones: [{<<: *pool, props: {speed: 30, float_speed: 0}}]}
    input: 90 right
    expect: {vx: 30, y: 50}
  - name: a puddle is waded
    level: {spawn: [0, 0], shapes: [*floor], zones: [{name: water, rect: [-500, 0, 1000, 6]}]}
    input: 30 right
    expect: {x: 60, grounded: true}
  - name: a pool of two zones has one surface
    level: {spawn: [0, 0], zones: [{name: water, rect: [-99, 0, 198, 80]}, {name: water, rect: [-99, 80, 198, 80]}]}
    input: "480"
    expect: *afloat
  - name: thin layers of water have one surface
    level:
      spawn: [0, 0]
      zones: [{name: water, rect: [-99, 0, 198, 8]}, {name: water, rect: [-99, 8, 198, 8]}, {name: water, rect: [-99, 16, 198, 8]}, {name: water, rect: [-99, 24, 198, 8]}]
    input: "300"
    expect: {y: 22.4}
  # The pool's surface is at 48.
  - name: a waterfall doesn't raise the surface of its pool
    level: &falls
      map: |
        #w.......
        #w.......
        #w..P.###
        #wwwww###
        #wwwww###
        #########
      legend: {w: {name: water}}
    input: "300"
    expect: {y: 38.4}
  - {name: a pool beside a waterfall can be left, level: *falls, input: 300; 20 right jump; 50, expect: {y: 64, grounded: true}}
  - name: a pool overhead is another pool
    level: {map: "#www#\n#####\n#...#\n#wPw#\n#www#\n#####\n", legend: {w: {name: water}}}
    spawn: [24, 20]
    input: "300"
    expect: {y: 38.4}
  # The feet, which are the box's upper edge, are 9.6 px into the water.
  - name: upside down, a swimmer floats under the water
    character: {<<: *plain, scripts: [flip, swim]}
    level: {spawn: [0, 0], shapes: [*floor], zones: [{name: water, rect: [-99, 50, 198, 160]}]}
    input: 480 jump
    expect: {y: 43.6}
  # The surface rises 240 px, faster than a swimmer floats.
  - name: a swimmer goes with the tide
    level: {spawn: [0, 150.3], zones: [{<<: *pool, path: [[0, 0], [0, 900]], speed: 60}]}
    input: "240"
    expect: {y: 390.4}
  - name: a ladder leads out of the water
    character: {<<: *plain, scripts: [ladder, swim]}
    level: {spawn: [0, 100], zones: [*pool, {name: ladder, rect: [-8, 0, 16, 900]}]}
    input: 1; 120 up
    expect: {y: {about: 240, within: 0.1}, anim: climb}
  - name: a wall can be climbed out of the water
    character: {<<: *plain, scripts: [swim, climb]}
    level: {spawn: [0, 100], shapes: [{rect: [6, 0, 16, 900]}], zones: [*pool]}
    input: 1; 120 up grab
    expect: {y: {about: 220, within: 0.1}, anim: climb}
