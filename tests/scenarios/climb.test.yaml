# The plain jump has an impulse of 240 px/s and a gravity of 600 px/s^2. The wall is at the character's nose.
character: &climber {jump: {height: 48, duration: 0.4}, scripts: [climb]}
level: {spawn: [0, 300], shapes: [&floor {rect: [-1000, -16, 2000, 16]}, {rect: [6, 0, 16, 900]}]}
tests:
  - {name: climb clings for 10 stamina a second, input: 60 grab, expect: {y: 300, state: {climb.spent: 10}}}
  - {name: climb goes up for 45 a second, input: 60 grab up, expect: {y: 360, state: {climb.spent: 45}}}
  - {name: climb goes down for nothing, input: 60 grab down, expect: {y: 220, state: {climb.spent: 0}}}
  - {name: climb is the same at 240 Hz, tick_rate: 240, input: 240 grab up, expect: {y: 360, state: {climb.spent: 45}}}
  - {name: climb lets go with the button, input: 30 grab; 30, expect: {y: 225}}
  - {name: climb starts from the floor, spawn: [0, 0], input: 60 grab up, expect: {y: 60}}
  - {name: climb needs a wall, spawn: [-3, 300], input: 30 grab, expect: {y: 225}}
  # 110 / 45 s at 60 px/s, and then 3 px more as it slows.
  - {name: climb ends with the stamina, input: 200 grab up, expect: {peak: {about: 449.7, within: 1}, vy: {max: -100}}}
  - {name: climb is rested by the floor, spawn: [0, 30], input: 10 grab; 40, expect: {state: {climb.spent: 0}}}
  - name: a climb jump rises its full height, and costs stamina
    input: 24 grab jump; 6 grab jump down
    expect: {peak: 348, state: {climb.spent: 27.5}}
  - {name: a jump off the wall is free, input: 6 grab; 1 grab left jump, expect: {vx: -130, vy: 230, state: {climb.spent: 1}}}
  - name: climb steps onto the top
    level: {spawn: [0, 0], shapes: [*floor, {rect: [6, 0, 16, 40]}]}
    input: 90 grab up
    expect: {x: 6, y: 40, grounded: true}
  - name: a wall's props override climb's parameters
    level: {spawn: [0, 300], shapes: [{rect: [6, 0, 16, 900], props: {speed: 20 px/s, climb_cost: 5}}]}
    input: 60 grab up
    expect: {y: 320, state: {climb.spent: 5}}
  - name: a climber goes with its wall
    level: {spawn: [0, 300], shapes: [{rect: [6, 0, 16, 900], path: [[0, 0], [300, 400]], speed: 50}]}
    input: 60 grab
    expect: {x: {about: 30, within: 0.6}, y: 340}
  # A second at 45, and half a second more after the crystal at 330.
  - name: refill rests a climber
    character: {<<: *climber, scripts: [climb, pickup]}
    level:
      spawn: [0, 300]
      shapes: [{rect: [6, 0, 16, 900]}]
      zones: [{name: crystal, rect: [-6, 375.5, 12, 4], switch: on, props: {emits: refill}}]
    input: 90 grab up
    expect: {state: {climb.spent: {about: 22.5, within: 1}}}
  # It falls up for half a second, to 75, and clings. The stick's down is then towards the floor, and costs stamina.
  - name: climb works upside down
    character: {<<: *climber, scripts: [climb, flip]}
    spawn: [0, 0]
    input: 30 jump; 30 grab down
    expect: {y: 45, state: {climb.spent: 22.5}}
  # 240 + 200, less a tick of gravity.
  - name: a rising wall adds to a climb jump
    level: {spawn: [0, 300], shapes: [{rect: [6, 0, 16, 900], path: [[0, 0], [0, 900]], speed: 200}]}
    input: 10 grab; 1 grab jump
    expect: {vy: 430}
