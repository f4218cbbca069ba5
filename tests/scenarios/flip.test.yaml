# Gravity is 600 px/s^2. Under the ceiling at 100, the box's lower edge is at 84.
character: &plain {jump: {height: 48, duration: 0.4}, scripts: [flip]}
level: {spawn: [0, 0], shapes: [&floor {rect: [-1000, -16, 2000, 16]}, &ceiling {rect: [-1000, 100, 2000, 16]}]}
tests:
  - {name: flip falls up from rest, input: 30 jump, expect: {y: 75, vy: 300, events: {flip: 1, jump: 0}}}
  - {name: flip is the same at 10 Hz, tick_rate: 10, input: 5 jump, expect: {y: 75}}
  - {name: the ceiling is ground, input: 60 jump; 30 right, expect: {x: 60, y: 84, grounded: true}}
  - {name: a second flip comes back, input: 1 jump; 60; 60 jump, expect: {y: 0, events: {flip: 2}}}
  - {name: there is no flip in the air, input: 1 jump; 9; 20 jump, expect: {y: 75, events: {flip: 1}}}
  # The ceiling is reached in tick 32.
  - name: a buffered press flips
    character: &helped {<<: *plain, assists: {jump_buffer: 6 frames, coyote_time: 6 frames}}
    input: 1 jump; 28; 60 jump
    expect: {y: 0, events: {flip: 2, jump: 0}}
  - name: a press in coyote time flips
    character: *helped
    level: {spawn: [0, 0], shapes: [{rect: [-16, -16, 16, 16]}, *ceiling]}
    input: 6 right; 60 jump
    expect: {y: 84, events: {flip: 1, jump: 0}}
  - name: down and jump drops through a platform
    level: {spawn: [0, 40], shapes: [*floor, {rect: [-16, 36, 32, 4], one_way: true}]}
    input: 40 down jump
    expect: {y: 0, events: {flip: 0}}
  - name: outside its zone, jump jumps
    character: &zoned {<<: *plain, scripts: [{flip: {zone: flip}}]}
    level: &room {spawn: [0, 0], shapes: [*floor, *ceiling], zones: [{name: flip, rect: [-40, 0, 80, 100]}]}
    spawn: [-99, 0]
    input: 30 jump
    expect: {peak: 48}
  - {name: leaving the zone turns upright, character: *zoned, level: *room, input: 60 jump; 90 right, expect: {y: 0, peak: 84}}
