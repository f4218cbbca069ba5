# yaml-language-server: $schema=../schemas/character.json
# Super Mario Bros., from the smbdis disassembly: 66 px standing, and 82.5 px running with `action` held.
format: 1
integrator: move_first
run:
  speed: 1.5 px/frame
  acceleration: 0.05 px/frame^2   # chosen by feel
jump:
  impulse: 4 px/frame
  gravity: 0.125 px/frame^2
  hold: {mode: gravity, gravity: 0.4375 px/frame^2}
fall: {gravity_scale: 3.5, max_speed: 4 px/frame}
scripts:
  - speed_jump
