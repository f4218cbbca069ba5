# yaml-language-server: $schema=../schemas/character.json
# For a thing: a platform that drops soon after it is stood on, and comes back.
format: 1
playable: false
run: {air_control: 0}
jump: {height: 3 tiles, duration: 0.4 s}
fall: {max_speed: 25 tiles/s}
sprite: {sheet: faller}
scripts: [give_way]
