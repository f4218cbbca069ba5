# yaml-language-server: $schema=../schemas/scenarios.json
format: 1
character: porter
level: workshop
tests:
  - name: the porter can finish the workshop, using each room's thing
    input: |
      200 right; 14 right jump; 22 right; 30 right jump  # crate
      40 right; 10 grab; 20 right grab; 10 grab; 110  # pot
      132 right; 36 right jump; 53 right  # walker
      38 right jump; 3 right; 38 right jump; 3 right; 40 right jump  # planks
      26 right; 10; 1 up attack; 30; 60 right  # shot
    expect:
      events: {goal: 1, die: 0, throw: 1, stomp: 1, shoot: 1}
      # The crate is against the wall at 14 tiles, and the pot is in the well.
      things: {crate: {x: 216, y: 16}, pot: {y: 100}}

  - name: a crate that is pushed the wrong way can be pushed back
    spawn: [8 tiles, 1 tile]
    input: 120 left; 30 left jump; 30 left; 300 right
    expect: {things: {crate: {x: 216, y: 16}}}

  - name: a pot that is thrown at the door does no harm, and can be lifted again
    spawn: [18.5 tiles, 4 tiles]
    input: 5 grab; 90 right grab; 90; 5 grab
    expect: {events: {throw: 1, die: 0, lift: 2}}

  - name: the planner can finish it too
    reach: {}
