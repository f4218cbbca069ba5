# yaml-language-server: $schema=../schemas/character.json
# For a thing: it walks to the left, and turns at walls and ledges.
format: 1
playable: false
run: {speed: 30 px/s, air_control: 0}
jump: {height: 3 tiles, duration: 0.4 s}
fall: {max_speed: 25 tiles/s}
sprite: {sheet: walker}
scripts: [patrol]
