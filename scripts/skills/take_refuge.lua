-- Runs from whatever has frightened it, and crouches out of sight until it has calmed down.

---@type skulk.Callback
local function is_frightened(_, agent)
  return agent.memory.fright ~= nil, "nothing has frightened it"
end

---@type skulk.Skill
return {
  params = {
    speed = { default = 4.2, min = 0.1, max = 10, doc = "Metres a second" },
    too_near = { default = 5, min = 0, max = 50, doc = "Metres within which a fright moves it on" },
    rest = { default = 2, min = 0, max = 60, doc = "Seconds that it cowers before it runs again" },
  },
  can_run = is_frightened,
  keep_running = is_frightened,

  start = "run",
  states = {
    run = {
      enter = function(self, agent) agent:crouch(false) end,
      behavior = "move_to",
      args = function(self, agent)
        return { post = agent:find_post("refuge", agent:place()), speed = self.params.speed }
      end,
      success = "cower",
      failure = "cower",
    },
    cower = {
      still = true,
      behavior = "cower",
      on = { hurt = "run", shot_at = "run" },
      when = {
        {
          test = function(self, agent)
            local params = self.params
            return agent:since "fright" < params.rest
              and agent:distance_to(agent.memory.fright.at) < params.too_near
          end,
          after = "rest",
          go = "run",
        },
      },
    },
  },
}
