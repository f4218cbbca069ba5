# Holds, run-ups, hazards and tools. The character jumps 3 tiles high unless a test says otherwise.
format: 1
tests:
- name: down is held on an altar for 0.5 s
  character:
    jump: {height: 48, duration: 0.4}
    scripts:
    - kneel.lua: {time: 0.5}
  level:
    map: |
      ####################
      #..............D...#
      #..............D...#
      #..............D...#
      #..............D...#
      #.P....aa......D..G#
      ####################
    legend:
      a: {name: altar}
      D: {kind: solid, name: door, switch: true}
  survey: {traps: 0}
- name: a ring is stood in for 3 s
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [capture.lua]
  level:
    map: |
      ####################
      #..............D...#
      #..............D...#
      #..............D...#
      #..............D...#
      #.P....aa......D..G#
      ####################
    legend:
      a: {name: ring}
      D: {kind: solid, name: door, switch: true}
  survey: {traps: 0}
- name: a squat of 1.5 s charges a high jump
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [spark.lua]
  level:
    spawn: [40, 16]
    shapes:
    - rect: [0, 0, 200, 16]
    - rect: [200, 0, 64, 96]
    zones:
    - kind: goal
      rect: [240, 96, 16, 16]
  survey: {traps: 0}
- name: a wall breaks after a run of 2 s, which starts behind the spawn
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [booster.lua]
  level:
    map: |
      ###############################
      #.........................D...#
      #.........................D...#
      #.........................D...#
      #.........................D...#
      #......................P..D..G#
      ###############################
    legend:
      D: {kind: solid, name: door, switch: true}
  survey: {traps: 0}
- name: a run-up of 500 px behind the spawn, at 100 px/s^2, clears a gap of 230
  character:
    jump: {height: 48, duration: 0.4}
    run: {speed: 300, acceleration: 100, deceleration: 600, turn: 600}
  level:
    spawn: [460, 16]
    shapes:
    - rect: [0, 0, 500, 16]
    - rect: [-16, 0, 16, 200]
    - rect: [730, 0, 200, 16]
    zones:
    - kind: goal
      rect: [830, 16, 16, 64]
  survey: {traps: 0}
- name: a run-up of 300 px behind the spawn, at 200 px/s^2, clears a gap of 230
  character:
    jump: {height: 48, duration: 0.4}
    run: {speed: 300, acceleration: 200, deceleration: 600, turn: 600}
  level:
    spawn: [260, 16]
    shapes:
    - rect: [0, 0, 300, 16]
    - rect: [-16, 0, 16, 200]
    - rect: [530, 0, 200, 16]
    zones:
    - kind: goal
      rect: [630, 16, 16, 64]
  survey: {traps: 0}
- name: a run-up of 500 px behind the spawn, at 100 px/s^2, clears a gap of 200
  character:
    jump: {height: 48, duration: 0.4}
    run: {speed: 300, acceleration: 100, deceleration: 600, turn: 600}
  level:
    spawn: [460, 16]
    shapes:
    - rect: [0, 0, 500, 16]
    - rect: [-16, 0, 16, 200]
    - rect: [700, 0, 200, 16]
    zones:
    - kind: goal
      rect: [800, 16, 16, 64]
  survey: {traps: 0}
- name: an updraft lifts a glider over a wall
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [glide, surfaces]
  level:
    map: |
      #.......www............#
      #.......www............#
      #.......www.....#......#
      #.......www.....#......#
      #.......www.....#......#
      #.......www.....#......#
      #.P.....www.....#....G.#
      #####^^^^^^^^^^^########
    legend:
      w:
        name: wind
        props: {force_y: 900}
  survey: {traps: 0}
