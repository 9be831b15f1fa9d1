-- Keeps to the place and the facing that the agent was spawned with. It glances to one side and
-- then the other, as regularly as a clock, so that a player can time it.

---@type skulk.Callback
local function is_out_of_place(self, agent)
  local home = agent:home()
  return agent:distance_to(home) > self.params.slack and agent:can_reach(home)
end

---@type skulk.Callback
local function is_wary(_, agent) return agent:has_mood "wary" end

---@type skulk.Skill
return {
  params = {
    slack = { default = 0.7, min = 0.3, max = 10, doc = "Metres it can be moved and not go back" },
    patience = { default = 2, min = 0.1, max = 60, doc = "Seconds between checks of its place" },
    rest = { default = 6, min = 0, max = 600, doc = "Seconds between glances" },
    glance = { default = 1, min = 0, max = 60, doc = "Seconds that each look takes" },
    sweep = { default = 40, min = 0, max = 180, doc = "Degrees to the side. 0 for no glances" },
    wary_rest = { default = 4, min = 0, max = 600, doc = "Seconds between looks round, if wary" },
    wary_look = { default = 3.5, min = 0, max = 60, doc = "Seconds that each look takes" },
    wary_sweep = { default = 110, min = 0, max = 180, doc = "Degrees to each side that it looks" },
  },
  calm = true,
  start = "wait",
  states = {
    wait = {
      enter = function(self, agent)
        agent:face(agent:home().facing)
        -- If its place is taken, it waits beside it and does not keep pushing.
        if self.has_tried then agent:sleep(self.params.patience) end
      end,
      when = {
        { test = is_out_of_place, go = "go_back" },
        { test = is_wary, after = "wary_rest", go = "look_round" },
        { test = function(self) return self.params.sweep > 0 end, after = "rest", go = "glance" },
      },
      update = function(self, agent) agent:sleep(self.params.patience) end,
      exit = function(self, agent) agent:face(nil) end,
    },
    glance = {
      enter = function(self, agent)
        self.side = -(self.side or -1)
        agent:face(agent:home().facing)
        agent:look(agent:home().facing + self.side * self.params.sweep)
      end,
      exit = function(self, agent) agent:look(nil) end,
      timeout = "glance",
      success = "wait",
    },
    look_round = {
      behavior = "look_around",
      args = function(self, agent)
        local params, facing = self.params, agent:home().facing
        return { seconds = params.wary_look, facing = facing, sweep = params.wary_sweep }
      end,
      success = "wait",
    },
    go_back = {
      behavior = "move_to",
      args = function(self, agent) return { to = agent:home() } end,
      exit = function(self) self.has_tried = true end,
      success = "wait",
      failure = "wait",
    },
  },
}
