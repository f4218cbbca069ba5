# yaml-language-server: $schema=../schemas/character.json
# The hero, a little slower, so that its bot can be outrun.
format: 1
extends: hero
run: {speed: 6.5 tiles/s}
scripts:
  - double_jump
  - hover: {time: 0.8 s}
