# Belts, portals, rations and other devices. The character jumps 3 tiles high unless a test says otherwise.
format: 1
tests:
- name: a belt of 120 px/s carries a jump 204 px, and the gap is 192
  character:
    jump: {height: 48, duration: 0.4}
  level:
    spawn: [20, 16]
    shapes:
    - rect: [0, 0, 64, 16]
    - rect: [64, 0, 96, 16]
      belt: 120
    - rect: [352, 0, 96, 16]
    zones:
    - kind: goal
      rect: [422, 16, 16, 16]
  survey: {traps: 0}
- name: a belt of 120 px/s carries a jump 204 px, and the gap is 224
  character:
    jump: {height: 48, duration: 0.4}
  level:
    spawn: [20, 16]
    shapes:
    - rect: [0, 0, 64, 16]
    - rect: [64, 0, 96, 16]
      belt: 120
    - rect: [384, 0, 96, 16]
    zones:
    - kind: goal
      rect: [454, 16, 16, 16]
  reach: {possible: false}
- name: a door shuts behind a player who has left the key
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [pickup, shutter.lua]
  level:
    map: |
      ##########################
      #.k.......S.t......D.....#
      #.........S.t......D.....#
      #.........S.t......D.....#
      #....P....S.t......D...G.#
      ##########################
    legend:
      k:
        name: key
        switch: true
        props: {opens: door}
      D: {kind: solid, name: door, switch: true}
      S: {kind: solid, name: shutter, switch: false}
      t: {name: trip}
  survey: {traps: 1}
- name: a heavy idol makes a trap of a pit that was safe
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [idol.lua]
  level:
    map: |
      ########################
      #..D...................#
      #..D...................#
      #..D...................#
      #G.D.P...............i.#
      ##########...###########
      ##########...###########
      ########################
    legend:
      i: {name: idol, switch: true}
      D: {kind: solid, name: door, switch: true}
  survey: {traps: 1}
- name: gravity flips between spikes on the floor and the ceiling
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [flip]
  level:
    map: |
      ##############################
      #........^^^^.......^^^^.....#
      #............................#
      #............................#
      #............................#
      #.P..^^^......^^^^^......^^.G#
      ##############################
  survey: {traps: 0}
- name: a lift is called for 6 s by a button that comes back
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
        props: {returns: 6}
    shapes:
    - name: lift
      one_way: true
      rect: [176, 136, 32, 8]
      character:
        jump: {height: 48, duration: 0.4}
        scripts: [shuttle.lua]
  survey: {traps: 0}
- name: three enemies are stepping stones that come back
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [stomp]
  level:
    map: |
      #..........................#
      #.P......e....e....e......G#
      ####....................####
      ####^^^^^^^^^^^^^^^^^^^^####
    legend:
      e:
        name: enemy
        switch: true
        props: {returns: 2}
  survey: {traps: 0}
- name: stepping stones that stay dead are a trap
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [stomp]
  level:
    map: |
      #..........................#
      #.P......e....e....e......G#
      ####....................####
      ####^^^^^^^^^^^^^^^^^^^^####
    legend:
      e: {name: enemy, switch: true}
  survey: {traps: 1}
- name: of two crates, one on a shelf is the step, and both can be lost
  character:
    jump: {height: 36, duration: 0.35}
  level:
    map: |
      #...................G#
      #..................###
      #..................###
      #.....c............###
      #...==============.###
      #.P.........c......###
      ######################
    legend:
      c: {kind: solid, name: crate, character: crate}
  survey: {traps: 1}
- name: a charged jump must be neither weak nor full, under spikes
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [charge_jump]
  level:
    map: |
      ######################
      #....^^^^^^^^^^^^....#
      #....................#
      #....................#
      #....................#
      #....................#
      #.P.................G#
      #####.....##.....#####
      #####^^^^^##^^^^^#####
  survey: {traps: 0}
- name: a run-up that clears 252 px is too short for a gap of 280
  character:
    jump: {height: 48, duration: 0.4}
    run: {speed: 300, acceleration: 50, deceleration: 600, turn: 600}
  level:
    spawn: [960, 16]
    shapes:
    - rect: [0, 0, 1000, 16]
    - rect: [-16, 0, 16, 200]
    - rect: [1280, 0, 200, 16]
    zones:
    - kind: goal
      rect: [1380, 16, 16, 64]
  reach: {possible: false}
