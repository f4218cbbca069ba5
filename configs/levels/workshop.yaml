# yaml-language-server: $schema=../schemas/level.json
# From left to right, each room teaches one thing that moves by itself. Whatever is used up or lost comes back.
format: 1
character: porter
scripts: [pickup, checkpoint]
spawn: [2.5 tiles, 1.5 tiles]
map: |
  ########################################################################
  #.........................#####....................................#...#
  #.........................#####....................................#...#
  #.........................#####....................................#...#
  #.........................#####....................................#...#
  #.............................#....................................E...#
  #.............................#.............C..............C.......E...#
  #.........................###.#.............C..............C.......E.G.#
  #...............C.........D....C...........###............##############
  #...............C.........D....C...........###............##############
  #.............###################..........###^^^^^^^^^^^^##############
  #.............##########################################################
  #.....c.......##########################################################
  ########################################################################
legend:
  c: {kind: solid, name: crate, character: crate}
  C: {name: checkpoint}
  D: {kind: solid, name: door, switch: on}
  E: {kind: solid, name: gate, switch: on}
shapes:
  - {rect: [1 tile, 1 tile, 3 tiles, 8]}   # a step, which keeps the crate out of the corner
  # With `pickup` of their own, the pot and the shots take the keys that the player can't reach.
  - name: pot
    rect: [19 tiles, 4 tiles, 12, 12]
    character: {extends: crate, scripts: [pickup]}
    props: {carry: true}
  - {rect: [23 tiles, 7 tiles, 6 tiles, 8], belt: 50 px/s}
  - {rect: [29 tiles, 6 tiles, 1 tile, 4]}   # the floor of the well in which the belt ends
  - {name: plank, rect: [47.5 tiles, 5.5 tiles, 2 tiles, 8], one_way: true, character: faller}
  - {name: plank, rect: [51 tiles, 5.5 tiles, 2 tiles, 8], one_way: true, character: faller}
  - {name: plank, rect: [54.5 tiles, 5.5 tiles, 2 tiles, 8], one_way: true, character: faller}
zones:
  - {name: key, rect: [29 tiles, 6.25 tiles, 1 tile, 12], switch: on, props: {opens: door}}
  - {name: enemy, rect: [41 tiles, 3 tiles, 14, 12], character: walker, switch: on, props: {returns: 2 s}}
  - {name: key, rect: [63.5 tiles, 11 tiles, 1 tile, 1 tile], switch: on, props: {opens: gate}}
  - {name: shot, rect: [64 tiles, 6 tiles, 4, 4], character: {extends: shot, scripts: [projectile, pickup]}, switch: off, count: 3}
signs:
  - {at: [7.5 tiles, 6 tiles], text: "Push the crate to the wall,\nand climb on it"}
  - {at: [20 tiles, 10 tiles], text: "Hold Grab (Q) to lift the pot.\nLet go to throw it on the belt"}
  - {at: [37.5 tiles, 9 tiles], text: "Land on it near the wall\nto bounce up"}
  - {at: [52 tiles, 10 tiles], text: "These fall, and\nthen come back"}
  - {at: [62 tiles, 9.7 tiles], text: "Up + Attack (V)\nshoots the key"}
