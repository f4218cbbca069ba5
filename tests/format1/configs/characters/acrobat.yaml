# yaml-language-server: $schema=../schemas/character.json
# The hero's jump, with the moves that the `gym` level asks for.
format: 1
extends: hero
scripts:
  - ladder
  - ledge_grab
  - dash
  - wall_jump
  - crouch
  - ground_pound
  - glide
  - spring: {height: 8 tiles}
  - jump_upgrade
  - drag: {zone: water, half_life: 0.15 s}
