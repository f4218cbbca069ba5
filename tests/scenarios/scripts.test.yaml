# The plain jump has an impulse of 240 px/s and a gravity of 600 px/s^2, and its apex is in row 24.
character: &plain {jump: {height: 48, duration: 0.4}}
level: {spawn: [0, 0], shapes: [&floor {rect: [-1000, -16, 2000, 16]}]}
tests:
  # One tick past the apex it has fallen 1/12 px.
  - name: double_jump adds its height, once
    character: {<<: *plain, scripts: [double_jump]}
    input: 24 jump; 1; 25 jump; 1; 5 jump
    expect: {peak: 79.917, events: {jump: 2}}
  - name: double_jump is refilled by landing
    character: {<<: *plain, scripts: [{double_jump: {count: 2, height: 4}}]}
    input: 1 jump; 1; 1 jump; 1; 1 jump; 1; 1 jump; 60; 1 jump; 1; 1 jump
    expect: {events: {jump: 5}}

  - {name: hover holds the altitude, character: &hover {<<: *plain, scripts: [{hover: {time: 0.5 s}}]}, input: 54 jump, expect: {y: 48}}
  - {name: hover ends on time, character: *hover, input: 55 jump, expect: {vy: -10, state: {hover.fuel: 0}}}

  - name: air_control accelerates
    character: &steered {<<: *plain, run: {air_control: 0}, scripts: [air_control]}
    spawn: [0, 900]
    input: 6 right
    expect: {vx: 60}
  - {name: air_control stops at its cap, character: *steered, spawn: [0, 900], input: 40 left, expect: {vx: -120}}

  - name: wall_jump slides
    character: &climber {<<: *plain, scripts: [wall_jump]}
    level: &wall {spawn: [0, 500], shapes: [*floor, {rect: [6, 0, 16, 900]}]}
    input: 60 right
    expect: {vy: -60, anim: wall_slide}
  - {name: wall_jump leaps away, character: *climber, level: *wall, input: 30 right; 1 jump, expect: {vx: -150, vy: 230}}
  # 240 px/s of the jump and 100 of the wall, less a tick of gravity.
  - name: wall_jump adds the speed of a rising wall
    character: *climber
    level: {spawn: [0, 500], shapes: [&lift {rect: [6, 0, 16, 900], path: [[0, 0], [0, 400]], speed: 100}]}
    input: 30 right; 1 jump
    expect: {vy: 330}
  - name: wall_jump loses nothing to a sinking wall
    character: *climber
    level: {spawn: [0, 500], shapes: [{<<: *lift, path: [[0, 0], [0, -400]]}]}
    input: 30 right; 1 jump
    expect: {vy: 230}
  - {name: wall_jump needs a wall, character: *climber, spawn: [0, 500], input: 1 jump, expect: {events: {jump: 0}}}

  # 320 px/s for 0.15 s.
  - {name: dash goes the way it faces, character: &dash {<<: *plain, scripts: [dash]}, input: 9 action, expect: {x: 48, y: 0}}
  - {name: dash goes as far on a diagonal, character: *dash, input: 9 action up left, expect: {x: -33.941, y: 33.941}}
  - {name: dash works once in the air, character: *dash, spawn: [0, 900], input: 1 action; 40; 1 action, expect: {events: {dash: 1}}}

  - {name: glide caps the fall, character: {<<: *plain, scripts: [glide]}, input: 60 jump, expect: {vy: -40}}
  - {name: flight climbs, character: &flyer {<<: *plain, scripts: [flight]}, input: 60 special, expect: {vy: 140}}
  - {name: flight runs out of fuel, character: *flyer, input: 74 special, expect: {vy: 0, state: {flight.fuel: 0}}}

  - name: hop moves only by hopping
    character: {<<: *plain, scripts: [{hop: {rest: 0}}]}
    input: 12 right
    expect: {x: 20, peak: 10, events: {jump: 1}}
  - name: drag halves the speed in its half life
    character: {<<: *plain, run: {air_control: 0}, scripts: [drag]}
    spawn: [0, 900]
    velocity: [200, 0]
    input: 30
    expect: {vx: 100}

  - name: ground_pound slams straight down
    character: &pound {<<: *plain, scripts: [ground_pound]}
    spawn: [0, 200]
    input: 1 down; 12 right
    expect: {x: 0, vy: -520}
  - {name: ground_pound tells of its landing, character: *pound, spawn: [0, 200], input: 60 down, expect: {events: {ground_pound: 1}}}

  - name: charge_jump grows with the hold
    character: &charge {<<: *plain, scripts: [{charge_jump: {time: 1 s, min_height: 10, max_height: 70}}]}
    input: 30 jump; 60
    expect: {peak: 40, events: {jump: 1}}
  - {name: charge_jump stops growing, character: *charge, input: 200 jump; 60, expect: {peak: 70}}

  - name: ledge_grab hangs with the head at the ledge
    character: &grab {<<: *plain, scripts: [ledge_grab]}
    level: &ledge {spawn: [0, 95], shapes: [*floor, {rect: [6, 0, 200, 100]}]}
    input: 60 right
    expect: {y: 84, vy: 0, events: {ledge_grab: 1}}
  - {name: ledge_grab climbs with a jump, character: *grab, level: *ledge, input: 60 right; 60 right jump, expect: {y: 100}}

  - name: ladder climbs and holds
    character: {<<: *plain, scripts: [ladder]}
    level: {spawn: [0, 0], shapes: [*floor], zones: [{name: ladder, rect: [-8, 0, 16, 200]}]}
    input: 60 up; 30
    expect: {y: 70, anim: climb}
  - {name: crouch is low and slow, character: {<<: *plain, scripts: [crouch]}, input: 60 down right, expect: {height: 9.6, x: 48}}
  - name: spring throws to its height
    character: {<<: *plain, scripts: [spring]}
    level: {spawn: [0, 0], shapes: [*floor], zones: [{name: spring, rect: [20, 0, 8, 4]}]}
    input: 60 right
    expect: {peak: 96, events: {spring: 1}}
  - name: jump_upgrade lasts after its zone
    character: {<<: *plain, scripts: [jump_upgrade]}
    level: {spawn: [0, 0], shapes: [*floor], zones: [{name: jump_upgrade, rect: [20, 0, 8, 8]}]}
    input: 40 right; 60 jump
    expect: {peak: 84}

  - name: a wall jump leaves the double jump in hand
    character: {<<: *plain, scripts: [wall_jump, double_jump, hover]}
    level: *wall
    input: 5 right; 1 jump; 10; 1 jump
    expect: {events: {jump: 2}, state: {double_jump.used: 1}}
  - name: a hover does not cut into a downward dash
    character: {<<: *plain, scripts: [dash, hover, glide, ground_pound]}
    spawn: [0, 900]
    input: 2 jump; 5 jump down action
    expect: {vy: -320}
