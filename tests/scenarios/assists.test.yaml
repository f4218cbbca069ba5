# The plain jump has an impulse of 2 x 48 / 0.4 = 240 px/s and a gravity of 600 px/s^2. It runs 2 px a tick, and is 12 px wide.
character: &plain {jump: {height: 48, duration: 0.4}}
level: {spawn: [0, 0], shapes: [&floor {rect: [-1000, -16, 2000, 16]}]}
tests:
  # The box clears the ledge at x = 6, so row 14 is the first in the air.
  - name: a press on the last tick of coyote time jumps
    character: &coyote {<<: *plain, assists: {coyote_time: 6 frames}}
    level: &ledge {spawn: [-21, 0], shapes: [{rect: [-1000, -16, 1000, 16]}]}
    input: 19 right; 1 right jump
    expect: {vy: 230, events: {fall: 1, jump: 1}}
  - {name: a press one tick later does not, character: *coyote, level: *ledge, input: 20 right; 1 jump, expect: {events: {jump: 0}}}
  - {name: coyote time grants no second jump, character: *coyote, input: 1 jump; 1; 1 jump, expect: {events: {jump: 1}}}
  - name: a coyote jump does not eat the double jump
    character: {<<: *coyote, scripts: [double_jump]}
    level: *ledge
    input: 16 right; 1 jump; 1; 1 jump; 1; 1 jump
    expect: {events: {jump: 2}, state: {double_jump.used: 1}}
  - name: dropping through a platform gives no coyote time
    character: *coyote
    level: {spawn: [0, 0], shapes: [{rect: [-50, -4, 100, 4], one_way: true}]}
    input: 1 down jump; 1; 1 jump
    expect: {y: {max: 0}, events: {jump: 0}}

  # A fall of 10 px takes sqrt(10 / 300) s, and lands in row 11.
  - name: a press on the first tick of the buffer jumps
    character: &buffer {jump: {height: 48, duration: 0.4, hold: {mode: cut, min_height: 16}}, assists: {jump_buffer: 5 frames}}
    spawn: [0, 10]
    input: 6; 80 jump
    expect: {peak: 48, events: {jump: 1}}
  - {name: a press one tick sooner does not, character: *buffer, spawn: [0, 10], input: 5; 80 jump, expect: {events: {jump: 0}}}
  - {name: a buffered tap is a small jump, character: *buffer, spawn: [0, 10], input: 8; 1 jump; 80, expect: {peak: 16}}
  - {name: the first jump is the typed one, character: hero, input: 30 jump; 90, expect: {peak: 48}}
  - {name: and so is a later one, character: hero, input: 1 jump; 90; 30 jump; 90, expect: {peak: 48, events: {jump: 2}}}

  - name: a centre past the ledge slides off
    character: &push {<<: *plain, assists: {ledge_push: 30}}
    level: *ledge
    spawn: [2, 0]
    input: 12
    expect: {events: {fall: 1}}
  - name: also at the foot of a slope
    character: *push
    level: {spawn: [3, 3], shapes: [{polygon: [[-50, 50], [0, 0], [-50, 0]]}]}
    input: 20
    expect: {events: {fall: 1}}
  - name: but not where that slope meets a floor
    character: *push
    level: {spawn: [3, 3], shapes: [*floor, {polygon: [[-50, 50], [0, 0], [-50, 0]]}]}
    input: 20
    expect: {x: 3}
  - {name: a centre short of it stays, character: *push, level: *ledge, spawn: [-1, 0], input: 60, expect: {x: -1, grounded: yes}}
  - {name: steering back is not pushed, character: *push, level: *ledge, spawn: [2, 0], input: 5 left, expect: {x: -8, grounded: yes}}

  # After 12 ticks vy is half the impulse, and the parabola is at 36 px.
  - name: a tuck lifts the feet and leaves the head on its path
    character: &tuck {<<: *plain, assists: {tuck: 6}}
    input: 12 jump
    expect: {y: 39, height: 13}
  - name: a tucked box is whole again after hitting a ceiling
    character: *tuck
    level: {spawn: [0, 0], shapes: [*floor, {rect: [-50, 20, 100, 8]}]}
    input: 40 jump
    expect: {y: 0, height: 16, events: {ceiling: 1}}
  - name: a small box does not regrow into a ceiling
    character: {<<: *plain, scripts: [{crouch: {height: 50%, speed: 100%}}]}
    level: {spawn: [0, 0], shapes: [*floor, {rect: [10, 10, 100, 8]}]}
    input: 20 right down; 10; 10 jump
    expect: {x: 40, height: {max: 10}}

  - name: a head that clips a corner by 4 px goes round
    character: &corner {<<: *plain, assists: {corner_correction: 4}}
    level: {spawn: [0, 0], shapes: [*floor, {rect: [2, 30, 100, 8]}]}
    input: 24 jump
    expect: {x: -4, y: 48, events: {ceiling: 0}}
  - name: also while steering at the block
    character: *corner
    level: {spawn: [0, 0], shapes: [*floor, {rect: [13, 32, 64, 16]}]}
    input: 24 right jump
    expect: {y: 48, events: {ceiling: 0}}
  - name: one that clips it by 5 px is stopped
    character: *corner
    level: {spawn: [0, 0], shapes: [*floor, {rect: [1, 30, 100, 8]}]}
    input: 24 jump
    expect: {x: 0, peak: 14, events: {ceiling: 1}}

  - name: a step is walked up and down at full speed, and a higher one is a wall
    character: {<<: *plain, assists: {step_height: 4}}
    level: {spawn: [0, 0], shapes: [*floor, {rect: [20, 0, 20, 4]}, {rect: [106, 0, 20, 4.1]}]}
    input: 52 right
    expect: {x: 100, y: 0, events: {fall: 0, wall: 1}}

  # Under 60 px/s gravity is halved: (240^2 - 60^2) / 1200 + 60^2 / 600 = 51 px, in 0.3 + 0.2 s.
  - name: the apex hang lightens gravity while jump is held
    character: &hang {jump: {impulse: 240, gravity: 600}, assists: {apex_hang: {speed: 60, gravity_scale: 0.5}}}
    input: 30 jump
    expect: {y: 51, vy: 0}
  - {name: and not after a release, character: *hang, input: 1 jump; 60, expect: {peak: 48}}

  - name: a jump waits for the anticipation
    character: {jump: {height: 48, duration: 0.4, anticipation: 3 frames}}
    input: 3 jump
    expect: {anim: anticipation, grounded: yes}
  - name: a fall is under its own gravity, up to the cap
    character: &heavy {<<: *plain, fall: {gravity_scale: 2, max_speed: 300}}
    spawn: [0, 1000]
    input: 30
    # 0.25 s at 1200 px/s^2, and 0.25 s at 300 px/s.
    expect: {y: 887.5, vy: -300}

  - {name: the launch lasts four frames, input: 4 jump, expect: {anim: launch}}
  - {name: the peak runs to the apex, input: 23 jump, expect: {anim: peak}}
  - {name: the fall starts at the apex, input: 25 jump, expect: {anim: fall_start}}
  - {name: a long fall loops, spawn: [0, 1000], input: 60, expect: {anim: fall_loop}}
  - {name: landing cuts in, input: 49 jump, expect: {anim: land}}
  - {name: and gives way to a jump at once, input: 48 jump; 1; 1 jump, expect: {anim: launch}}
  - {name: walking off a ledge skips the rise, level: *ledge, input: 14 right, expect: {anim: fall_start}}
