# Gravity is 2 x 48 / 0.4^2 = 600 px/s^2, a jump starts at 240 px/s, and a blast adds 300.
character: {jump: {height: 48, duration: 0.4}, run: {air_control: 0}, scripts: [shoot, rocket_jump.lua]}
level:
  spawn: [0, 0]
  shapes: [{rect: [-999, -16, 1998, 16]}, {rect: [100, 0, 16, 400]}]
  zones:
    - {name: shot, rect: [0, 0, 4, 4], switch: off, character: {extends: shot, scripts: [rocket_jump.lua, projectile]}}
tests:
  - name: a rocket at the feet lifts by 300^2 / 1200
    input: 1 down attack; 90
    expect: {peak: 75, x: 0, grounded: true, things: {shot: {count: 0}}}
  - name: it is the same at 240 Hz
    tick_rate: 240
    input: 1 down attack; 360
    expect: {peak: 75}
  - name: with a jump, the speeds add
    # The rocket hits in tick 2, when the jump is at 7.67 px and 220 px/s. Then it rises by 520^2 / 1200 = 225.33.
    input: 1 down attack jump; 120 jump
    expect: {peak: 233}
  - name: a rocket at a wall throws the player straight back
    spawn: [80, 0]
    set: {run.deceleration: 900}
    # The ground takes 15 px/s a tick, so it slides (285 + 270 + ... + 15) / 60 = 47.5 px.
    input: 1 attack; 60
    expect: {x: 32.5, peak: 0}
  - name: a far blast does nothing
    input: 1 attack; 60
    expect: {x: 0, peak: 0, things: {shot: {count: 0}}}
