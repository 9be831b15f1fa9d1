-- Gets away from where it stands. Whenever a body, a fire or a player's aim stops it, it tries
-- another way. Fails if there is nowhere to go, or too many ways are blocked.
local standstill = require "lib.standstill"

---@type skulk.Callback
local function is_held_up(self, agent)
  return agent:how_long("stopped", agent:speed() < self.params.crawl) > self.params.patience
end

---@type skulk.Behavior
return {
  args = {
    selector = "What finds a place. It should have the criterion `standstill.OPEN_WAY`",
    speed = "Metres a second",
  },
  params = {
    crawl = { default = 0.8, min = 0, max = 5, doc = "Metres a second below which it is held up" },
    patience = {
      default = 0.3,
      min = 0.1,
      max = 60,
      doc = "Seconds held up before it tries another way",
    },
    tries = { default = 3, min = 1, max = 100, doc = "Blocked ways after which it gives up" },
    memory = { default = 3, min = 0, max = 60, doc = "Seconds that it remembers a blocked way" },
    within = { default = 0.3, min = 0, max = 5, doc = "Metres from the goal that count as there" },
  },

  start = "run",
  states = {
    run = {
      enter = function(self, agent)
        agent:release_post()
        agent:how_long("stopped", false)
        self.post = agent:find_post(self.args.selector, agent:place())
        if self.post then agent:crouch(false) end
      end,
      behavior = "move_to",
      args = function(self)
        return { post = self.post, speed = self.args.speed, within = self.params.within }
      end,
      update = function(self, agent)
        if not is_held_up(self, agent) then return end
        standstill.rule_out(agent, self.post, self.params.memory)
        self.tries = (self.tries or 0) + 1
        return self.tries < self.params.tries and "run" or "failed"
      end,
    },
  },
}
