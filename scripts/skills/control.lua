-- Does what the input says, whether a person, a bot or the host gives it.
local commands = require "lib.commands"
local hideouts = require "lib.hideouts"
local lamps = require "lib.lamps"

---Whoever it could take down now: an enemy at arm's length, unaware, with its back turned.
---@type skulk.Callback
local function find_victim(self, agent)
  local params = self.params
  local foe = agent:foe_within(params.grab_reach)
  if foe and foe.awareness < params.unaware and foe.bearing >= params.behind then
    self.victim = foe
    return "takedown"
  end
end

---@type skulk.Skill
return {
  params = {
    reach = { default = 0.9, min = 0, max = 5, doc = "Metres within which it picks things up" },
    use_reach = { default = 1.5, min = 0, max = 5, doc = "Metres within which it uses things" },
    climb_reach = { default = 1.1, min = 0, max = 5, doc = "Metres within which it takes a link" },
    loot = { default = false, doc = "Whether it takes more from a body than keys and the like" },
    toss = { default = 10, min = 0, max = 50, doc = "Metres ahead that an unaimed throw goes" },
    grab_reach = { default = 1.5, min = 0, max = 5, doc = "Metres within which it takes down" },
    behind = {
      default = 100,
      min = 0,
      max = 180,
      doc = "Degrees from the victim's facing that count as behind",
    },
    unaware = { default = 0.6, min = 0, max = 1, doc = "The awareness that foils a takedown" },
  },
  wake_on = { "input" },
  can_run = function(self, agent) return agent:input() ~= nil, "nobody is playing it" end,

  update = function(self, agent) agent:pick_up(self.params.reach) end,
  on = {
    input = function(self, agent)
      if not agent:input() then return "done" end
    end,
    flashlight = function(self, agent) agent:set_flashlight(not agent:flashlight_on()) end,
    next_item = function(self, agent) agent:next_item() end,
    tell_hold = function(self, agent) commands.give(agent, "hold") end,
    tell_come = function(self, agent) commands.give(agent, "come") end,
    tell_hold_fire = function(self, agent) commands.give(agent, "hold_fire") end,
  },

  start = "free",
  states = {
    free = {
      behavior = "obey",
      on = {
        takedown = find_victim,
        knock_out = function(self, agent) return find_victim(self, agent) and "knock_out" end,
        strike = function(self, agent) return find_victim(self, agent) or "swing" end,
        drop = function(self, agent) agent:drop_weapon() end,
        use = function(self, agent)
          local params = self.params
          if agent:loot_body(params.use_reach, params.loot) then return end
          if hideouts.use(agent, params.use_reach) then
            return agent:hidden() and "hidden" or nil
          end
          if agent:take_weapon(params.reach) or agent:use_point(params.use_reach) then return end
          if lamps.use_switch(agent, params.use_reach) then return end
          if not agent:use_door(params.use_reach) then agent:use_link(params.climb_reach) end
        end,
        carry = function(self, agent)
          local body = not agent:drop_body() and agent:body_within(self.params.use_reach)
          if body then agent:lift_body(body, self.params.use_reach) end
        end,
        climb = function(self, agent) agent:use_link(self.params.climb_reach) end,
        throw = function(self, agent, event)
          local item = agent:in_hand()
          if not item or agent:consume(item) then return end
          local aimed = event.amount > 0
          agent:throw(
            item,
            aimed and event or skulk.toward(event, agent:facing(), self.params.toss)
          )
        end,
      },
    },
    hidden = {
      on = { use = "free", uncovered = "free" },
      when = { { test = function(self, agent) return not agent:hidden() end, go = "free" } },
      exit = function(self, agent) agent:unhide() end,
    },
    swing = { behavior = "swing", success = "free" },
    knock_out = {
      behavior = "knock_out",
      args = function(self) return { victim = self.victim } end,
      success = "free",
      failure = "free",
    },
    takedown = {
      behavior = "take_down",
      args = function(self) return { victim = self.victim } end,
      success = "free",
      failure = "free",
    },
  },
}
