# Where a move begins and ends, and how it gives way to another.
# The plain jump has an impulse of 240 px/s and a gravity of 600 px/s^2.
character: &plain {jump: {height: 48, duration: 0.4}}
level: {spawn: [0, 0], shapes: [&floor {rect: [-1000, -16, 2000, 16]}]}
tests:
  - name: a ladder ends on a top that is flush with it
    character: &climber {<<: *plain, scripts: [ground_pound, crouch, ladder, hover]}
    level: &flush {spawn: [8, 0], shapes: [*floor, &cap {rect: [0, 60, 16, 4], one_way: true}], zones: [&rungs {name: ladder, rect: [0, 0, 16, 64]}]}
    input: 150 up
    expect: {y: 64, grounded: true, events: {land: 1}}
  - name: a ladder ends on a top that it reaches past
    character: *climber
    level: {spawn: [8, 0], shapes: [*floor, *cap], zones: [{name: ladder, rect: [0, 0, 16, 68]}]}
    input: 150 up
    expect: {y: 64, peak: {max: 65.2}, events: {land: 1}}
  - name: a ladder with no top holds on at its end
    character: *climber
    level: {spawn: [8, 0], shapes: [*floor], zones: [*rungs]}
    input: 150 up
    expect: {y: {min: 64, max: 65.2}, vy: 0, anim: climb, events: {apex: {max: 1}}}
  - name: the end of a ladder leads onto a ledge beside it
    character: *climber
    level: {spawn: [8, 0], shapes: [*floor, {rect: [16, 0, 200, 64]}], zones: [*rungs]}
    input: 90 up right
    expect: {y: 64, x: {min: 30}}
  # 70 px/s for half a second.
  - {name: down from a flush top climbs down, character: *climber, level: *flush, spawn: [8, 64], input: 30 down, expect: {y: {about: 29, within: 0.1}, height: 16}}
  - name: down at the foot of a ladder stays on a one-way floor
    character: *climber
    level: {spawn: [8, 64], shapes: [*floor, *cap], zones: [{name: ladder, rect: [0, 64, 16, 64]}]}
    input: 30 down
    expect: {y: 64}
  - name: climbing off the bottom of a ladder is no ground pound
    character: *climber
    level: {spawn: [8, 110], shapes: [*floor], zones: [{name: ladder, rect: [0, 100, 16, 64]}]}
    input: 90 down
    expect: {y: 0, events: {ground_pound: 0}}
  - name: a ladder lines its climber up with a hole in the floor
    character: *climber
    level: &hole {spawn: [15, 0], shapes: [*floor, *cap, {rect: [16, 40, 99, 24]}], zones: [*rungs]}
    input: 90 up
    expect: {x: 8, y: 64}
  - {name: and so it does from above, character: *climber, level: *hole, spawn: [13, 64], input: 90 down, expect: {x: 8, y: 0}}
  - {name: a climber with room keeps its place, character: *climber, level: *flush, spawn: [13, 64], input: 90 down, expect: {x: 13, y: 0}}
  # It climbs 35 px, and the ladder goes 40 across and 30 up.
  - name: a moving ladder carries its climber
    character: *climber
    level: &hoist {spawn: [8, 0], shapes: [*floor], zones: [{<<: *rungs, path: [[0, 0], [400, 300]], speed: 50}]}
    input: 30 up; 30
    expect: {x: 48, y: 65}
  # 240 + 30, less a tick of gravity.
  - {name: a rising ladder adds to a jump, character: *climber, level: *hoist, input: 30 up; 1 jump, expect: {vy: 260}}
  - {name: the gym's ladder ends on its top, character: acrobat, level: gym, spawn: [520, 80], input: 200 up, expect: {y: 208, grounded: true, events: {land: 1}}}
  - {name: a dash leaves a ladder, character: {<<: *plain, scripts: [dash, ladder]}, level: *flush, input: 9 up; 1 up action; 3 up, expect: {vx: 0, vy: 320}}
  - {name: a dash leaves a ladder that is listed first, character: {<<: *plain, scripts: [ladder, dash]}, level: *flush, input: 9 up; 1 up action; 3 up, expect: {vx: 0, vy: 320}}

  # After 2 s at 30 px/s.
  - name: a hanger rises with its ledge
    character: &hanger {<<: *plain, scripts: [ground_pound, ledge_grab]}
    level: {spawn: [0, 95], shapes: [*floor, {rect: [6, 70, 64, 30], path: [[0, 0], [0, 90]], speed: 30}]}
    input: 30 right; 90
    expect: {y: 144, events: {ledge_grab: 1}}
  - name: a hanger follows its ledge away and back
    character: *hanger
    level: {spawn: [0, 95], shapes: [*floor, {rect: [6, 70, 64, 30], path: [[0, 0], [45, 0]], speed: 30}]}
    input: 30 right; 90
    expect: {x: 30, y: 84, events: {ledge_grab: 1}}
  - name: a ledge that rises fast is caught
    character: *hanger
    level: &lift {spawn: [0, 85], shapes: [{rect: [6, 0, 64, 100], path: [[0, 0], [0, 900]], speed: 200}]}
    input: 60 right
    expect: {y: 284}
  # 240 + 200, less a tick of gravity.
  - {name: a rising ledge adds to a jump, character: *hanger, level: *lift, input: 30 right; 1 jump, expect: {vy: 430}}
  - name: a body that is taller than its jump gets onto the ledge
    character: {<<: *hanger, body: {width: 12, height: 60}}
    level: {spawn: [0, 50], shapes: [*floor, {rect: [6, 0, 200, 100]}]}
    input: 30 right; 60 right jump
    expect: {y: 100, grounded: true}
  - name: a sinking ledge sets its hanger down
    character: *hanger
    level: {spawn: [0, 35], shapes: [*floor, {rect: [6, 10, 64, 30], path: [[0, 0], [0, -200]], speed: 30}]}
    input: 30 right; 50
    expect: {y: 0, grounded: true, events: {ledge_grab: 1}}
  - name: a ledge as high as the body is not hung from
    character: *hanger
    level: {spawn: [0, 10], shapes: [*floor, {rect: [6, 0, 64, 16]}]}
    input: 60 right
    expect: {grounded: true, events: {ledge_grab: 0}}
  - name: a niche that the body just fits is caught
    character: *hanger
    level: {spawn: [0, 200], shapes: [*floor, &ledge {rect: [6, 0, 64, 100]}, {rect: [6, 116, 64, 200]}]}
    input: 90 right
    expect: {y: 84, events: {ledge_grab: 1}}
  - name: a crack is not
    character: *hanger
    level: {spawn: [0, 200], shapes: [*floor, *ledge, {rect: [6, 115, 64, 200]}]}
    input: 90 right
    expect: {y: 0, events: {ledge_grab: 0}}
  - name: down lets go of a ledge, and is no ground pound
    character: {<<: *plain, scripts: [ledge_grab, ground_pound]}
    level: {spawn: [0, 95], shapes: [*floor, *ledge]}
    input: 30 right; 60 down
    expect: {y: 0, events: {ledge_grab: 1, ground_pound: 0}}

  # 40% of 120 px/s.
  - name: a jump in a tunnel still crawls
    character: {<<: *plain, scripts: [crouch]}
    level: {spawn: [0, 0], shapes: [*floor, {rect: [20, 12, 200, 50]}]}
    input: 50 right down; 3 jump; 22; 9 right
    expect: {vx: 48, height: 9.6, events: {jump: 1}}
  - name: a dash from a crouch goes into a tunnel
    character: {<<: *plain, scripts: [crouch, dash]}
    level: {spawn: [0, 0], shapes: [*floor, {rect: [20, 12, 200, 50]}]}
    input: 3 down; 9 down action
    expect: {x: 48, height: 9.6}
  - {name: a jump in the open stands up, character: {<<: *plain, scripts: [crouch]}, input: 5 down; 5 down jump, expect: {height: 16}}

  - name: a spring ends a dash
    character: {<<: *plain, scripts: [spring, dash]}
    level: &pad {spawn: [0, 0], shapes: [*floor], zones: [{name: spring, rect: [20, 0, 8, 4]}]}
    input: 1 action; 60
    expect: {peak: 96}
  - name: a tap of jump in coyote time leaves the bounce alone
    character: {jump: {height: 48, duration: 0.4, hold: {mode: cut, min_height: 8}}, assists: {coyote_time: 6 frames}, scripts: [spring]}
    level: *pad
    input: 9 right; 1 jump; 60
    expect: {peak: 96, events: {jump: 0}}
  # The bounce has 36 px to go after 13 ticks, and a double jump gives 32.
  - name: a double jump that would lower the bounce is kept
    character: &bouncer {<<: *plain, scripts: [double_jump, spring]}
    level: *pad
    input: 8 right; 12; 30 jump
    expect: {peak: 96, state: {double_jump.used: 0}}
  - {name: a double jump at the top of a bounce adds to it, character: *bouncer, level: *pad, input: 8 right; 34; 30 jump, expect: {peak: {about: 128, within: 0.1}}}
  - {name: a bounce looks like a rise, character: *bouncer, level: *pad, input: 20 right, expect: {anim: peak}}
  - name: a spring's prop is its height
    character: *bouncer
    level: {spawn: [0, 0], shapes: [*floor], zones: [{name: spring, rect: [20, 0, 8, 4], props: {height: 2.5 tiles}}]}
    input: 60 right
    expect: {peak: 40}
  - name: a tall spring zone throws again at each landing
    character: *bouncer
    level: {spawn: [0, 0], shapes: [*floor], zones: [{name: spring, rect: [-8, 0, 16, 200]}]}
    input: '150'
    expect: {peak: 96, events: {spring: 3}}
  - name: a jump upgrade's prop is its height
    character: {<<: *plain, scripts: [jump_upgrade]}
    level: {spawn: [0, 0], shapes: [*floor], zones: [{name: jump_upgrade, rect: [20, 0, 8, 8], props: {height: 200%}}]}
    input: 40 right; 60 jump
    expect: {peak: 96}

  - {name: a hop does not hold back a dash, character: {<<: *plain, scripts: [dash, hop]}, input: 9 action right, expect: {x: 48, y: 0}}
  - name: a dash goes the way of the stick out of a wall jump
    character: {<<: *plain, scripts: [wall_jump, dash]}
    level: {spawn: [0, 50], shapes: [*floor, *ledge]}
    input: 1 jump; 3 up action
    expect: {vx: 0, vy: 320}
  - name: a wall jump in a dash's first tick doesn't waste it
    character: {<<: *plain, scripts: [wall_jump, dash]}
    level: {spawn: [0, 50], shapes: [*floor, *ledge]}
    velocity: [0, -10]
    input: 1 right action jump; 1 left
    expect: {state: {dash.dashing: 1}, events: {jump: 0}}
  - {name: down held through a dash is no ground pound, character: {<<: *plain, scripts: [dash, ground_pound]}, spawn: [0, 200], input: 90 down action, expect: {events: {ground_pound: 0}}}
  - {name: a double jump ends a dash, character: {<<: *plain, scripts: [double_jump, dash]}, spawn: [0, 200], input: 3 action; 2 jump, expect: {state: {dash.dashing: 0, double_jump.used: 1}}}

  # Each falls through a crystal, which `pickup` turns into the event.
  - name: refill gives back the double jump
    character: {<<: *plain, scripts: [double_jump, pickup]}
    level: &crystal {spawn: [0, 900], shapes: [*floor], zones: [{name: crystal, rect: [-200, 700, 400, 8], switch: on, props: {emits: refill}}]}
    input: 1 jump; 120
    expect: {grounded: false, state: {double_jump.used: 0}, events: {jump: 1}}
  - {name: refill gives back the dash, character: {<<: *plain, scripts: [dash, pickup]}, level: *crystal, input: 1 action; 80; 1 action, expect: {events: {dash: 2, land: 0}}}
  - {name: refill gives back the hover, character: {<<: *plain, scripts: [hover, pickup]}, level: *crystal, input: 30 jump; 70, expect: {grounded: false, state: {hover.fuel: 1}}}
  - {name: refill gives back the flight, character: {<<: *plain, scripts: [flight, pickup]}, level: *crystal, input: 9 special; 90, expect: {grounded: false, state: {flight.fuel: 1}}}
