# Published figures are stated by their source. Derived ones follow from the game's constants: see docs/characters.md.
level: {spawn: [0, 0], shapes: [&floor {rect: [-9000, -16, 18000, 16]}]}
tests:
  - {name: 'Celeste: 12 ticks at 105 px/s (published, TASVideos)', character: like_celeste, input: 12 jump, expect: {y: 21}}
  - {name: 'Celeste: 26.75 px (derived from Player.cs)', character: like_celeste, input: 60 jump, expect: {peak: 26.75}}
  - {name: 'Celeste: a jump adds 40 px/s (Player.cs)', character: like_celeste, input: 30 right; 1 right jump, expect: {vx: 130}}
  - {name: 'Celeste: a dash moves for 10 frames at 240 px/s (published, TASVideos)', character: like_celeste, input: 10 action, expect: {x: 40, vx: 240}}
  - {name: 'Celeste: and ends at 160 px/s (Player.cs)', character: like_celeste, input: 11 action, expect: {vx: 160}}
  - name: 'Celeste: above the run, the air takes 4.33 px/s a frame (published, TASVideos)'
    character: like_celeste
    spawn: [0, 500]
    velocity: [200, 0]
    input: 3 right
    expect: {vx: 187}
  - {name: 'Celeste: a fall is capped at 160 px/s (Player.cs)', character: like_celeste, spawn: [0, 500], input: '60', expect: {vy: -160}}
  - {name: 'Celeste: down raises that to 240 (published, TASVideos)', character: like_celeste, spawn: [0, 500], input: 60 down, expect: {vy: -240}}
  - {name: 'Celeste: a super is 260 px/s (Player.cs)', character: like_celeste, input: 4 right action; 1 right jump, expect: {vx: 260, vy: 105}}
  - name: 'Celeste: a hyper is 1.25 times as fast, with half the rise (Player.cs)'
    character: like_celeste
    input: 4 left down action; 1 left down jump
    expect: {vx: -325, vy: 52.5}
  - name: 'Celeste: a wall bounce is 170 px/s out and 160 up (Player.cs)'
    character: like_celeste
    level: &wall {spawn: [0, 100], shapes: [*floor, {rect: [4, 0, 16, 400]}]}
    input: 4 up action; 1 jump
    expect: {vx: -170, vy: 160}
  - {name: 'Celeste: climbing is 45 px/s (Player.cs)', character: like_celeste, level: *wall, input: 60 up grab, expect: {y: 145}}
  - name: 'Celeste: a climb jump costs 27.5 (published, TASVideos)'
    character: like_celeste
    level: *wall
    input: 1 grab jump
    expect: {state: {climb.spent: 27.5}}
  - name: 'Celeste: 110 stamina holds on for 11 s, at 10 a second (TASVideos and Player.cs)'
    character: like_celeste
    level: *wall
    input: 660 grab
    expect: {y: 100, state: {climb.spent: 110}}
  - {name: 'Celeste: and no longer (the same)', character: like_celeste, level: *wall, input: 720 grab, expect: {y: 0}}
  - name: 'Celeste: a wall jump is 130 px/s out and 105 up (Player.cs)'
    character: like_celeste
    level: *wall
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
  - {name: 'Sonic: braking takes 0.5 px/frame a frame (the same)', character: like_sonic, input: 128 right; 10 left, expect: {vx: 1 px/frame}}
  - name: 'Sonic: in the air, steering back takes only 0.09375 (the same)'
    character: like_sonic
    input: 128 right; 1 right jump; 32 left jump
    expect: {vx: 3 px/frame}
  # 6.5 px/frame along the normal of a 45 degree slope.
  - name: 'Sonic: jumps along the normal (the same)'
    character: like_sonic
    level: {spawn: [0, 6], shapes: [{polygon: [[-100, -100], [100, 100], [100, -100]]}]}
    input: 1 jump
    expect: {vx: {about: -275.8, within: 0.1}}

  - {name: 'Samus: 111.09375 px (published, wiki.supermetroid.run)', character: like_samus, input: 90 jump, expect: {peak: 111.09375}}
  - name: 'Samus: 167.578125 px with the Hi-Jump (the same)'
    character: like_samus
    level: {spawn: [0, 0], shapes: [*floor], zones: [{name: jump_upgrade, rect: [-8, 0, 16, 8]}]}
    input: 90 jump
    expect: {peak: 167.578125}
