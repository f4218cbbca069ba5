# The scripts that bring a level's things to life. The plain character runs at 120 px/s, and falls at 600 px/s^2.
character: &plain {jump: {height: 48, duration: 0.4}, scripts: [pickup, crumble, checkpoint, surfaces]}
level: {spawn: [0, 0], shapes: [&floor {rect: [-1000, -16, 2000, 16]}]}
tests:
  - name: a key opens every door that it names
    level: &vault
      spawn: [0, 0]
      shapes:
        - *floor
        - {name: door, rect: [60, 0, 16, 99], switch: on}
        - {name: gate, rect: [90, 0, 16, 99], switch: on}
      zones: [{name: key, rect: [-40, 0, 8, 8], switch: on, props: {opens: [door, gate]}}]
    input: 20 left; 100 right
    expect: {x: 160}
  - {name: a door stays shut without its key, level: *vault, input: 100 right, expect: {x: 54}}
  # It is taken at the start, and again at 1 s and at 2 s.
  - name: a pickup emits its event, and returns
    level: &gem {spawn: [0, 0], shapes: [*floor], zones: [{name: gem, rect: [0, 0, 8, 8], switch: on, props: {emits: gem, returns: 1 s}}]}
    input: "150"
    expect: {events: {gem: 3}}
  - {name: a pickup returns on time at 10 Hz, level: *gem, tick_rate: 10, input: "25", expect: {events: {gem: 3}}}
  - name: what has no switch, or is a shape, is no pickup
    level:
      spawn: [0, 0]
      shapes: [{<<: *floor, switch: on, props: {emits: gem}}]
      zones: [{name: gem, rect: [0, 0, 8, 8], props: {emits: gem}}]
    input: "10"
    expect: {grounded: true, events: {gem: 0}}

  # Half a second on the block, and half a second of falling, which is 75 px.
  - name: a block crumbles after half a second
    level: &block {spawn: [0, 0], shapes: [{name: crumble, rect: [-8, -16, 16, 16], switch: on}]}
    input: "60"
    expect: {y: -75, events: {crumble: 1}}
  - {name: a block crumbles on time at 240 Hz, level: *block, tick_rate: 240, input: "240", expect: {y: -75}}
  # It goes at 0.1 s, is back at 1.1 s, and is then in the way of a jump from the floor below.
  - name: a block's props say when it goes and returns
    level: &quick {spawn: [0, 56], shapes: [*floor, {name: crumble, rect: [-8, 40, 16, 16], switch: on, props: {delay: 0.1 s, returns: 1 s}}]}
    input: 66; 20 jump
    expect: {events: {ceiling: 1}}
  - {name: a block is not back early, level: *quick, input: 40; 20 jump, expect: {events: {jump: 1, ceiling: 0}}}

  - name: a block may stay away
    level: {spawn: [0, 56], shapes: [*floor, {name: crumble, rect: [-8, 40, 16, 16], switch: on, props: {returns: none}}]}
    input: 600; 20 jump
    expect: {events: {crumble: 1, jump: 1, ceiling: 0}}

  # It flips onto the ceiling, and walks through the checkpoint into the hazard.
  - name: a checkpoint may start the character upside down
    character: &flipper {<<: *plain, scripts: [flip, checkpoint]}
    level:
      spawn: [0, 0]
      shapes: &hall [*floor, {rect: [-1000, 100, 2000, 16]}]
      zones: [{name: checkpoint, rect: [40, 68, 16, 32], props: {upside_down: true}}, &trap {kind: hazard, rect: [125, 84, 16, 16]}]
    input: 60 jump; 60 right; 60
    expect: {x: 48, y: 84, grounded: true, events: {die: 1, checkpoint: 1}}
  - name: any other starts it upright, however it was touched
    character: *flipper
    level: {spawn: [0, 0], shapes: *hall, zones: [{name: checkpoint, rect: [40, 0, 16, 100]}, *trap]}
    input: 60 jump; 60 right; 60
    expect: {x: 48, y: 0, grounded: true, events: {die: 1}}
  - name: dying starts again at the checkpoint, which is news only once
    level:
      spawn: [0, 0]
      shapes: [*floor]
      zones: [{name: checkpoint, rect: [40, 0, 16, 32]}, {kind: hazard, rect: [125, 0, 16, 16]}]
    input: 60 right; 10
    expect: {x: 48, y: 0, events: {die: 1, checkpoint: 1}}
  # It crawls at 48 px/s, and meets the hazard in the 81st tick.
  - name: a checkpoint in a crawlway starts the character crawling
    character: &crawler {<<: *plain, scripts: [crouch, checkpoint]}
    level:
      spawn: [0, 0]
      shapes: [*floor, {rect: [10, 11, 50, 2]}]
      zones: [{name: checkpoint, rect: [24, 0, 16, 11]}, &pit {kind: hazard, rect: [70.4, 0, 8, 8]}]
    input: 85 down right; 10
    expect: {x: {about: 35, within: 0.5}, y: 0, height: 9.6, anim: crouch, events: {die: 1, checkpoint: 1}}
  - name: a checkpoint that was crawled to in the open starts the character standing
    character: *crawler
    level: {spawn: [0, 0], shapes: [*floor], zones: [{name: checkpoint, rect: [24, 0, 16, 11]}, *pit]}
    input: 81 down right
    expect: {x: 32, height: 16, events: {die: 1}}
  - name: a checkpoint without room leaves the one before
    level:
      spawn: [0, 0]
      shapes: [*floor, {rect: [40, 11, 99, 99]}]
      zones: [{name: checkpoint, rect: [12, 0, 8, 8]}, {name: checkpoint, rect: [36, 0, 60, 8]}, {kind: hazard, rect: [30, 50, 8, 8]}]
    input: 30 right; 60 jump
    expect: {x: 16, events: {die: 1, checkpoint: 1}}
  - name: a checkpoint may be crawled to upside down
    character: {<<: *plain, scripts: [flip, crouch, checkpoint]}
    level: {spawn: [0, 0], shapes: *hall, zones: [{name: checkpoint, rect: [24, 84, 16, 16], props: {upside_down: true}}, {<<: *pit, rect: [70.4, 92, 8, 8]}]}
    input: 60 jump; 81 up right; 60
    expect: {x: 32, y: 84, grounded: true, events: {die: 1, checkpoint: 1}}
  # After 4 s the lift has gone 240 px.
  - name: a checkpoint goes with its lift
    level:
      spawn: [0, 0]
      shapes: [&lift {rect: [-40, -16, 80, 16], path: [[0, 0], [600, 0]], speed: 60}]
      zones: [{<<: *lift, name: checkpoint, rect: [0, 0, 16, 16]}, {kind: hazard, rect: [-200, -60, 1000, 8]}]
    input: 100; 30 right; 110
    expect: {x: 248, y: 0, grounded: true, events: {die: 1, checkpoint: 1}}

  # A tenth of 1200 px/s^2, for half a second.
  - name: ice scales acceleration
    character: &runner {<<: *plain, run: {acceleration: 1200}}
    level: &ice {spawn: [0, 0], shapes: [{<<: *floor, props: {grip: 10%}}]}
    input: 30 right
    expect: {vx: 60}
  - {name: ice scales deceleration, character: *runner, level: *ice, velocity: [100, 0], input: "30", expect: {vx: 40}}
  - {name: plain ground has full grip, character: *runner, input: 3 right, expect: {vx: 60}}
  - name: no grip at all stops even instant steering
    level: {spawn: [0, 0], shapes: [{<<: *floor, props: {grip: 0}}]}
    velocity: [50, 0]
    input: 30 left
    expect: {vx: 50}
  # v = a t, where a is 100 px/s^2 across, and 900 - 600 up.
  - name: wind pushes, whatever the brakes
    level: &gale {spawn: [0, 0], shapes: [*floor], zones: [{name: wind, rect: [-500, 0, 1000, 900], props: {force_x: 100, force_y: 900}}]}
    spawn: [0, 100]
    input: "60"
    expect: {vx: 100, vy: 300}
  - {name: wind is the same at 240 Hz, level: *gale, spawn: [0, 100], tick_rate: 240, input: "240", expect: {vx: 100, vy: 300}}
  - {name: an updraught lifts off the ground, level: *gale, input: "60", expect: {vy: {about: 300, within: 10}}}
  # Upside down, gravity and the updraught add up.
  - name: wind keeps the level's frame
    character: {<<: *plain, scripts: [flip, surfaces]}
    level: *gale
    input: 30 jump
    expect: {vy: {about: 750, within: 15}}
