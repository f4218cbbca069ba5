# yaml-language-server: $schema=../schemas/character.json
# It moves only by hopping. Hold jump to wind up, and let go to leap.
format: 1
extends: hero
run: {air_control: 20%}
scripts:
  - charge_jump: {max_height: 5 tiles}
  - hop: {speed: 8 tiles/s}
