function love.conf(settings)
  settings.identity = "skulk-example"
  settings.window.title = "Skulk in LÖVE"
  settings.window.width, settings.window.height = 1200, 620
  settings.modules.audio = false
end
