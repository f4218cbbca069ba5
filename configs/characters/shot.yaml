# yaml-language-server: $schema=../schemas/character.json
# For a thing: once launched, it flies straight until it meets a solid.
format: 1
playable: false
run: {air_control: 0}
jump: {height: 3 tiles, duration: 0.4 s}
sprite: {sheet: shot}
scripts: [projectile]
