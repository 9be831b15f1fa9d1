-- When the buddy says what. Her words are in lines/buddy/, in a file for each stage of the story.
local ASIDE, REMARK, PLAN, ALARM, CRY, YES, NO = 1, 2, 3, 4, 5, 6, 7

local VOICES = {
  guarded = require "lines.buddy.guarded",
  warming = require "lines.buddy.warming",
  close = require "lines.buddy.close",
}
local PLAIN = require "lines.buddy.plain"

-- Seconds before she says the same words again. A topic's cooldown spreads its lines over that time.
local FRESH_AGAIN = 1500

local ANSWER = { priority = YES, patience = 4, needed = true }

---@type table<string, skulk.BarkKind>
local kinds = {
  -- What the leader needs to know.
  call_out = { priority = PLAN, patience = 1, cooldown = 5, needed = true, subject = "One more" },
  look_out = { priority = ALARM, patience = 1, cooldown = 5, needed = true, subject = "One more" },
  noticed = { priority = PLAN, cooldown = 40 },

  -- When it is calm.
  idle = { priority = ASIDE, cooldown = 55 },
  sneaking = { priority = ASIDE, cooldown = 120 },
  remark = { priority = ASIDE, patience = 1, cooldown = 8 },
  body_seen = { priority = REMARK, patience = 1, cooldown = 60 },
  kill_seen = { priority = REMARK, patience = 1, cooldown = 45 },
  gift = { priority = PLAN, patience = 2 },

  -- A fight.
  threw = { priority = PLAN, cooldown = 5 },
  opening_fire = { priority = PLAN, cooldown = 75 },
  parting_shot = { priority = REMARK, cooldown = 90 },
  to_cover = { priority = REMARK, cooldown = 90 },
  sheltering = { priority = REMARK, cooldown = 120 },
  keeping_up = { priority = REMARK, cooldown = 120 },
  pinned_down = { priority = PLAN, cooldown = 120 },
  ducking = { priority = REMARK, cooldown = 90 },
  enemy_down = { priority = REMARK, patience = 0.5, cooldown = 60 },
  leader_hurt = { priority = PLAN, patience = 0.5, cooldown = 90 },
  caught = { priority = CRY, cooldown = 10 },
  rescue = { priority = CRY, cooldown = 3 },
  leader_down = { priority = CRY, patience = 2 },
  all_clear = { priority = ASIDE, cooldown = 60 },
  slipped_away = { priority = ASIDE, cooldown = 90 },

  -- Keeping out of the way.
  excuse_me = { priority = ASIDE, cooldown = 120 },
  out_of_aim = { priority = REMARK, cooldown = 90 },

  -- Answers to orders.
  holding = ANSWER,
  coming = ANSWER,
  holding_fire = ANSWER,
  firing_at_will = ANSWER,
  on_it = ANSWER,
  cannot = { priority = NO, patience = 4, needed = true },
}

---A voice's own lines, and then the plain ones. An answer is one of the voice's ways to say yes or
---no, followed by one of the plain lines.
---@param voice table<string, string[]>
---@param kind string
---@return string[]
local function lines_of(voice, kind)
  local lines, plain = {}, PLAIN[kind] or {}
  local openings = kinds[kind] == ANSWER and voice.yes or kind == "cannot" and voice.no
  for _, opening in ipairs(openings or {}) do
    for _, rest in ipairs(plain) do
      lines[#lines + 1] = opening .. " " .. rest
    end
  end
  if openings then return lines end
  table.move(voice[kind], 1, #voice[kind], 1, lines)
  return table.move(plain, 1, #plain, #lines + 1, lines)
end

---@type table<string, skulk.BarkKind>
local barks = {}
for kind, rules in pairs(kinds) do
  ---@type table<string, any>
  local bark = { line_cooldown = FRESH_AGAIN, voices = {} }
  for key, value in pairs(rules) do
    bark[key] = value
  end
  for name, voice in pairs(VOICES) do
    bark.voices[name] = lines_of(voice, kind)
  end
  barks[kind] = bark
end
return barks
