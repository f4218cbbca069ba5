# The loop has a radius of 64 px, and stands on the floor at x = 0. Nothing drives or brakes the rider, so it comes out as
# fast as it went in. The top takes sqrt(5 g r), which is under 440 px/s.
character: &rider
  jump: {height: 48, duration: 0.4}
  run: {speed: none, acceleration: 0, deceleration: 0}
  momentum: {drag: 0}
  scripts: [loop.lua]
level:
  spawn: [-200, 0]
  shapes:
    - {rect: [-2000, -16, 4000, 16]}
    - {name: right_half, polygon: [[0, 0], [64, 0, 64], [64, 128, 64], [0, 128], [0, 144], [80, 144], [80, -8], [0, -8]]}
    - {name: left_half, polygon: [[0, 0], [-64, 0, 64], [-64, 128, 64], [0, 128], [0, 144], [-80, 144], [-80, -8], [0, -8]]}
  zones:
    - {name: before, rect: [-140, 0, 8, 144]}
    - {name: top, rect: [-64, 64, 128, 64]}
    - {name: after, rect: [132, 0, 8, 144]}
tests:
  - name: it goes round once, and on along the same floor
    velocity: [600, 0]
    input: "120"
    expect: {peak: {min: 110}, x: {min: 300}, y: 0, vx: {about: 600, within: 12}, events: {fall: 0, wall: 0}}
  # At 200 px/s it rises v^2 / 2 g = 33 px.
  - name: a slow rider rolls back out the way it came
    velocity: [200, 0]
    input: "240"
    expect: {peak: {about: 33, within: 4}, x: {max: -140}, vx: {about: -200, within: 6}, events: {wall: 0}}
  - name: without the script the near half is a wall
    character: {<<: *rider, scripts: []}
    velocity: [600, 0]
    input: "120"
    expect: {x: -86, events: {wall: 1}}
