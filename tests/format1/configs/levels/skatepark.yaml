# yaml-language-server: $schema=../schemas/level.json
# A point's third number rounds that corner. The clock runs from the spawn to the goal.
format: 1
character: racer
spawn: [-340, 560]
shapes:
  # A drop-in that is long enough to jump and land on, a kicker, and a long downslope to land on.
  - polygon: [[-400, -64], [-400, 720], [-384, 720], [-384, 560], [-220, 560, 160], [440, 160, 220], [620, 160, 160],
              [700, 205], [700, -64]]
  - polygon: [[700, -64], [700, 110], [800, 110, 60], [900, 150, 80], [1240, 32, 300], [1420, 32, 140],
              [1500, 92, 60], [1560, 92], [1560, -64]]
  # The half-pipe. Its lips are vertical, so steer at the top to get out.
  - polygon: [[1560, -64], [1560, 92], [1580, 92], [1580, -4, 96], [1860, -4, 96], [1860, 92], [1960, 92, 120],
              [2160, 0, 200], [2300, 0], [2300, -64]]
  # The curl, which turns a fast rider back onto the shelf with the goal.
  - polygon: [[2300, -64], [2300, 0], [2560, 0, 72], [2560, 144, 72], [2440, 144], [2440, 160], [2600, 160], [2600, -64]]
  - {rect: [2290, 96, 110, 4], one_way: true}
zones:
  - {name: finish, kind: goal, rect: [2300, 100, 16, 32]}
signs:
  - {at: [-250, 615], text: "Jump off a downslope for speed,\nand off a ramp for height"}
  - {at: [1720, 130], text: "Too slow? Swing to and fro,\nand jump near the lip"}
  - {at: [2420, 175], text: "Take the curl fast"}
