# yaml-language-server: $schema=../schemas/scenarios.json
format: 1
character: caver
level: cavern
tests:
  - name: the caver can finish the cavern, using each room's move
    input: |
      20; 23 right; 45 right jump; 37 right  # stomp
      14 right; 28 right jump; 16; 5 right; 40 right jump; 1 right; 30 right jump; 18  # crumbling blocks
      19 right; 26 right jump; 9 right action; 21 right  # dash
      23 right; 24 right jump; 9 right action; 20 right; 9 right up action; 32 right  # crystal
      64 right; 46; 33 down; 52 right down; 8 right; 52 left; 48 up; 14 left; 39 left jump  # key and door
      40 left; 22 left jump; 45 left grab; 42 left  # rope
      11 left; 42 left jump; 8 left down attack; 32 left; 8 left down attack; 44 left  # pogo
      19 left; 6 jump; 19; 61 left; 6 left jump; 68 left; 40  # flip
    expect: {events: {goal: 1, die: 0, stomp: 1, crumble: 2, dash: 3, rope: 1, pogo: 2, flip: 2}}

  - name: the planner finds the key
    reach: {goal: key}

  - name: the planner finds the way from the door to the goal
    spawn: [55.5 tiles, 8 tiles]
    reach: {}
