-- Follows the LÖVE example's main.lua, whose locals it uses. It plays to the goal with the keys, drawing as it goes.

function love.errorhandler(problem)
  io.stderr:write(debug.traceback(problem), "\n")
  os.exit(1)
end

function love.run()
  local held = {}
  function love.keyboard.isDown(key) return held[key] end
  local function frames(count, keys)
    held = keys
    for _ = 1, count do love.update(TICK) end
    love.draw()
  end

  love.load()
  frames(2, {})
  assert(bot:is_bot() and message == HELP)
  -- Its tags would make the outcome depend on the AI, and its thinking is slow in a debug build.
  bot:remove()
  let_bot_tag = function() end
  hero:place(200, 112)
  frames(2, {})
  assert(message == "The door is open.", message)
  hero:place(300, 32)
  frames(300, { right = true })
  assert(message:find("made it"), message)
  os.exit(0)
end
