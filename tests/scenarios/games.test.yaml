# Published figures are stated by their source. Derived ones follow from the game's constants: see docs/characters.md.
level: {spawn: [0, 0], shapes: [&floor {rect: [-9000, -16, 18000, 16]}]}
tests:
  - {name: 'Celeste: 12 ticks at 105 px/s (published, TASVideos)', character: like_celeste, input: 12 jump, expect: {y: 21}}
  - {name: 'Celeste: 26.75 px (derived from Player.cs)', character: like_celeste, input: 60 jump, expect: {peak: 26.75}}
  - {name: 'Celeste: a jump adds 40 px/s (Player.cs)', character: like_celeste, input: 30 right; 1 right jump, expect: {vx: 130}}
  - {name: 'Celeste: a dash is 240 px/s for 0.15 s (Player.cs)', character: like_celeste, input: 9 action, expect: {x: 36}}
  - name: 'Celeste: a wall jump is 130 px/s out and 105 up (Player.cs)'
    character: like_celeste
    level: {spawn: [0, 100], shapes: [*floor, {rect: [4, 0, 16, 200]}]}
    input: 5 right; 1 jump
    expect: {vx: -130, vy: 105}

  - {name: 'Fox: 31.28 in 16 frames, after a squat of 3 (published, SmashBot)', character: like_fox, input: 19 jump, expect: {y: 31.28}}
  # 2.1 + 1.87 + ... + 0.03
  - {name: 'Fox: the short hop (derived from meleelight)', character: like_fox, input: 1 jump; 40, expect: {peak: 10.65}}

  - {name: 'Mario: 66 px standing (derived from smbdis)', character: like_mario, input: 80 jump, expect: {peak: 66}}
  - name: 'Mario: 82.5 px running (derived from smbdis)'
    character: like_mario
    input: 90 right action; 80 right action jump
    expect: {peak: 82.5, vx: 2.5 px/frame}

  - {name: 'Sonic: 99.84 px (derived from the Sonic Physics Guide)', character: like_sonic, input: 80 jump, expect: {peak: 99.84}}
  - {name: 'Sonic: 6 px/frame after 128 frames (the same)', character: like_sonic, input: 128 right, expect: {vx: 6 px/frame}}
  # 6.5 px/frame along the normal of a 45 degree slope.
  - name: 'Sonic: jumps along the normal (the same)'
    character: like_sonic
    level: {spawn: [0, 6], shapes: [{polygon: [[-100, -100], [100, 100], [100, -100]]}]}
    input: 1 jump
    expect: {vx: {about: -275.8, within: 0.1}}
