# yaml-language-server: $schema=../schemas/character.json
# Made for the `workshop` level, whose ledges are a little too high for this jump alone.
format: 1
body: {width: 12, height: 16}
run:
  speed: 7 tiles/s
  acceleration: 1100 px/s^2
  deceleration: 1500 px/s^2
  air_control: 60%
jump:
  height: 2.5 tiles
  duration: 0.35 s
  hold: {mode: cut, min_height: 1 tile}
fall:
  gravity_scale: 1.2
  max_speed: 280 px/s
assists:
  coyote_time: 6 frames
  jump_buffer: 8 frames
  corner_correction: 4 px
scripts:
  - carry: {throw_speed: 90 px/s, throw_lift: 250 px/s}
  - stomp: {height: 4 tiles}
  - shoot
