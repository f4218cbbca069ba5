# Gravity is 600 px/s^2, and both scripts bounce by 48 px unless told otherwise. An enemy's top is at 12.
character: &plain {jump: {height: 48, duration: 0.4}, scripts: [stomp]}
level: {spawn: [0, 20], shapes: [&floor {rect: [-1000, -16, 2000, 16]}], zones: [&enemy {name: enemy, rect: [-8, 0, 16, 12], switch: on}]}
tests:
  - {name: a stomp bounces and removes the enemy, input: "90", expect: {peak: 60, y: 0, events: {stomp: 1, refill: 1, die: 0}}}
  - {name: a stomp is the same at 10 Hz, tick_rate: 10, input: "15", expect: {peak: 60, events: {stomp: 1, die: 0}}}
  - {name: a fall that passes the enemy in one tick stomps it, velocity: [0, -3000], input: "30", expect: {peak: 60, events: {die: 0}}}
  - {name: walking into an enemy kills, spawn: [-30, 0], input: 10 right, expect: {events: {stomp: 0, die: 1}}}
  - name: jumping into an enemy from below kills
    level: &bat {spawn: [0, 0], shapes: [*floor], zones: [{name: enemy, rect: [-8, 40, 16, 12]}]}
    input: 10 jump
    expect: {events: {stomp: 0, die: 1}}
  - {name: falling into an enemy's underside kills, level: *bat, spawn: [-15, 34], input: 1 right, expect: {events: {die: 1}}}
  - name: landing at the foot of a tall enemy is no stomp
    level: {spawn: [0, 1.2], shapes: [*floor], zones: [{name: enemy, rect: [13, 0, 16, 60]}]}
    input: 4 right
    expect: {events: {stomp: 0, die: 1}}
  - {name: an enemy without a switch stays, level: *bat, spawn: [0, 60], input: "70", expect: {events: {stomp: 2, die: 0}}}
  - name: two enemies at once are both stomped
    level: {spawn: [8, 20], shapes: [*floor], zones: [*enemy, {<<: *enemy, rect: [8, 0, 16, 12]}]}
    input: "90"
    expect: {peak: 60, events: {stomp: 2, die: 0}}
  - name: an enemy's props set the bounce and its return
    level: {spawn: [0, 20], shapes: [*floor], zones: [{<<: *enemy, props: {height: 100, returns: 0.5 s}}]}
    input: "90"
    expect: {peak: 112, events: {stomp: 2, die: 0}}
  # The head, which is the box's lower edge, ends 48 px below 40 - 16.
  - name: a stomp works upside down
    character: {<<: *plain, scripts: [stomp, flip]}
    level: {spawn: [0, -60], shapes: [{rect: [-99, -76, 198, 16]}], zones: [{name: enemy, rect: [-8, 40, 16, 12]}]}
    input: 56 jump
    expect: {y: -24, vy: 0, events: {stomp: 1, die: 0}}
  - name: a stomp ends a dash, and gives it back
    character: {<<: *plain, scripts: [dash, stomp]}
    input: 1 action down; 25; 1 action
    expect: {peak: 60, events: {dash: 2}}

  # The spikes' top is at 8.
  - name: pogo bounces off a hazard within reach
    character: &pogo {<<: *plain, scripts: [pogo]}
    level: &spikes {spawn: [0, 23], shapes: [*floor], zones: [&bed {kind: hazard, rect: [-99, 0, 198, 8]}]}
    input: 40 down attack
    expect: {peak: 71, events: {pogo: 1, refill: 1}}
  - {name: pogo is the same at 10 Hz, character: *pogo, level: *spikes, tick_rate: 10, input: 6 down attack, expect: {peak: 71}}
  - {name: pogo needs down, character: *pogo, level: *spikes, input: 14 attack, expect: {events: {pogo: 0, die: 1}}}
  # A strike lasts 0.1 s, in which a fall from rest covers 3 px.
  - {name: a strike may be a little early, character: *pogo, level: *spikes, spawn: [0, 25], input: 1 down attack; 20, expect: {events: {pogo: 1}}}
  - {name: a strike misses from too high, character: *pogo, level: *spikes, spawn: [0, 28], input: 20 down attack, expect: {events: {pogo: 0}}}
  - {name: pogo bounces off an enemy, character: *pogo, input: 40 down attack, expect: {peak: 68}}
  - name: a target's props set the reach and the bounce
    character: *pogo
    level: {spawn: [0, 48], zones: [{<<: *bed, props: {reach: 3 tiles, height: 10}}]}
    input: 20 down attack
    expect: {peak: 58}
  - name: a target's reach may be far longer than the parameter
    character: *pogo
    level: {spawn: [0, 100], zones: [{<<: *bed, props: {reach: 6 tiles}}]}
    input: 30 down attack
    expect: {peak: 148}
  # It falls 21 px in a tick, from 17 px above the spikes.
  - {name: a fast fall can't skip the reach, character: *pogo, level: *spikes, tick_rate: 30, spawn: [0, 25], velocity: [0, -630], input: 2 down attack, expect: {events: {pogo: 1, die: 0}}}
  - name: a strike may be early with large tiles too
    character: *pogo
    level: {tile: 128, spawn: [0, 150], zones: [*bed]}
    velocity: [0, -600]
    input: 1 down attack; 20
    expect: {events: {pogo: 1, die: 0}}
  - {name: pogo can look down for a tiny body, character: {<<: *pogo, body: {width: 0.5, height: 0.5}}, level: *spikes, spawn: [0, 900], input: 1 down attack, expect: {events: {pogo: 0}}}
  - name: pogo doesn't strike through a floor
    character: *pogo
    level: {spawn: [0, 16], shapes: [{rect: [-99, 10, 198, 2]}], zones: [*bed]}
    input: 20 down attack
    expect: {events: {pogo: 0}}
  # After half a second of falling up, the feet are at 91. The stick's up is towards them.
  - name: pogo works upside down
    character: {<<: *plain, scripts: [pogo, flip]}
    level: {spawn: [0, 0], shapes: [*floor], zones: [{kind: hazard, rect: [-99, 100, 198, 8]}]}
    input: 30 jump; 24 up attack
    expect: {y: 27, events: {pogo: 1, die: 0}}

  # A double jump rises 32 px, and a tap of any jump 8.
  - name: a double jump doesn't lower a stomp
    character: &jumper
      jump: {height: 48, duration: 0.4, hold: {mode: cut, min_height: 8}}
      assists: {coyote_time: 6 frames}
      scripts: [double_jump, stomp, pogo]
    input: 11; 40 jump
    expect: {peak: 60, state: {double_jump.used: 0}}
  - {name: a double jump doesn't lower a pogo, character: *jumper, level: *spikes, input: 1 down attack; 39 jump, expect: {peak: 71}}
  - {name: a double jump in the same tick doesn't either, character: *jumper, level: *spikes, input: 40 down attack jump, expect: {peak: 71}}
  # After 12 ticks the bounce has risen 36 px.
  - {name: a tapped double jump in a bounce rises in full, character: *jumper, level: *spikes, input: 12 down attack; 1 jump; 30, expect: {peak: 91}}
  - name: a tap in coyote time doesn't lower a stomp
    character: *jumper
    spawn: [0, 13]
    velocity: [0, -900]
    input: 1; 1 jump; 40
    expect: {peak: 60, events: {jump: 0, die: 0}}
  - name: a tap in coyote time doesn't lower a pogo
    character: *jumper
    level: {spawn: [5, 16], shapes: [{rect: [-16, 10, 16, 6]}], zones: [*bed]}
    input: 1 right; 1 down attack; 1 jump; 30
    expect: {peak: {about: 64, within: 0.1}, events: {pogo: 1, jump: 0}}

  - name: a solid spring bounces what lands on it
    character: &springy {<<: *plain, scripts: [{spring: {height: 80}}]}
    level: {spawn: [0, 10], shapes: [&pad {name: spring, rect: [-20, -16, 40, 16]}]}
    input: "70"
    expect: {peak: 80, events: {spring: 1}}
  - name: a solid spring bounces what walks onto it, by its own height
    character: *springy
    level: {spawn: [-40, 0], shapes: [{rect: [-60, -16, 40, 16]}, {<<: *pad, props: {height: 30}}]}
    input: 15 right; 25
    expect: {peak: 30, events: {spring: 1}}
  - {name: a one-way spring bounces, character: *springy, level: {spawn: [0, 10], shapes: [{<<: *pad, one_way: true}]}, input: "70", expect: {peak: 80}}
  - name: the side of a solid spring is a wall
    character: *springy
    level: {spawn: [-40, 0], shapes: [*floor, {<<: *pad, rect: [-20, 0, 40, 16]}]}
    input: 30 right
    expect: {x: -26, events: {spring: 0}}
