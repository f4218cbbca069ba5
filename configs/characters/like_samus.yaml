# yaml-language-server: $schema=../schemas/character.json
# The jump of Super Metroid, from wiki.supermetroid.run: 111.09 px, and 167.58 px with the Hi-Jump, which a `jump_upgrade` zone gives.
format: 1
integrator: move_first
jump:
  impulse: 4.875 px/frame
  gravity: 0.109375 px/frame^2
  hold: {mode: cut, min_height: 1 tile}   # not the game's, and nor is the run
scripts:
  - jump_upgrade: {height: 1.514792899408284}   # (6 / 4.875)^2, for an impulse of 6 px/frame
