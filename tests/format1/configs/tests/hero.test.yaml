# yaml-language-server: $schema=../schemas/scenarios.json
# A character or a level may be written in place.
format: 1
character: hero
level: {spawn: [0, 0], shapes: [{rect: [-1000, -16, 2000, 16]}]}
tests:
  - name: a tap is a small hop
    input: 1 jump; 90
    expect: {peak: {max: 2 tiles}, grounded: true, events: {jump: 1, land: 1}}

  - name: there is a second jump, and no third
    input: 8 jump; 2; 4 jump; 2; 2 jump
    expect: {events: {jump: 2}, state: {double_jump.used: 1}}
