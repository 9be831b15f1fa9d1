-- What the buddy says. Her voice goes from "guarded" through "warming" to "close" with the story.
local ASIDE, REMARK, PLAN, CRY = 1, 2, 3, 5

---@type table<string, skulk.BarkKind>
return {
  call_out = {
    priority = PLAN,
    patience = 1,
    cooldown = 5,
    voices = {
      guarded = { "There's one there. You do know that?", "Company.", "You've missed one." },
      warming = { "Psst. Over there.", "Wait, there's another.", "Careful. One more." },
      close = { "Stop. I see one.", "Got one here. Stay low.", "Hold up, that one's close." },
    },
  },
  kill_seen = {
    priority = REMARK,
    patience = 2,
    cooldown = 10,
    voices = {
      guarded = { "Oh. You really did that.", "I didn't need to see that." },
      warming = { "Is it over?", "That was too near." },
      close = { "One fewer.", "You all right? Good." },
    },
  },
  body_seen = {
    priority = REMARK,
    patience = 2,
    cooldown = 15,
    voices = {
      guarded = { "Is that... never mind.", "I'm not going near that." },
      warming = { "Somebody didn't make it.", "How long has he been there?" },
      close = { "Poor soul. Let's not be next.", "Whatever did that may still be about." },
    },
  },
  remark = {
    priority = ASIDE,
    patience = 1,
    cooldown = 8,
    voices = {
      guarded = { "Huh.", "What was that for, anyway?" },
      warming = { "Hey, look at this.", "People just left all this here?" },
      close = { "I'd have liked to see this when it worked.", "Remind me to draw that later." },
    },
  },
  idle = {
    priority = ASIDE,
    cooldown = 30,
    voices = {
      guarded = { "Are we lost?", "I can wait. I'm good at it." },
      warming = { "My left sock has given up.", "What did you do, before all this?" },
      close = {
        "When we get there, I'm sleeping for a week.",
        "You hum when you think. Did you know?",
      },
    },
  },
  threw = {
    priority = PLAN,
    cooldown = 5,
    voices = {
      guarded = { "Move!" },
      warming = { "I hit him! Go!", "Now, quick!" },
      close = { "He's dazed. Go.", "That's your chance." },
    },
  },
  opening_fire = {
    priority = PLAN,
    cooldown = 20,
    voices = {
      guarded = { "Fine. Fine!" },
      warming = { "I can help!" },
      close = { "I've got this side!", "I'm with you!" },
    },
  },
  rescue = {
    priority = CRY,
    cooldown = 3,
    voices = {
      guarded = { "Oh, come on!" },
      warming = { "Hold on, hold on!" },
      close = { "Let go of him!", "I'm coming!" },
    },
  },
  gift = {
    priority = PLAN,
    patience = 2,
    voices = {
      guarded = { "Take it. You're no use to me dead." },
      warming = { "Found this. You need it more." },
      close = { "I was saving this for you." },
    },
  },
}
