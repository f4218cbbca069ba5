# In a tick, `acceleration` is worth 10 px/s, `deceleration` 20, `turn` 50 and `overspeed` 1.
character: &runner
  jump: {height: 48, duration: 0.4}
  run: &run {speed: 120, acceleration: 600, deceleration: 1200, turn: 3000, overspeed: 60, air_control: 50%}
level: {spawn: [0, 0], shapes: [{rect: [-1000, -16, 2000, 16]}]}
tests:
  - {name: turn acts against the motion, velocity: [120, 0], input: 1 left, expect: {vx: 70}}
  - {name: turn stops half way through the tick and leaves the rest to acceleration, velocity: [25, 0], input: 1 left, expect: {vx: -5}}
  - {name: an instant turn only stops, character: {<<: *runner, run: {<<: *run, turn: instant}}, velocity: [120, 0], input: 1 left, expect: {vx: -10}}
  - {name: turn acts without a top speed, character: {<<: *runner, run: {<<: *run, speed: none}}, velocity: [120, 0], input: 1 x=-0.5, expect: {vx: 95}}
  - {name: overspeed acts while steering onwards, velocity: [200, 0], input: 1 right, expect: {vx: 199}}
  - {name: deceleration acts without input, velocity: [200, 0], input: '1', expect: {vx: 180}}
  - {name: deceleration acts under the top speed, velocity: [100, 0], input: 1 x=0.5, expect: {vx: 80}}
  - {name: air_control scales turn, spawn: [0, 900], velocity: [120, 0], input: 1 left, expect: {vx: 95}}
  - {name: air_control scales overspeed, spawn: [0, 900], velocity: [-200, 0], input: 1 left, expect: {vx: -199.5}}
  - name: ice scales turn
    character: &skater {<<: *runner, scripts: [{surfaces: {grip: 10%}}]}
    velocity: [120, 0]
    input: 1 left
    expect: {vx: 115}
  - {name: ice scales overspeed, character: *skater, velocity: [200, 0], input: 1 right, expect: {vx: 199.9}}
