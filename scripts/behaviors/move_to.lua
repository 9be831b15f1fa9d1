-- Walks to a place, or to a post, which it holds until the skill ends.

---An event may be left over from an earlier order, so this asks how the present one stands.
---@type skulk.Callback
local function check(self, agent)
  local travel = agent:travel()
  if travel == "arrived" then return "success" end
  if travel ~= "going" then return "failure" end
end

---@type skulk.Behavior
return {
  args = {
    to = "The place to go to",
    post = "Or a post to take and go to",
    speed = "Metres a second",
    within = "Metres from the goal that count as there",
    nearest = "True to go as near as it can, if there is no way there",
    passing = "True if it will go straight on, and so need not slow down",
  },
  params = {
    speed = { default = 1.4, min = 0.1, max = 20, doc = "Metres a second, if the skill says none" },
    within = {
      default = 0.15,
      min = 0,
      max = 5,
      doc = "Metres from the goal that count as there, unless the skill says",
    },
  },

  enter = function(self, agent)
    local args, params = self.args, self.params
    self.args = nil -- The order keeps what it needs, and most agents are walking most of the time.
    local goal = args.post or args.to
    if not goal or (args.post and not agent:hold_post(args.post)) then return "failure" end
    local speed, within = args.speed or params.speed, args.within or params.within
    local going, nearest = agent:go(goal, speed, within, args.passing)
    if not going and args.nearest and nearest then going = agent:go(nearest, speed, within) end
    if not going then return "failure" end
  end,
  on = { arrived = check, path_failed = check, post_lost = "failure" },
  exit = function(self, agent, why)
    if why ~= "done" then agent:stop() end
  end,
}