- name: each jump swaps the platforms, so the first must be wasted
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [swap.lua]
  level:
    map: |
      #...........................#
      #.P........................G#
      ####...RR...BB...RR...BB..###
      ####^^^^^^^^^^^^^^^^^^^^^^###
    legend:
      R: {kind: solid, name: red, switch: true}
      B: {kind: solid, name: blue, switch: false}
  survey: {traps: 0}
- name: a portal needs the speed of a fall from the top of a tower
  character:
    jump: {height: 48, duration: 0.4}
    run: {air_control: 0}
    scripts: [fling.lua]
  level:
    spawn: [100, 16]
    shapes:
    - rect: [0, 0, 200, 16]
    - rect: [-16, 0, 16, 400]
    - rect: [200, 0, 16, 400]
    - rect: [40, 52, 60, 4]
      one_way: true
    - rect: [40, 92, 60, 4]
      one_way: true
    - rect: [40, 132, 60, 4]
      one_way: true
    - rect: [40, 172, 60, 4]
      one_way: true
    - rect: [40, 212, 60, 4]
      one_way: true
    - rect: [510, 0, 150, 16]
    zones:
    - name: portal
      rect: [150, 16, 50, 4]
    - kind: goal
      rect: [600, 16, 16, 32]
  survey: {traps: 0}
- name: doorways that take up lead through five rooms, one a dead end
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [doors.lua]
  level:
    map: |
      #########################################
      #.......#.......#.......#.......#.......#
      #.a.P.b.#.c...d.#.e...f.#.......#.....G.#
      #########################################
    legend:
      a:
        name: doorway
        props: {to: 200}
      b:
        name: doorway
        props: {to: 456}
      c:
        name: doorway
        props: {to: 72}
      d:
        name: doorway
        props: {to: 328}
      e:
        name: doorway
        props: {to: 560}
      f:
        name: doorway
        props: {to: 72}
  survey: {traps: 1}
- name: three jumps must clear seven pits
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [ration.lua]
  level:
    map: |
      #.............................#
      #.P..........................G#
      #####.#.#####.#.#.#####.#.#####
      #####^#^#####^#^#^#####^#^#####
  survey: {traps: 1}
- name: two jumps cannot clear seven pits
  character:
    jump: {height: 48, duration: 0.4}
    scripts:
    - ration.lua: {jumps: 2}
  level:
    map: |
      #.............................#
      #.P..........................G#
      #####.#.#####.#.#.#####.#.#####
      #####^#^#####^#^#^#####^#^#####
  reach: {possible: false}
- name: a small key can be spent on an empty room
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [keys.lua]
  level:
    map: |
      #####################
      #...D.......D...D...#
      #...D.......D...D...#
      #...D.......D...D...#
      #...D.......D...D...#
      #...D..P.k..D.k.D..G#
      #####################
    legend:
      k: {name: key, switch: true}
      D: {kind: solid, name: lock, switch: true}
  survey: {traps: 2}
- name: but not if that room holds another
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [keys.lua]
  level:
    map: |
      #####################
      #...D.......D...D...#
      #...D.......D...D...#
      #...D.......D...D...#
      #...D.......D...D...#
      #.k.D..P.k..D.k.D..G#
      #####################
    legend:
      k: {name: key, switch: true}
      D: {kind: solid, name: lock, switch: true}
  survey: {traps: 0}
- name: the screen wraps, so the way up is down
  character:
    jump: {height: 48, duration: 0.4}
    fall: {max_speed: 300}
    scripts: [wrap.lua]
  level:
    map: |
      .........#..........
      .........#..G.......
      .........#####......
      .........#..........
      .........#..........
      .........#..........
      .........#..........
      ....P....#..........
      ###############..###
  survey: {traps: 0}
