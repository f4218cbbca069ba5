function love.conf(config)
  config.version = "11.4"
  config.window.title = "Pronk in LÖVE"
  config.window.width = 960
  config.window.height = 540
  config.modules.audio = false
  config.modules.physics = false
end
