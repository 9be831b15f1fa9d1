-- Two who meet stop for a word. The one whose name comes first opens, and the other answers.

---@param self skulk.Self
---@param agent skulk.Agent
local function friend_nearby(self, agent) return agent:allies(self.params.range)[1] end

---@type skulk.Skill
return {
  params = { range = 4, longest = 8, rest = 20 },
  calm = true,
  can_run = function(self, agent) return friend_nearby(self, agent), "nobody to talk to" end,
  enter = function(self, agent)
    self.friend = friend_nearby(self, agent)
    agent:cool_down(self.params.rest)
    agent:face(self.friend:place())
    if agent.name < self.friend.name then agent:bark "small_talk" end
  end,

  start = "talk",
  states = {
    talk = {
      timeout = "longest",
      on = {
        bark_ended = function(self, agent, event)
          agent:send(self.friend, event.detail == "small_talk" and "your_turn" or "goodbye")
          if event.detail == "reply" then return "done" end
        end,
        your_turn = function(self, agent) agent:bark "reply" end,
        goodbye = "done",
      },
    },
  },
}
