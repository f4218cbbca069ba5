# What can be counted, and used up. The character jumps 3 tiles high, and clears a gap of 6 at 120 px/s.
format: 1
character: {jump: {height: 48, duration: 0.4}}
tests:
  - name: thirty bullets can all be wasted
    character: {jump: {height: 48, duration: 0.4}, scripts: [{gun.lua: {ammo: 30}}]}
    level:
      map: |
        ##############
        #........D...#
        #........D...#
        #.P......D.G.#
        ##############
      legend:
        D: {kind: solid, name: door, switch: on}
    survey: {traps: 1}

  - name: and so can two hundred, among clocks
    character: {jump: {height: 48, duration: 0.4}, scripts: [{gun.lua: {ammo: 200}}, clocks.lua]}
    level:
      map: |
        ##############
        #........D...#
        #........D...#
        #.P......D.G.#
        ##############
      legend:
        D: {kind: solid, name: door, switch: on}
    survey: {traps: 1}

  - name: but not beside an armoury
    character: {jump: {height: 48, duration: 0.4}, scripts: [{gun.lua: {ammo: 30}}, clocks.lua]}
    level:
      map: |
        ##############
        #........D...#
        #........D...#
        #aP......D.G.#
        ##############
      legend:
        D: {kind: solid, name: door, switch: on}
        a: {name: armoury}
    survey: {traps: 0}

  - name: a door of a hundred hits
    character: {jump: {height: 48, duration: 0.4}, scripts: [{gun.lua: {ammo: 1000000, health: 100}}, clocks.lua]}
    level:
      map: |
        ##############
        #........D...#
        #........D...#
        #.P......D.G.#
        ##############
      legend:
        D: {kind: solid, name: door, switch: on}
    reach: {}

  - name: a door of five hits, with no bullet to spare
    character: {jump: {height: 48, duration: 0.4}, scripts: [{gun.lua: {ammo: 5, health: 5}}]}
    level:
      map: |
        ##############
        #........D...#
        #........D...#
        #.P......D.G.#
        ##############
      legend:
        D: {kind: solid, name: door, switch: on}
    survey: {traps: 1}

  - name: a door of nine hits takes three trips to the armoury
    character: {jump: {height: 48, duration: 0.4}, scripts: [{gun.lua: {ammo: 3, health: 9}}]}
    level:
      map: |
        ##############
        #........D...#
        #........D...#
        #aP......D.G.#
        ##############
      legend:
        D: {kind: solid, name: door, switch: on}
        a: {name: armoury}
    survey: {traps: 0}

  - name: fuel that nothing fills can be wasted
    character: {jump: {height: 48, duration: 0.4}, scripts: [tank.lua]}
    level:
      map: |
        ##############
        #............#
        #............#
        #..........G.#
        #.........####
        #.........####
        #.........####
        #.........####
        #.P.......####
        ##############
    survey: {traps: 1}

  - name: but not beside a pump
    character: {jump: {height: 48, duration: 0.4}, scripts: [tank.lua]}
    level:
      map: |
        ##############
        #............#
        #............#
        #..........G.#
        #.........####
        #.........####
        #.........####
        #.........####
        #.P..b....####
        ##############
      legend:
        b: {name: pump}
    survey: {traps: 0}

  - name: four thorns take five hearts
    character: {jump: {height: 48, duration: 0.4}, scripts: [{hearts.lua: {hearts: 5}}]}
    level:
      map: |
        ######################
        #..h.#################
        #....#################
        #....#################
        #.P...t..t..t..t...G.#
        ######################
      legend:
        t: {name: thorn}
        h: {name: herb}
    survey: {traps: 0}

  - name: and are too many for four
    character: {jump: {height: 48, duration: 0.4}, scripts: [{hearts.lua: {hearts: 4}}]}
    level:
      map: |
        ######################
        #..h.#################
        #....#################
        #....#################
        #.P...t..t..t..t...G.#
        ######################
      legend:
        t: {name: thorn}
        h: {name: herb}
    reach: {possible: false}

  - name: a coin that comes back pays a toll of twenty-five
    character: {jump: {height: 48, duration: 0.4}, scripts: [purse.lua]}
    level:
      map: |
        ##############
        #........D...#
        #........D...#
        #oP......D.G.#
        ##############
      legend:
        D: {kind: solid, name: door, switch: on, props: {price: 25}}
        o: {name: coin, switch: on, props: {price: -1, returns: 1 s}}
    survey: {traps: 0}

  - name: the toll is all twenty coins, on two floors
    character: {jump: {height: 48, duration: 0.4}, scripts: [purse.lua]}
    level:
      map: |
        ##########################
        #.o.o.o.o.o.o.o.......D..#
        #.....................D..#
        #...=============.....D..#
        #o.o.o.o.o.o.o.o.o.o..D..#
        #.P..o.....o.....o....D.G#
        ##########################
      legend:
        D: {kind: solid, name: door, switch: on, props: {price: 20}}
        o: {name: coin, switch: on, separate: true, props: {price: -1}}
    survey: {traps: 0}
