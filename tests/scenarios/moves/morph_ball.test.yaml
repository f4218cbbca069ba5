# The body is 12 x 16, and runs at 120 px/s. The shaft is 8 px wide, from x = 20 to 28, and opens into a room at y = -64.
character: {jump: {height: 48, duration: 0.4}, scripts: [morph_ball.lua]}
level:
  spawn: [0, 0]
  shapes: [{rect: [-100, -64, 120, 64]}, {rect: [28, -64, 100, 64]}, {rect: [-100, -140, 228, 16]}]
tests:
  - {name: the whole body walks over the shaft, input: 30 right, expect: {x: 60, y: 0, width: 12}}
  - {name: the ball keeps its centre, input: 1 down, expect: {x: 0, width: 6, height: 6}}
  - {name: the ball drops down the shaft, input: 1 down; 12 right; 60, expect: {x: 24, y: -124, width: 6}}
  - {name: in the shaft it grows only to the walls, input: 1 down; 12 right; 15; 5 up, expect: {x: 24, width: 8, grounded: false}}
  - {name: below the shaft it is whole again, input: 1 down; 12 right; 15; 60 up, expect: {y: -124, width: 12, height: 16, events: {die: 0}}}
  - name: beside a wall it grows away from it
    level: {spawn: [0, 0], shapes: [{rect: [-99, -16, 198, 16]}, {rect: [20, 0, 16, 64]}]}
    input: 1 down; 30 right; 1 up
    expect: {x: 14, width: 12}
  # The box stands on the slope with its right corner, which is 3 px from its centre.
  - name: on a slope it stays on the ground
    level: {spawn: [0, 3], shapes: [{polygon: [[-100, -50], [100, 50], [100, -50]]}]}
    input: 1 down
    expect: {x: 0, y: 1.5, grounded: true, events: {fall: 0}}
