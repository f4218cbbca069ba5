# The block's gravity is 600 px/s^2. It shudders for 15 ticks, falls its 48 px in 24, rests for 60, and climbs for 60.
character: {jump: {height: 48, duration: 0.4}, run: {speed: 120}}
level:
  spawn: [-100, 0]
  shapes:
    - {rect: [-999, -16, 1998, 16]}
    - {name: block, rect: [-16, 48, 32, 32], character: {extends: faller, scripts: [slam.lua]}}
tests:
  - name: it hangs while nobody is below
    input: "120"
    expect: {things: {block: {y: 48, vy: 0}}}
  - name: after 0.2 s of its fall, it is 300 x 0.2^2 = 12 px lower
    spawn: [0, 0]
    input: "27"
    expect: {things: {block: {y: 36, vy: -120}}}
  - name: it crushes a player who stays
    # It reaches the head, 32 px down, after 0.33 s.
    spawn: [0, 0]
    input: "36"
    expect: {events: {crush: 1, die: 1}}
  - name: a runner gets through, and the block lands behind it
    # The box is below the block for 44 px, or 22 ticks, and the block takes 35 to reach its head.
    input: 100 right
    expect: {x: 100, events: {die: 0}, things: {block: {y: 0, grounded: true}}}
  - name: it lifts a player who climbs on
    spawn: [-20, 0]
    input: 5 left; 40; 16 right jump; 24 jump; 100
    expect: {y: 80, grounded: true, events: {die: 0}, things: {block: {y: 48, vy: 0}}}
