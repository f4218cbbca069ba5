# yaml-language-server: $schema=../schemas/bot.json
# Keeps away from the player, and otherwise walks the level's waypoints.
format: 1
character: chaser
behaviour:
  selector:
    - sequence:
        - player_within: 6 tiles
        - flee: {distance: 10 tiles}
    - patrol
