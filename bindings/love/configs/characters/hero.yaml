# Change a number and save, while the game runs.
format: 1
body: {width: 12, height: 16}
run: {speed: 8 tiles/s, acceleration: 1100 px/s^2, deceleration: 1500 px/s^2, air_control: 80%}
jump:
  height: 3.5 tiles
  duration: 0.38 s
  hold: {mode: cut, min_height: 1 tile}
fall: {gravity_scale: 1.4, max_speed: 340 px/s}
assists: {coyote_time: 6 frames, jump_buffer: 6 frames}
