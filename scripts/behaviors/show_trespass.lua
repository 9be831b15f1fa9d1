-- A thief's monitor. It only draws: a ring that says how the guards would see it where it stands.
local offences = require "lib.offences"

---@type skulk.Behavior
return {
  update = function(_, agent)
    local place = agent:place()
    local ground = not agent:hidden() and offences.private_ground(place)
    if not ground then return end
    local disguised = ground.data.admits and agent:carrying(ground.data.admits) > 0
    skulk.draw(place, {
      radius = 0.7,
      color = disguised and 0x5b8def or 0xe5484d,
      label = disguised and "in " .. ground.data.admits or "trespassing",
    })
  end,
}
