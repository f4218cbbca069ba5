# Levers, keys and doors. The character jumps 3 tiles high, and clears a gap of 6 at 120 px/s.
format: 1
character: {jump: {height: 48, duration: 0.4}}
tests:
  - name: red and blue blocks take three turns of two levers
    character: {jump: {height: 48, duration: 0.4}, scripts: [levers.lua]}
    level:
      map: |
        ###########################
        #.a.....R..b....B..a..R...#
        #.......R.......B.....R...#
        #.......R.......B.....R...#
        #...P...R.......B.....R..G#
        ###########################
      legend:
        R: {kind: solid, name: red, switch: on}
        B: {kind: solid, name: blue, switch: off}
        a: {name: lever, props: {toggles: [red, blue]}}
        b: {name: lever, props: {toggles: [red, blue]}}
    survey: {traps: 0}

  - name: the first and the fourth lever open five doors, among coins and clocks
    character: {jump: {height: 48, duration: 0.4}, scripts: [levers.lua, pickup, clocks.lua]}
    level:
      map: |
        ################################
        #..a...b...c...d...e....ABCDE..#
        #.......................ABCDE..#
        #o.o.o.o.o.o.o.o.o.o.o..ABCDE..#
        #.o.o.o.o.o.Po.o.o.o.o..ABCDE.G#
        ################################
      legend:
        A: {kind: solid, name: doorA, switch: on}
        B: {kind: solid, name: doorB, switch: on}
        C: {kind: solid, name: doorC, switch: on}
        D: {kind: solid, name: doorD, switch: on}
        E: {kind: solid, name: doorE, switch: on}
        a: {name: lever, props: {toggles: [doorA, doorB]}}
        b: {name: lever, props: {toggles: [doorA, doorB, doorC]}}
        c: {name: lever, props: {toggles: [doorB, doorC, doorD]}}
        d: {name: lever, props: {toggles: [doorC, doorD, doorE]}}
        e: {name: lever, props: {toggles: [doorD, doorE]}}
        o: {name: coin, switch: on, separate: true, props: {emits: coin}}
    reach: {}

  - name: four buttons in their order
    character: {jump: {height: 48, duration: 0.4}, scripts: [combination.lua]}
    level:
      map: |
        ######################
        #..3...1...4...2..D..#
        #.................D..#
        #.................D..#
        #........P........D.G#
        ######################
      legend:
        D: {kind: solid, name: door, switch: on}
        '1': {name: button, props: {rank: 1}}
        '2': {name: button, props: {rank: 2}}
        '3': {name: button, props: {rank: 3}}
        '4': {name: button, props: {rank: 4}}
    survey: {traps: 0}

  - name: a door that is open for 5 s is 560 px off, which takes 4.7 s
    character: {jump: {height: 48, duration: 0.4}, scripts: [levers.lua]}
    level:
      map: |
        ##########################################
        #.....................................D..#
        #.....................................D..#
        #.....................................D..#
        #.l...P.....#.......#.......#.........D.G#
        ################^^######^^################
      legend:
        D: {kind: solid, name: door, switch: on}
        l: {name: lever, props: {lends: door, time: 5 s}}
    reach: {}

  - name: and 4 s is too short
    character: {jump: {height: 48, duration: 0.4}, scripts: [levers.lua]}
    level:
      map: |
        ##########################################
        #.....................................D..#
        #.....................................D..#
        #.....................................D..#
        #.l...P.....#.......#.......#.........D.G#
        ################^^######^^################
      legend:
        D: {kind: solid, name: door, switch: on}
        l: {name: lever, props: {lends: door, time: 4 s}}
    reach: {possible: false}

  - name: blocks that blink in turn cross a pit
    character: {jump: {height: 48, duration: 0.4}, scripts: [blinking.lua]}
    level:
      map: |
        ..............................
        ..............................
        .P..........................G.
        ####....tt....uu....tt....####
      legend:
        t: {kind: solid, name: tick, switch: on}
        u: {kind: solid, name: tock, switch: off}
    survey: {traps: 0}

  - name: a portal into a closed room is a trap
    character: {jump: {height: 48, duration: 0.4}, scripts: [levers.lua]}
    level:
      map: |
        #################
        #..o........#...#
        #...........#...#
        #...........#...#
        #.P.......G.#...#
        #################
      legend:
        o: {name: portal, props: {to: [230, 16]}}
    survey: {traps: 1}

  - name: a key among sixty coins opens a door at the other end
    character: {jump: {height: 48, duration: 0.4}, scripts: [pickup, clocks.lua]}
    level:
      map: |
        ################################################
        #..D..o.o.o.o.o.o.o.o.o.o.o.o.o.o.o.o.o.o.o.o..#
        #..D...o.o.o.o.o.o.o.o.o.o.o.o.o.o.o.o.o.o.o.o.#
        #..D...........................................#
        #G.D.Po.o.o.o.o.o.o.o.o.o.o.o.o.o.o.o.o.o.o.o.k#
        ################################################
      legend:
        D: {kind: solid, name: door, switch: on}
        k: {name: key, switch: on, props: {opens: door}}
        o: {name: coin, switch: on, separate: true, props: {emits: coin}}
    survey: {traps: 0}

  - name: after a key in a shaft, the way back is by wall jumps
    character: {jump: {height: 48, duration: 0.4}, scripts: [pickup, wall_jump]}
    level:
      map: |
        ##############
        #GD.P........#
        #########...##
        #########...##
        #########...##
        #########...##
        #########...##
        #########...##
        #########...##
        #########.k.##
        ##############
      legend:
        D: {kind: solid, name: door, switch: on}
        k: {name: key, switch: on, props: {opens: door}}
    survey: {traps: 0}
