# What runs out by itself. The character jumps 3 tiles high, and clears a gap of 6 at 120 px/s.
format: 1
character: {jump: {height: 48, duration: 0.4}}
tests:
  - name: a door that shuts after five minutes
    character: {jump: {height: 48, duration: 0.4}, scripts: [{countdown.lua: {time: 300 s}}]}
    level:
      map: |
        ##############
        #........D...#
        #........D...#
        #.P......D.G.#
        ##############
      legend:
        D: {kind: solid, name: door, switch: off}
    survey: {traps: 1}

  - name: a door that opens after two
    character: {jump: {height: 48, duration: 0.4}, scripts: [{countdown.lua: {time: 120 s, effect: opens}}, clocks.lua]}
    level:
      map: |
        ##############
        #........D...#
        #........D...#
        #.P......D.G.#
        ##############
      legend:
        D: {kind: solid, name: door, switch: on}
    survey: {traps: 0}

  - name: legs that tire after a minute
    character: {jump: {height: 48, duration: 0.4}, scripts: [{countdown.lua: {time: 60 s, effect: tires}}]}
    level:
      map: |
        ##########
        #........#
        #........#
        #......G.#
        #.P...####
        ##########
    survey: {traps: 1}

  - name: boots that wear out
    character: {jump: {height: 48, duration: 0.4}, scripts: [boots.lua]}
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
        b: {name: boots, switch: on}
    survey: {traps: 1}

  - name: but come back
    character: {jump: {height: 48, duration: 0.4}, scripts: [boots.lua, clocks.lua]}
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
        b: {name: boots, switch: on, props: {returns: 8 s}}
    survey: {traps: 0}

  - name: a dive with 3.0 s of breath
    character: {jump: {height: 48, duration: 0.4}, scripts: [{breath.lua: {time: 3.0 s}}, swim]}
    level:
      map: |
        #....##########....#
        #....##########....#
        #....##########....#
        #.P..##########..G.#
        ###..##########..###
        ###..##########..###
        ###..............###
        ###..............###
        ####################
      zones: [{name: water, rect: [48, 16, 224, 60]}]
    reach: {}

  - name: a dive with 3.2 s of breath
    character: {jump: {height: 48, duration: 0.4}, scripts: [{breath.lua: {time: 3.2 s}}, swim]}
    level:
      map: |
        #....##########....#
        #....##########....#
        #....##########....#
        #.P..##########..G.#
        ###..##########..###
        ###..##########..###
        ###..............###
        ###..............###
        ####################
      zones: [{name: water, rect: [48, 16, 224, 60]}]
    reach: {}

  - name: a dive with 3.5 s of breath
    character: {jump: {height: 48, duration: 0.4}, scripts: [{breath.lua: {time: 3.5 s}}, swim]}
    level:
      map: |
        #....##########....#
        #....##########....#
        #....##########....#
        #.P..##########..G.#
        ###..##########..###
        ###..##########..###
        ###..............###
        ###..............###
        ####################
      zones: [{name: water, rect: [48, 16, 224, 60]}]
    reach: {}

  - name: but not with 1.5 s, as its 160 px take 2 s
    character: {jump: {height: 48, duration: 0.4}, scripts: [{breath.lua: {time: 1.5 s}}, swim]}
    level:
      map: |
        #....##########....#
        #....##########....#
        #....##########....#
        #.P..##########..G.#
        ###..##########..###
        ###..##########..###
        ###..............###
        ###..............###
        ####################
      zones: [{name: water, rect: [48, 16, 224, 60]}]
    reach: {possible: false}