- name: six tiles must each be landed on an odd number of times
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [paint.lua]
  level:
    map: |
      #########################
      #....................D..#
      #....................D..#
      #....................D..#
      #....................D..#
      #.P..................D.G#
      ####aa#bb#cc#dd#ee#ff####
    legend:
      a:
        kind: solid
        name: tile
        props: {lamp: a}
      b:
        kind: solid
        name: tile
        props: {lamp: b}
      c:
        kind: solid
        name: tile
        props: {lamp: c}
      d:
        kind: solid
        name: tile
        props: {lamp: d}
      e:
        kind: solid
        name: tile
        props: {lamp: e}
      f:
        kind: solid
        name: tile
        props: {lamp: f}
      D: {kind: solid, name: door, switch: true}
    zones:
    - name: a
      switch: true
      rect: [70, 100, 8, 8]
    - name: b
      switch: true
      rect: [118, 100, 8, 8]
    - name: c
      switch: true
      rect: [166, 100, 8, 8]
    - name: d
      switch: true
      rect: [214, 100, 8, 8]
    - name: e
      switch: true
      rect: [262, 100, 8, 8]
    - name: f
      switch: true
      rect: [310, 100, 8, 8]
  survey: {traps: 0}
- name: a fall of over 4 tiles kills, so the way down is by ledges
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [brittle.lua]
  level:
    map: |
      #.P........#
      ####.......#
      #..........#
      #..........#
      #....##....#
      #..........#
      #..........#
      #.##.......#
      #..........#
      #..........#
      #.....##...#
      #..........#
      #..........#
      #..........#
      #########..#
      #########..#
      #..........#
      #.G........#
      ############
  survey: {traps: 0}
- name: a body left on the spikes is a stepping stone
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [corpse.lua]
  level:
    map: |
      #.................#
      #.P..............G#
      ####..........#####
      ####^^^^^^^^^^#####
      ###################
    shapes:
    - name: body
      one_way: true
      rect: [0, 0, 24, 8]
      switch: false
      count: 2
      character:
        jump: {height: 48, duration: 0.4}
        scripts: [float.lua]
  survey: {traps: 1}
- name: a conjured block lifts the jump to 94 px, and the wall is 80
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [conjure.lua]
  level:
    spawn: [40, 16]
    shapes:
    - rect: [0, 0, 200, 16]
    - rect: [200, 0, 64, 96]
    - name: block
      one_way: true
      rect: [0, 0, 24, 8]
      switch: false
      count: 1
      character:
        jump: {height: 48, duration: 0.4}
        scripts: [float.lua]
    zones:
    - kind: goal
      rect: [240, 96, 16, 16]
  survey: {traps: 0}
- name: the block can be conjured again from the first, which clears a wall of 112
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [conjure.lua]
  level:
    spawn: [40, 16]
    shapes:
    - rect: [0, 0, 200, 16]
    - rect: [200, 0, 64, 128]
    - name: block
      one_way: true
      rect: [0, 0, 24, 8]
      switch: false
      count: 1
      character:
        jump: {height: 48, duration: 0.4}
        scripts: [float.lua]
    zones:
    - kind: goal
      rect: [240, 128, 16, 16]
  reach: {}
- name: three torches must be lit from the slowest to the fastest
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [torch.lua]
  level:
    map: |
      ###########################
      #......................D..#
      #......................D..#
      #......................D..#
      #......................D..#
      #.b.......c..P....a....D.G#
      ###########################
    legend:
      a:
        name: torch
        switch: true
        props: {time: 3.6}
      b:
        name: torch
        switch: true
        props: {time: 1.4}
      c:
        name: torch
        switch: true
        props: {time: 0.5}
      D: {kind: solid, name: door, switch: true}
  survey: {traps: 0}
- name: a trampoline builds up to 261 px, and the wall is 230
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [trampoline.lua]
  level:
    spawn: [40, 16]
    shapes:
    - rect: [0, 0, 150, 16]
    - name: bed
      rect: [150, 0, 50, 16]
    - rect: [200, 0, 64, 246]
    zones:
    - kind: goal
      rect: [240, 246, 16, 16]
  survey: {traps: 0}
- name: a trampoline builds up to 261 px, and the wall is 290
  character:
    jump: {height: 48, duration: 0.4}
    scripts: [trampoline.lua]
  level:
    spawn: [40, 16]
    shapes:
    - rect: [0, 0, 150, 16]
    - name: bed
      rect: [150, 0, 50, 16]
    - rect: [200, 0, 64, 306]
    zones:
    - kind: goal
      rect: [240, 306, 16, 16]
  reach: {possible: false}
