# yaml-language-server: $schema=../schemas/character.json
# Sonic's numbers, from the Sonic Physics Guide and sonicretro/s1disasm. The full jump rises 99.84 px.
format: 1
integrator: move_first
run:
  speed: 6 px/frame
  acceleration: 0.046875 px/frame^2   # friction is the same
  air_control: 2                      # 0.09375 px/frame^2
jump:
  impulse: 6.5 px/frame
  gravity: 0.21875 px/frame^2
  hold: {mode: cut, speed: 4 px/frame}
momentum:
  slope_gravity: 0.5714285714285714   # a slope factor of 0.125, over the gravity
  jump_tilt: 1
scripts:
  - coast: {braking: 0.5 px/frame^2}
