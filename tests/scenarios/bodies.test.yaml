# yaml-language-server: $schema=../../configs/schemas/scenarios.json
# The shipped characters for things. Gravity is 600 px/s^2 for them and for the player.
character: {jump: {height: 48, duration: 0.4}}
tests:
  - name: a crate is pushed up a slope at 40 px/s along it
    level:
      spawn: [0, 0]
      shapes:
        - {rect: [-200, -16, 600, 16]}
        - {polygon: [[40, 0], [200, 120], [200, 0]]}
        - {name: crate, rect: [6, 0, 16, 16], character: crate}
    input: 180 right
    # 18 px on the flat, and the other 102 at a rise of 3 in 5.
    expect: {things: {crate: {x: {about: 113.6, within: 1}, y: {about: 61.2, within: 1}, grounded: true}}, events: {wall: 1, die: 0}}
  - name: a slow starter pushes without rattling
    character: {jump: {height: 48, duration: 0.4}, run: {acceleration: 100}}
    tick_rate: 30
    level:
      spawn: [0, 0]
      shapes: [{rect: [-200, -16, 600, 16]}, {name: crate, rect: [6, 0, 16, 16], character: crate}]
    input: 90 right
    # 8 px in the first 0.4 s, and then 40 px/s.
    expect: {things: {crate: {x: {about: 126, within: 2}}}, events: {wall: {max: 2}}}
  - name: crates queue on a belt
    level:
      spawn: [-100, 0]
      shapes:
        - {rect: [-200, -16, 200, 16]}
        - {rect: [0, -16, 200, 16], belt: 60}
        - {rect: [120, 0, 16, 64]}
        - {name: crate, rect: [8, 0, 16, 16], character: crate}
        - {name: crate, rect: [24, 0, 16, 16], character: crate}
        - {name: crate, rect: [60, 0, 16, 16], character: crate}
    input: "120"
    expect: {things: {crate: [{x: 80}, {x: 96}, {x: 112, count: 3}]}}
  - name: a walker goes over a hill, and turns at the ledge beyond it
    level:
      spawn: [300, 0]
      shapes: [{rect: [-100, -16, 500, 16]}, {polygon: [[-60, 0], [-20, 30], [20, 0]]}]
      zones: [{name: enemy, rect: [34, 0, 12, 12], character: walker}]
    # The box travels 154 px to the ledge, and 15 back.
    input: "338"
    expect: {things: {enemy: {x: {about: -79, within: 1.5}, y: 0, vx: 30}}}
  - name: a faller is back two seconds after it has landed
    level:
      spawn: [0, 56]
      shapes: [{rect: [-200, -16, 600, 16]}, {name: plank, rect: [-16, 48, 32, 8], character: faller}]
    # It drops after 0.5 s, and falls 48 px in 0.4 s.
    input: "190"
    expect: {things: {plank: {y: 48}}, y: 0, events: {die: 0}}
  - name: a crate that falls on a player crushes it
    level:
      spawn: [0, 0]
      shapes: [{rect: [-200, -16, 600, 16]}, {name: crate, rect: [-8, 60, 16, 16], character: crate}]
    input: "60"
    expect: {events: {crush: 1}, things: {crate: {y: 0}}, y: 16}
  - name: a shot goes off at a wall, and is free for the next
    character: {jump: {height: 48, duration: 0.4}, scripts: [{shoot: {recoil: 50}}]}
    level:
      spawn: [0, 0]
      shapes: [{rect: [-200, -16, 600, 16]}, {rect: [100, 0, 16, 64]}]
      zones: [{name: shot, rect: [0, 0, 4, 4], character: shot, switch: off}]
    input: 1 attack; 5; 1 attack; 30; 1 attack up; 10
    expect: {events: {shoot: 2}, things: {shot: {count: 1, vx: 0, vy: 240}}}
  - name: a pot is carried through a jump, and thrown
    character: {jump: {height: 48, duration: 0.4}, scripts: [carry]}
    level:
      spawn: [0, 0]
      shapes: [{rect: [-200, -16, 600, 16]}, {name: pot, rect: [8, 0, 10, 10], character: crate, props: {carry: true}}]
    input: 2 grab; 60 grab jump right; 1 grab; 1
    expect: {x: 120, peak: 48, events: {lift: 1, throw: 1, ceiling: 0}, things: {pot: {x: 120, y: 17, vx: 150, vy: 120}}}
  - name: enemies that are hazards pass each other, and spikes send one back
    level:
      spawn: [-150, 0]
      shapes: [{rect: [-200, -16, 600, 16]}]
      zones:
        - {name: east, kind: hazard, rect: [0, 0, 8, 8], character: {extends: walker, scripts: [{patrol: {heading: 1}}]}}
        - {name: west, kind: hazard, rect: [30, 0, 8, 8], character: walker}
        - {kind: hazard, rect: [-23, 0, 8, 8]}
    # The second meets the spikes after 45 px.
    input: "120"
    expect: {things: {east: {x: 64}, west: {x: {about: 19, within: 0.6}}}}
