# Gravity is 600 px/s^2. Nothing turns, so the seesaw is its two ends, which weigh 9 players together.
character: {jump: {height: 48, duration: 0.4}}
level:
  spawn: [0, 48]
  shapes:
    - {rect: [-999, -16, 1998, 16]}
    - {name: near, rect: [-16, 40, 32, 8], character: &end {extends: faller, scripts: [seesaw.lua]}, props: {other: far}}
    - {name: far, rect: [48, 40, 32, 8], character: *end, props: {other: near}}
    - {name: crate, rect: [56, 48, 16, 16], character: crate, props: {weight: 0.5}}
tests:
  - name: a player outweighs the crate
    # From tick 2, at 600 x 0.5 / 10.5 = 28.57 px/s^2, it sinks 14.29 px in a second.
    input: "61"
    expect: {y: 33.71, grounded: true, things: {near: {y: 25.71}, far: {y: 54.29}, crate: {y: 62.29}}}
  - name: it is the same at 240 Hz
    tick_rate: 240
    input: "241"
    expect: {y: 33.71, things: {crate: {y: 62.29}}}
  - name: it stops at the end of its travel, and nobody loses their footing
    input: "180"
    expect: {y: 24, events: {fall: 0}, things: {near: {y: 16}, far: {y: 64}, crate: {y: 72}}}
  - name: the crate alone tips it the other way
    # At 600 x 0.5 / 9.5 = 31.58 px/s^2, it sinks 15.79 px in a second.
    spawn: [-100, 0]
    input: "61"
    expect: {things: {near: {y: 55.79}, far: {y: 24.21}, crate: {y: 32.21}}}
