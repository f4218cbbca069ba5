# Gravity is 600 px/s^2. The shot starts 16 px from the cannon's centre, at x = 100, and flies 2 px a tick from tick 2.
# So tick 41 finds it at x = 22, within range of the player.
character: {jump: {height: 48, duration: 0.4}, run: {air_control: 0}, scripts: [bash.lua]}
level:
  spawn: [0, 0]
  shapes:
    - {rect: [-999, -16, 1998, 16]}
    - {rect: [108, 0, 16, 16], character: {extends: crate, scripts: [cannon.lua, {shoot: {speed: 120}}]}}
  zones: [{name: shot, rect: [0, 0, 4, 4], character: shot, switch: off}]
tests:
  - name: a shot that is out of range flies on
    input: 10; 10 special; 1
    expect: {events: {bash: 0}, things: {shot: {x: 60, vx: -120}}}
  - name: a shot that is caught stands still
    input: 40; 30 special
    expect: {things: {shot: {x: 22, y: 6, vx: 0}}}
  - name: the player hangs while it aims
    # 12 ticks into a jump, it is at 240 x 0.2 - 300 x 0.2^2 = 36 px.
    set: {scripts.bash.range: 48}
    input: 28; 12 jump; 30 special
    expect: {y: 36, vy: 0}
  - name: a bash upwards rises by 300^2 / 1200
    input: 40; 10 special; 60 up
    expect: {peak: 75, x: 0, events: {bash: 1}}
  - name: a bash to the left sends the shot back at the cannon
    # The shot first moves in the tick after the release: 10 ticks of 5 px.
    input: 40; 10 special; 11 left
    expect: {things: {shot: {x: 72, vx: 300}}}
  - name: a diagonal bash flies 300^2 / 600 = 150 px, in 0.707 s
    # At 5 px a tick along the diagonal, the last whole tick in the air is the 42nd: 42 x 5 / sqrt(2).
    input: 40; 10 special; 1 left up; 41
    expect: {x: -148.49, peak: 37.5, grounded: false}
