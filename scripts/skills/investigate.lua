-- One agent walks over to a disturbance and looks around. The others that noticed it only watch.
-- If it is not the first, and something was thrown, it goes on to see where that came from.
local alarm = require "lib.alarm"

---A fresh sign elsewhere sends it on. So does one nearby, once it has stopped to look.
---@type skulk.Handler
local function follow_up(self, agent, event)
  if self.arrived or skulk.distance(event, self.spot) > self.params.drift then return "approach" end
end

---@type skulk.Skill
return {
  params = {
    notice_time = { default = 0.8, min = 0, max = 10, doc = "Seconds it stares before it goes" },
    speed = { default = 1.8, min = 0.1, max = 10, doc = "Metres a second" },
    urgent_speed = { default = 3.6, min = 0.1, max = 10, doc = "Metres a second, when alarmed" },
    urgent = {
      default = { blow = true, body = true, gunshot = true, hurt = true, shout = true },
      doc = "What makes it hurry, and start a search if it finds nobody",
    },
    sights = {
      default = { sighting = true, light = true },
      doc = "The disturbances that are seen, and not heard",
    },
    remarks = {
      default = { door_moved = "door", trespasser = "slipped_off" },
      doc = "Barks for particular kinds of disturbance",
    },
    wise_after = { default = 2, min = 1, max = 100, doc = "Tricks before it looks for a thrower" },
    retrace = { default = 7, min = 0, max = 50, doc = "Metres that it walks toward the thrower" },
    look_time = { default = 3, min = 0, max = 20, doc = "Seconds spent looking around" },
    quiet = { default = 1.5, min = 0, max = 20, doc = "Seconds with no sign before it gives up" },
    drift = { default = 2.5, min = 0, max = 20, doc = "Metres a sign can move before it replans" },
  },
  role = "investigator",
  senses = { hearing = 1.2 },
  needs = "interest",
  keep_running = function(self, agent) return agent:interest() ~= nil end,

  start = "notice",
  states = {
    notice = {
      enter = function(self, agent)
        local spot = agent:interest()
        agent:face(spot)
        if spot and not self.params.urgent[spot.kind] then
          local again = (agent.memory.tricks or 0) > 1 and "again"
          local usual = self.params.sights[spot.kind] and "glimpsed" or "heard"
          agent:bark(self.params.remarks[spot.kind] or again or usual)
        end
      end,
      update = function(self, agent) agent:face(agent:interest()) end,
      exit = function(self, agent) agent:face(nil) end,
      timeout = function(self, agent)
        local spot = agent:interest()
        return spot and self.params.urgent[spot.kind] and 0 or self.params.notice_time
      end,
      success = "approach",
    },
    approach = {
      behavior = "move_to",
      args = function(self, agent)
        self.spot, self.arrived = agent:interest() or agent:place(), false
        local urgent = self.params.urgent[self.spot.kind]
        return {
          post = agent:find_post("investigate") or agent:find_post("nearby"),
          speed = urgent and self.params.urgent_speed or self.params.speed,
        }
      end,
      on = { interest = follow_up },
      success = "look",
      failure = "look",
    },
    look = {
      enter = function(self) self.arrived = true end,
      behavior = "look_around",
      args = function(self, agent)
        return { seconds = self.params.look_time, facing = agent:angle_to(self.spot) }
      end,
      on = { interest = follow_up },
      success = "retrace",
    },
    retrace = {
      enter = function(self, agent)
        local throw, params = agent.memory.throw, self.params
        agent.memory.throw = nil
        local wise = (agent.memory.tricks or 0) >= params.wise_after
        if not (throw and wise and skulk.distance(throw.at, self.spot) < params.drift) then
          return "conclude"
        end
        self.spot =
          skulk.toward(throw.at, throw.from, agent:view_distance(throw.from, params.retrace))
        agent:release_post()
        agent:bark "thrown"
      end,
      behavior = "move_to",
      args = function(self)
        return { to = self.spot, speed = self.params.speed, nearest = true, within = 1 }
      end,
      on = { interest = follow_up },
      success = "look",
      failure = "look",
    },
    conclude = {
      enter = function(self, agent)
        local spot = agent:interest()
        if spot and spot.age < self.params.quiet then return "approach" end
        if spot and self.params.urgent[spot.kind] then
          agent:share("alarm", spot)
        elseif not alarm.is_raised(agent) then
          local shaken = agent:has_mood "wary" or (agent.memory.tricks or 0) > 1
          agent:bark(shaken and "uneasy" or "nothing")
        end
        agent:retire_interest()
        return "done"
      end,
    },
  },
}
