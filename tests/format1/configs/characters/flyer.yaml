# yaml-language-server: $schema=../schemas/character.json
# Hold `special` to fly, and jump to glide down.
format: 1
extends: hero
scripts:
  - flight: {fuel: 1 s}
  - glide
  - air_control