- name: lava rises at 30 px/s up a shaft of 400 px
  character:
    jump: {height: 48, duration: 0.4}
  level:
    spawn: [40, 16]
    shapes:
    - rect: [0, 0, 160, 16]
    - rect: [-16, 0, 16, 520]
    - rect: [160, 0, 16, 520]
    - rect: [10, 52, 50, 4]
      one_way: true
    - rect: [100, 92, 50, 4]
      one_way: true
    - rect: [10, 132, 50, 4]
      one_way: true
    - rect: [100, 172, 50, 4]
      one_way: true
    - rect: [10, 212, 50, 4]
      one_way: true
    - rect: [100, 252, 50, 4]
      one_way: true
    - rect: [10, 292, 50, 4]
      one_way: true
    - rect: [100, 332, 50, 4]
      one_way: true
    - rect: [10, 372, 50, 4]
      one_way: true
    - rect: [100, 412, 50, 4]
      one_way: true
    zones:
    - kind: hazard
      rect: [0, -640, 160, 600]
      path:
      - [0, 0]
      - [0, 520]
      speed: 30
    - kind: goal
      rect: [120, 416, 16, 16]
  survey: {traps: 0}
- name: lava at 100 px/s outruns a climb of 40 px in 0.56 s
  character:
    jump: {height: 48, duration: 0.4}
  level:
    spawn: [40, 16]
    shapes:
    - rect: [0, 0, 160, 16]
    - rect: [-16, 0, 16, 520]
    - rect: [160, 0, 16, 520]
    - rect: [10, 52, 50, 4]
      one_way: true
    - rect: [100, 92, 50, 4]
      one_way: true
    - rect: [10, 132, 50, 4]
      one_way: true
    - rect: [100, 172, 50, 4]
      one_way: true
    - rect: [10, 212, 50, 4]
      one_way: true
    - rect: [100, 252, 50, 4]
      one_way: true
    - rect: [10, 292, 50, 4]
      one_way: true
    - rect: [100, 332, 50, 4]
      one_way: true
    - rect: [10, 372, 50, 4]
      one_way: true
    - rect: [100, 412, 50, 4]
      one_way: true
    zones:
    - kind: hazard
      rect: [0, -640, 160, 600]
      path:
      - [0, 0]
      - [0, 520]
      speed: 100
    - kind: goal
      rect: [120, 416, 16, 16]
  reach: {possible: false}
- name: a potion gets through a tunnel, and a cake up a step
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [potion.lua]
  level:
    spawn: [100, 16]
    shapes:
    - rect: [0, 0, 500, 16]
    - rect: [-16, 0, 16, 200]
    - rect: [500, 0, 16, 200]
    - rect: [200, 24, 64, 200]
    - rect: [420, 16, 80, 40]
    zones:
    - name: potion
      rect: [10, 16, 8, 8]
    - name: cake
      rect: [290, 30, 8, 8]
    - kind: goal
      rect: [470, 56, 16, 16]
  survey: {traps: 0}
- name: a thrown pearl teleports across two pits, and can be lost on the spikes
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [throw.lua]
  level:
    map: |
      #...............................#
      #.P............................G#
      #####..........##..........######
      #####^^^^^^^^^^##^^^^^^^^^^######
    zones:
    - name: pearl
      rect: [0, 0, 4, 4]
      switch: false
      count: 1
      character:
        jump: {height: 48, duration: 0.4}
        run: {air_control: 0}
        scripts: [pearl.lua]
  survey: {traps: 1}
- name: shots fired downwards lift over a wall
  character:
    jump: {height: 48, duration: 0.4}
    scripts:
    - shoot: {recoil: 120}
  level:
    spawn: [40, 16]
    shapes:
    - rect: [0, 0, 200, 16]
    - rect: [200, 0, 64, 136]
    zones:
    - kind: goal
      rect: [240, 136, 16, 16]
    - name: shot
      rect: [0, 0, 4, 4]
      character: shot
      switch: false
      count: 3
  survey: {traps: 0}
