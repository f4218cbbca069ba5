# yaml-language-server: $schema=../schemas/character.json
# Fox's jump in Melee, from schmooblidon/meleelight. The full hop rises 31.28 px in 16 frames.
format: 1
integrator: move_first
jump:
  impulse: 3.68 px/frame
  gravity: 0.23 px/frame^2
  anticipation: 3 frames
  hold: {mode: squat, impulse: 2.1 px/frame}
fall: {max_speed: 2.8 px/frame}
