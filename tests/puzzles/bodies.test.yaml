# Crates, enemies and shots. The character jumps 3 tiles high, and clears a gap of 6 at 120 px/s.
format: 1
character: {jump: {height: 48, duration: 0.4}}
tests:
  - name: a crate is a step, unless it is pushed into the far corner
    level:
      map: |
        ####################
        #..................#
        #..................#
        #................G.#
        #...............####
        #...............####
        #...............####
        #....c..P.......####
        ####################
      legend:
        c: {kind: solid, name: crate, character: crate}
    survey: {traps: 1}

  - name: a crate on a plate holds a door open
    character: {jump: {height: 48, duration: 0.4}, scripts: [plate.lua]}
    level:
      map: |
        ######################
        #.................D..#
        #.................D..#
        #.................D..#
        #.P..c.....p......D.G#
        ######################
      legend:
        D: {kind: solid, name: door, switch: on}
        c: {kind: solid, name: crate, character: crate}
        p: {name: plate}
    reach: {}

  - name: a crate fills a pit that is too wide and deep to leave
    level:
      map: |
        ########################
        #......................#
        #......................#
        #......................#
        #.P.c..................#
        #######..............G.#
        #######............#####
        #######............#####
        #######............#####
        #######............#####
        ########################
      legend:
        c: {kind: solid, name: crate, character: crate}
    reach: {}

  - name: a pot is carried up a step to climb the next
    character: {jump: {height: 48, duration: 0.4}, scripts: [carry]}
    level:
      map: |
        ####################
        #..................#
        #..................#
        #................G.#
        #...............####
        #...............####
        #...............####
        #...............####
        #.P.c...############
        ####################
      legend:
        c: {kind: solid, name: pot, character: crate, props: {carry: true}}
    reach: {}

  - name: a shot through a slit opens a door
    character: {jump: {height: 48, duration: 0.4}, scripts: [shoot]}
    level:
      map: |
        ##################
        #####......D..####
        #####......D..####
        #t.........D..####
        #####..P...D.G####
        ##################
      legend:
        D: {kind: solid, name: door, switch: on}
        t: {name: target}
      zones: [{name: shot, rect: [0, 0, 4, 4], switch: off, character: {extends: shot, scripts: [target.lua]}}]
    reach: {avoid: [target]}

  - name: a bounce on a walker gets up a ledge
    character: {jump: {height: 48, duration: 0.4}, scripts: [{stomp: {height: 72}}]}
    level:
      map: |
        ####################
        #..................#
        #..................#
        #................G.#
        #...............####
        #...............####
        #...............####
        #.P..#...w......####
        ####################
      legend:
        w: {name: enemy, character: walker}
    survey: {traps: 0}

  - name: and if it can be killed, killing it far off is a trap
    character: {jump: {height: 48, duration: 0.4}, scripts: [{stomp: {height: 72}}]}
    level:
      map: |
        ########################
        #......................#
        #......................#
        #....................G.#
        #...................####
        #...................####
        #...................####
        #.P..#...w..........####
        ########################
      legend:
        w: {name: enemy, character: walker, switch: on}
    survey: {traps: 1}

  - name: six walkers and two fallers are on the way
    character: {jump: {height: 48, duration: 0.4}, scripts: [stomp]}
    level:
      map: |
        ..............................................
        ..............................................
        .P..#..w..w..#..............#..w.w..w...w.#.G.
        ##############...ff....ff...##################
      legend:
        w: {name: enemy, character: walker, switch: on}
        f: {kind: solid, name: plank, character: faller}
    survey: {traps: 0}