- name: five crushers with different beats
  character:
    jump: {height: 48, duration: 0.4}
  level:
    spawn: [20, 16]
    shapes:
    - rect: [0, 0, 500, 16]
    - rect: [-16, 0, 16, 200]
    - rect: [0, 96, 500, 100]
    - rect: [100, 16, 48, 80]
      path:
      - [0, 0]
      - [0, 70]
      speed: 50
    - rect: [148, 16, 48, 80]
      path:
      - [0, 0]
      - [0, 70]
      speed: 70
    - rect: [196, 16, 48, 80]
      path:
      - [0, 0]
      - [0, 70]
      speed: 90
    - rect: [244, 16, 48, 80]
      path:
      - [0, 0]
      - [0, 70]
      speed: 60
    - rect: [292, 16, 48, 80]
      path:
      - [0, 0]
      - [0, 70]
      speed: 110
    zones:
    - kind: goal
      rect: [450, 16, 16, 80]
  survey: {traps: 0}
- name: gaps of 80, 118, 100 and 104 px for a jump of 108, and one of 109 that leads nowhere
  character:
    jump: {height: 48, duration: 0.4}
  level:
    spawn: [50, 16]
    shapes:
    - rect: [0, 0, 100, 16]
    - rect: [-209, 0, 100, 16]
    - rect: [180, 0, 60, 16]
    - rect: [358, 0, 60, 16]
    - rect: [518, 0, 60, 16]
    - rect: [682, 0, 60, 16]
    zones:
    - kind: goal
      rect: [722, 16, 16, 16]
  reach: {possible: false}
- name: gaps of 106, 60, 104 and 112 px for a jump of 108, and one of 109 that leads nowhere
  character:
    jump: {height: 48, duration: 0.4}
  level:
    spawn: [50, 16]
    shapes:
    - rect: [0, 0, 100, 16]
    - rect: [-209, 0, 100, 16]
    - rect: [206, 0, 60, 16]
    - rect: [326, 0, 60, 16]
    - rect: [490, 0, 60, 16]
    - rect: [662, 0, 60, 16]
    zones:
    - kind: goal
      rect: [702, 16, 16, 16]
  reach: {possible: false}
- name: a long easy stair beside a short tight gap
  character:
    jump: {height: 48, duration: 0.4}
  level:
    spawn: [260, 16]
    shapes:
    - rect: [0, 0, 300, 16]
    - rect: [405, 0, 200, 16]
    - rect: [0, 16, 40, 32]
    - rect: [70, 76, 60, 4]
    - rect: [150, 108, 350, 4]
    zones:
    - kind: goal
      rect: [560, 16, 16, 16]
  survey: {traps: 0}
- name: a bridge is there only while a button is held, for 1 s in all
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [lens.lua]
  level:
    map: |
      #.....................#
      #.P..................G#
      ####....HH....HH...####
      ####^^^^^^^^^^^^^^^####
    legend:
      H: {kind: one_way, name: hidden, switch: false}
  survey: {traps: 0}
- name: a mark is dropped before a fall for a key
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [recall.lua, pickup]
  level:
    map: |
      ###################
      #...........D.....#
      #...........D.....#
      #...........D.....#
      #.P.........D...G.#
      ######..###########
      ######..###########
      ######..###########
      ######..###########
      ######k.###########
      ###################
    legend:
      k:
        name: key
        switch: true
        props: {opens: door}
      D: {kind: solid, name: door, switch: true}
  survey: {traps: 1}
- name: a timed bridge from a button that works once
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [once.lua]
  level:
    map: |
      #.......................#
      #.b..P.................G#
      ########BBBBBBBBBBB######
      ########^^^^^^^^^^^######
    legend:
      b: {name: button, switch: true}
      B: {kind: solid, name: bridge, switch: false}
  survey: {traps: 1}
- name: a raft sails once, and one who falls off it is stranded
  character:
    jump: {height: 48, duration: 0.4}
  level:
    map: |
      #.......................#
      #.P....................G#
      #####................####
      #####^^^^^^^^^^^^^^^^####
    shapes:
    - name: raft
      one_way: true
      rect: [82, 24, 32, 8]
      character:
        jump: {height: 48, duration: 0.4}
        scripts: [raft.lua]
  survey: {traps: 1}
