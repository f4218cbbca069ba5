# yaml-language-server: $schema=../schemas/character.json
# Made for the `cavern` level, which brings the scripts for its own keys, blocks and checkpoints.
format: 1
body: {width: 12, height: 16}
run:
  speed: 7 tiles/s
  acceleration: 1100 px/s^2
  deceleration: 1500 px/s^2
  air_control: 60%
jump:
  height: 3 tiles
  duration: 0.38 s
  hold: {mode: cut, min_height: 1 tile}
fall:
  gravity_scale: 1.2
  max_speed: 280 px/s
assists:
  coyote_time: 6 frames
  jump_buffer: 8 frames
  corner_correction: 4 px
  step_height: 4 px
scripts:
  - dash: {speed: 300 px/s, end_speed: 130 px/s}
  - stomp: {height: 4 tiles}
  - pogo: {reach: 1.5 tiles, time: 0.2 s, sight: 4 tiles}
  - rope: {range: 6 tiles}
  - swim
  - flip: {zone: flip}
