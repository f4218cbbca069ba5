# yaml-language-server: $schema=../schemas/character.json
# Madeline's numbers, from Player.cs in NoelFB/Celeste. The full jump rises 26.75 px.
format: 1
body: {width: 8, height: 11}
integrator: move_first
run:
  speed: 90 px/s
  acceleration: 1000 px/s^2
  overspeed: 400 px/s^2
  air_control: 0.65
jump:
  impulse: 105 px/s
  gravity: 900 px/s^2
  hold: {mode: sustain, time: 11 frames}   # 12 ticks at full speed
fall: {max_speed: 160 px/s}
assists:
  coyote_time: 5 frames
  jump_buffer: 5 frames
  corner_correction: 4 px
  apex_hang: {speed: 40 px/s, gravity_scale: 0.5}
scripts:
  - jump_boost: {speed: 40 px/s}
  - dash: {speed: 240 px/s, time: 10 frames, end_speed: 160 px/s}   # the game's 0.15 s moves for 10
  - climb: {speed: 45 px/s, down_speed: 80 px/s, stamina: 110, climb_cost: 45.4545, hold_cost: 10, jump_cost: 27.5}
  - wall_jump: {speed: 130 px/s}
  - dash_jump
  - fast_fall: {max_speed: 240 px/s}
