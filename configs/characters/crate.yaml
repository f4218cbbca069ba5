# yaml-language-server: $schema=../schemas/character.json
# For a thing: it falls, and a player pushes it by walking into it.
format: 1
playable: false
run: {air_control: 0}
jump: {height: 3 tiles, duration: 0.4 s}
fall: {max_speed: 25 tiles/s}
sprite: {sheet: crate}
scripts: [pushable]
