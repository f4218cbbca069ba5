# yaml-language-server: $schema=../schemas/bot.json
# Goes after the player, and catches its breath after a tag.
format: 1
character: chaser
behaviour:
  sequence:
    - chase: {distance: 1 tile}
    - wait: 1 s
