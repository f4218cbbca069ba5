# The plain jump has an impulse of 240 px/s and a gravity of 600 px/s^2. It runs 2 px a tick, and its box is 12 x 16.
character: &plain {jump: {height: 48, duration: 0.4}}
tests:
  - name: a fast runner follows hills without leaving them
    character: {<<: *plain, run: {speed: 900}}
    level:
      map: |
        ..../#\....../\...#
        .P./###\./\./##\..#
        ###################
    input: 30 right
    expect: {x: 282, y: 16, events: {fall: 0, land: 0}}
  - name: nobody creeps on a slope
    level: &slope {spawn: [0, 6], shapes: [{polygon: [[-900, -900], [900, 900], [900, -900]]}]}
    input: 600
    expect: {x: 0, y: 6, grounded: yes}
  - name: a slope that meets a ceiling stops the box once
    level: {spawn: [0, 6], shapes: [{polygon: [[-100, -100], [100, 100], [100, -100]]}, {rect: [-100, 60, 200, 8]}]}
    input: 200 right
    expect: {x: 38, y: 44, events: {fall: 0, land: 0}}
  - name: seams do not catch
    level: {spawn: [0, 0], shapes: [{rect: [-10, -8, 30, 8]}, {polygon: [[20, 0], [50, 0], [40, -8]]}, {rect: [50, -3, 90, 3]}]}
    input: 50 right
    expect: {x: 100, events: {wall: 0, fall: 0}}
  - name: nothing passes through a thin wall, or a thin zone
    character: {<<: *plain, run: {speed: 100000}}
    level:
      spawn: [0, 0]
      shapes: [&floor {rect: [-1000, -16, 2000, 16]}, {rect: [506, 0, 0.01, 100]}]
      zones: [{kind: goal, rect: [200, 0, 0.01, 10]}]
    input: 2 right
    expect: {x: 500, events: {wall: 1, goal: 1}}
  - name: a hazard starts the character again
    level: {spawn: [0, 0], shapes: [*floor], zones: [{kind: hazard, rect: [25, 0, 8, 8]}]}
    input: 10 right
    expect: {x: 0, events: {die: 1}}

  - name: a one-way platform is passed from below, and stood on
    level: &shelf {spawn: [0, 0], shapes: [*floor, {rect: [-50, 28, 100, 4], one_way: yes}]}
    input: 60 jump
    expect: {y: 32, events: {ceiling: 0}}
  - {name: down and jump drops through it, level: *shelf, spawn: [0, 32], input: 1 down jump; 40, expect: {y: 0, events: {jump: 0}}}

  - name: a platform carries its rider there and back
    level: &ferry {spawn: [0, 0], shapes: [{rect: [-20, -8, 40, 8], path: [[0, 0], [120, -90]], speed: 150}]}
    input: 90
    expect: {x: 60, y: -45, events: {fall: 0}}
  - name: a jump from a rising platform keeps its velocity
    level: {spawn: [0, 0], shapes: [{rect: [-20, -8, 40, 8], path: [[0, 0], [400, 300]], speed: 50}]}
    input: 1 jump
    expect: {vx: 40, vy: 260}
  - name: a moving wall pushes
    level: {spawn: [0, 0], shapes: [*floor, &piston {rect: [-26, 0, 10, 40], path: [[0, 0], [200, 0]], speed: 60}]}
    input: 60
    expect: {x: 50, events: {crush: 0}}
  - name: and crushes against a solid
    level: {spawn: [0, 0], shapes: [*floor, *piston, {rect: [30, 0, 10, 40]}]}
    input: 35
    expect: {events: {crush: 1, die: 1}}
  - name: a wall that pushes over a slope does not crush
    level: {spawn: [0, 0], shapes: [*floor, {polygon: [[20, 0], [300, 30], [300, 0]]}, *piston]}
    input: 120
    expect: {x: 110, events: {crush: 0}}

  # 600 x sin 45 for 1 s along the slope is 300 px/s on each axis.
  - name: with momentum, gravity acts along the ground
    character: &rider {<<: *plain, run: {speed: none, acceleration: 0}, momentum: {}}
    level: *slope
    input: 60
    expect: {vx: -300, vy: -300, x: -150}
  # 240 px/s at 22.5 degrees, less a tick of gravity.
  - name: a jump points half way to the normal
    character: {<<: *rider, run: {speed: none, acceleration: 0, air_control: 0}}
    level: *slope
    input: 1 jump
    expect: {vx: -91.844, vy: 211.731}
  - name: full compensation gains the height of a jump from rest
    character: {<<: *rider, momentum: {jump_tilt: 0, compensation: 1, slope_gravity: 0}}
    level: {spawn: [0, 6], shapes: [{polygon: [[-10, -10], [6.5, 6.5], [6.5, -10]]}]}
    velocity: [100, 100]
    input: 60 jump
    # 6 + 100^2 / 1200 + 48
    expect: {peak: 62.333}
  # v = v0 / (1 + drag x v0 x t)
  - name: drag slows by the square of the speed
    character: {<<: *rider, momentum: {drag: 0.01}}
    level: {spawn: [0, 0], shapes: [*floor]}
    velocity: [300, 0]
    input: 60
    expect: {vx: 75}
  # On a crest of radius 100 it holds on below sqrt(600 x 100) = 245 px/s.
  - name: a slow rider stays on a crest
    character: *rider
    level: &crest {spawn: [-100, 0], shapes: [{polygon: [[-200, 0], [0, 0, 100], [400, -100], [-200, -100]]}]}
    velocity: [180, 0]
    input: 60
    expect: {x: {min: 60}, events: {fall: 0}}
  - {name: a fast one leaves it, character: *rider, level: *crest, velocity: [400, 0], input: 25, expect: {grounded: no}}

  # The press reaches the head after tick 20, and its top is under a body's height up from tick 40.
  - name: a character that respawns inside a platform is crushed until there is room
    level: {spawn: [0, 0], shapes: [*floor, {rect: [-50, 36, 100, 20], path: [[0, 0], [0, -200]], speed: 60}]}
    input: 38
    expect: {events: {crush: 18}}

  - name: a slow character gets onto a ledge of its jump's height
    character: {jump: {height: 96, duration: 0.25}, run: {acceleration: 100, air_control: 0.3}}
    level: {spawn: [0, 0], shapes: [*floor, {rect: [6, 0, 99, 96]}]}
    input: 60 right jump
    expect: {y: 96}
  - name: a floor beyond a hazard is never landed on
    level: {spawn: [0, 100], shapes: [*floor], zones: [{kind: hazard, rect: [-9, 60, 18, 1]}]}
    velocity: [0, -10000]
    input: 1
    expect: {events: {die: 1, land: 0}}
  - name: a spawn in a bowl rides off along it
    character: *rider
    level: {spawn: [0, 0], shapes: [{polygon: [[-100, -9], [-100, 100], [-99, 100], [-99, 0, 99], [99, 0, 99], [99, 100], [100, 100], [100, -9]]}]}
    velocity: [200, 0]
    input: 5
    expect: {grounded: yes, events: {land: 0}}
