-- Makes the behavior that crosses one kind of link: it asks the game for an animation, gets ready,
-- and then goes across at a steady speed.
local crossing = {}

---@class crossing.Manner
---@field animation string "_up" or "_down" is added to it, if the link leads that way.
---@field up number Metres a second, unless it leads down.
---@field down? number Metres a second if it does. The same, if left out.
---@field ready? number Seconds before it sets off.
---@field sound? string What is heard as it arrives.

local LEVEL = 0.5 -- metres between the heights of ends that count as level

---@param self skulk.Self
---@return number
local function speed(self) return self.descends and self.params.down or self.params.up end

---@param manner crossing.Manner
---@return skulk.Behavior
function crossing.behavior(manner)
  return {
    params = {
      up = { default = manner.up, min = 0.1, max = 20, doc = "Metres a second, unless it descends" },
      down = {
        default = manner.down or manner.up,
        min = 0.1,
        max = 20,
        doc = "Metres a second down",
      },
      ready = { default = manner.ready or 0, min = 0, max = 10, doc = "Seconds before it sets off" },
      sound = { default = manner.sound or "", doc = "The sound that it makes on arriving, if any" },
    },

    enter = function(self, agent)
      local link = agent:link()
      if not link then return end
      local rise = link.to.z - link.from.z
      self.descends = rise < -LEVEL
      agent:emit(
        "animation",
        manner.animation .. (self.descends and "_down" or rise > LEVEL and "_up" or "")
      )
      agent:cross(self.params.ready > 0 and 0 or speed(self))
      agent:sleep(self.params.ready)
    end,

    update = function(self, agent) agent:cross(speed(self)) end,

    exit = function(self, agent, why)
      if why == "done" and self.params.sound ~= "" then agent:noise(self.params.sound) end
    end,
  }
end

---Whether it is on a link or in the queue for one, and so has good reason to be slow.
---@param agent skulk.Agent
---@return boolean
function crossing.is_at_link(agent)
  local why = agent:hindrance()
  return why == "link" or why == "link_taken"
end

return crossing
