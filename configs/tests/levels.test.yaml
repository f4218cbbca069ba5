# yaml-language-server: $schema=../schemas/scenarios.json
# `pronk test` runs these. They fail when a tuning change makes a level impossible, or too tight.
format: 1
tests:
  - name: the hero can finish the playground
    character: hero
    level: playground
    reach: {}

  - name: the hero can finish the assists level with no jump tighter than 3 ticks
    character: hero
    level: assists
    reach: {min_window: 3}

  - name: the hero can finish the chase
    character: hero
    level: chase
    reach: {}

  - name: the acrobat can finish the gym
    character: acrobat
    level: gym
    reach: {}

  - name: the racer can finish the skatepark
    character: racer
    level: skatepark
    reach: {goal: finish}

  - name: there is nowhere in the playground to get stuck
    character: hero
    level: playground
    survey: {traps: 0}

  - name: the hero can't crawl, so the gym is closed to it
    character: hero
    level: gym
    reach: {possible: false, budget: 3000000}
