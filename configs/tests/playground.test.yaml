# yaml-language-server: $schema=../schemas/scenarios.json
# A test can also say that a level must not be beatable.
format: 1
tests:
  - name: a jump of 2 tiles is too low for the playground
    character: hero
    level: playground
    set: {jump.height: 2 tiles}
    reach: {possible: false}
