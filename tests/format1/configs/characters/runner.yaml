# yaml-language-server: $schema=../schemas/character.json
# The character of `pronk runner`. The stick sets its speed, and the hold sets how hard it jumps.
format: 1
run:
  speed: 260 px/s
  acceleration: 900 px/s^2
jump:
  height: 4 tiles
  duration: 0.42 s
  hold: {mode: cut, min_height: 1 tile}
fall: {gravity_scale: 1.2}
assists:
  coyote_time: 5 frames
  jump_buffer: 5 frames
