# Run-ups, long holds, and things that are lost for good, with tapes that show each answer. The character jumps 3 tiles high unless a test says otherwise.
format: 1
tests:
- name: a run-up of 1000 px behind the spawn clears a gap of 230
  character:
    jump: {height: 48, duration: 0.4}
    run: {speed: 300, acceleration: 50, deceleration: 600, turn: 600}
  level:
    spawn: [960, 16]
    shapes:
    - rect: [0, 0, 1000, 16]
    - rect: [-16, 0, 16, 200]
    - rect: [1230, 0, 200, 16]
    zones:
    - kind: goal
      rect: [1330, 16, 16, 64]
  survey: {traps: 0}
- name: down is held on an altar for 5 s
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [kneel.lua]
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
- name: a crank that runs back is wound by mashing
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [crank.lua]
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
      a: {name: crank}
      D: {kind: solid, name: door, switch: true}
  survey: {traps: 0}
- name: a lift comes once, and leaves without one who steps off
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [pickup]
  level:
    map: |
      #................#
      #...............G#
      #............#####
      #............#####
      #............#####
      #............#####
      #............#####
      #............#####
      #............#####
      #.b...P......#####
      ##################
    legend:
      b:
        name: call
        switch: true
        props: {emits: ding}
    shapes:
    - name: lift
      one_way: true
      rect: [176, 136, 32, 8]
      character:
        jump: {height: 48, duration: 0.4}
        scripts: [lift.lua]
  survey: {traps: 1}
- name: a lamb falls into a pit for good unless the bridge is laid in time
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [escort.lua]
  level:
    map: |
      #########################
      #....................D..#
      #l...................D..#
      #....................D..#
      #....P.w..........h..D.G#
      #############BB##########
      #############..##########
      #########################
    legend:
      l: {name: lever}
      h: {name: home}
      B: {kind: solid, name: bridge, switch: false}
      w:
        name: lamb
        character:
          extends: walker
          scripts:
          - patrol: {heading: 1, ledges: false}
      D: {kind: solid, name: door, switch: true}
  survey: {traps: 1}
- name: red light, green light, for 900 px
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [statues.lua]
  level:
    map: |
      #############################################################
      #...........................................................#
      #...........................................................#
      #...........................................................#
      #...........................................................#
      #.P........................................................G#
      #############################################################
  survey: {traps: 0}
- name: a run-up of 1000 px behind the spawn clears a gap of 230, by a tape
  character:
    jump: {height: 48, duration: 0.4}
    run: {speed: 300, acceleration: 50, deceleration: 600, turn: 600}
  level:
    spawn: [960, 16]
    shapes:
    - rect: [0, 0, 1000, 16]
    - rect: [-16, 0, 16, 200]
    - rect: [1230, 0, 200, 16]
    zones:
    - kind: goal
      rect: [1330, 16, 16, 64]
  input: 400 left; 378 right; 90 right jump
  expect:
    events:
      goal: {min: 1}
- name: down is held on an altar for 5 s, by a tape
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [kneel.lua]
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
  input: 44 right; 310 down; 100 right
  expect:
    events:
      goal: {min: 1}
- name: a crank that runs back is wound by mashing, by a tape
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [crank.lua]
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
      a: {name: crank}
      D: {kind: solid, name: door, switch: true}
  input: 44 right; 5 action; 5; 5 action; 5; 5 action; 5; 5 action; 5; 5 action; 5; 5 action; 5; 5 action; 5; 5 action; 5; 5 action; 5; 5 action;
    5; 5 action; 5; 5 action; 5; 5 action; 5; 5 action; 5; 5 action; 5; 5 action; 5; 100 right
  expect:
    events:
      goal: {min: 1}
- name: red light, green light, for 900 px, by a tape that first waits 19646 ticks
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [statues.lua]
  level:
    map: |
      #############################################################
      #...........................................................#
      #...........................................................#
      #...........................................................#
      #...........................................................#
      #.P........................................................G#
      #############################################################
  input: 19646; 1 right; 85 right; 96; 85 right; 96; 85 right; 96; 85 right; 96; 85 right; 96; 85 right; 96
  expect:
    events:
      goal: {min: 1}
- name: a lift comes once, and leaves without one who steps off, by a tape
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [pickup]
  level:
    map: |
      #................#
      #...............G#
      #............#####
      #............#####
      #............#####
      #............#####
      #............#####
      #............#####
      #............#####
      #.b...P......#####
      ##################
    legend:
      b:
        name: call
        switch: true
        props: {emits: ding}
    shapes:
    - name: lift
      one_way: true
      rect: [176, 136, 32, 8]
      character:
        jump: {height: 48, duration: 0.4}
        scripts: [lift.lua]
  input: 35 left; 200; 80 right; 5 jump; 45; 60 left; 3000
  expect:
    y: 16
    things:
      lift: {y: 136}
- name: a lamb falls into a pit for good unless the bridge is laid in time, by a tape
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [escort.lua]
  level:
    map: |
      #########################
      #....................D..#
      #l...................D..#
      #....................D..#
      #....P.w..........h..D.G#
      #############BB##########
      #############..##########
      #########################
    legend:
      l: {name: lever}
      h: {name: home}
      B: {kind: solid, name: bridge, switch: false}
      w:
        name: lamb
        character:
          extends: walker
          scripts:
          - patrol: {heading: 1, ledges: false}
      D: {kind: solid, name: door, switch: true}
  input: 400; 35 left; 50 jump; 2000 right
  expect:
    events: {goal: 0}
    things:
      lamb: {y: 16}
- name: an updraft lifts a glider over a wall, with a window of 9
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
  reach: {min_window: 9}
