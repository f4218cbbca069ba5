# yaml-language-server: $schema=../schemas/character.json
# Forces only, in the manner of Action Henk. Jump off a downslope for speed, and off a ramp for height.
format: 1
run:
  speed: none
  acceleration: 260 px/s^2
  deceleration: 30 px/s^2
  air_control: 100%   # with less, a jump loses more drive than it gains speed
jump:
  height: 3 tiles
  duration: 0.42 s
  hold: {mode: boost, time: 0.2 s, share: 50%}
assists:
  coyote_time: 5 frames
  jump_buffer: 6 frames
momentum:
  jump_tilt: 0.5
  compensation: 0.75
  drag: 0.0012
scripts:
  - coast: {braking: 700 px/s^2}
