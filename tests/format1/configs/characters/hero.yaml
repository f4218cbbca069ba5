# yaml-language-server: $schema=../schemas/character.json
# Change a number and save: the next jump is the one you typed.
format: 1
body: {width: 12, height: 16}
run:
  speed: 8 tiles/s
  acceleration: 1100 px/s^2
  deceleration: 1500 px/s^2
  air_control: 45%
jump:
  height: 3 tiles
  duration: 0.38 s
  hold: {mode: cut, min_height: 1 tile}
fall:
  gravity_scale: 1.4
  max_speed: 340 px/s
assists:
  coyote_time: 6 frames
  jump_buffer: 6 frames
  ledge_push: 20 px/s
  tuck: 3 px
  corner_correction: 4 px
  step_height: 4 px
  apex_hang: {speed: 35 px/s, gravity_scale: 0.6}
scripts:
  - double_jump: {count: 1, height: 2 tiles}
  - hover: {time: 0.5 s}
  - air_control: {acceleration: 400 px/s^2, max_speed: 8 tiles/s}
