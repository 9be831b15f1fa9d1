-- What agents say. A bark cuts one of lower priority short, and waits `patience` seconds for any
-- other. Then nobody in earshot says that kind again for `cooldown` seconds.
local ASIDE, REMARK, PLAN, ALARM, CRY = 1, 2, 3, 4, 5

---A line that would be absurd from somebody who is alone.
---@param words string
---@return skulk.BarkLine
local function to_ally(words) return { words, to_ally = true } end

---@type table<string, skulk.BarkKind>
local barks = {
  -- Something is amiss.
  heard = {
    priority = REMARK,
    patience = 1,
    cooldown = 6,
    lines = {
      "What was that?",
      "I heard something.",
      "Hold on. Listen.",
      "Is somebody there?",
      "That came from over there.",
      "That wasn't the wind.",
    },
  },
  glimpsed = {
    priority = REMARK,
    patience = 1,
    cooldown = 6,
    lines = {
      "Did something just move?",
      "Who's that?",
      "I thought I saw someone.",
      "Hey. Is that one of ours?",
      "Wait. There, for a second.",
    },
  },
  nothing = {
    priority = ASIDE,
    patience = 0.5,
    cooldown = 8,
    lines = {
      "Nothing here.",
      "Rats, probably.",
      "I need more sleep.",
      "Huh. Could have sworn.",
      "False alarm.",
      "This place is falling apart.",
    },
  },
  door = {
    priority = REMARK,
    patience = 1,
    cooldown = 6,
    lines = {
      "Who opened that?",
      "That door just moved.",
      "Hello? Somebody at the door?",
      "Doors don't do that by themselves.",
      to_ally "Was that one of you, at the door?",
    },
  },
  again = {
    priority = REMARK,
    patience = 1,
    cooldown = 6,
    lines = {
      "There it is again.",
      "That's twice now.",
      "Again? I don't like this.",
      "Once is an accident. That's not once.",
      "Something keeps making that noise.",
    },
  },
  backing_up = {
    priority = REMARK,
    patience = 4,
    cooldown = 8,
    lines = {
      "Wait up. I'm coming with you.",
      "Not alone, you're not.",
      "We'll both go.",
      "I'll watch your back.",
      "Two of us, this time.",
    },
  },
  thrown = {
    priority = PLAN,
    patience = 2,
    cooldown = 8,
    lines = {
      "This was thrown. From over there.",
      "Look at the marks. It came from that way.",
      "This didn't fall. Somebody lobbed it.",
      "Never mind where it landed. Who threw it?",
    },
  },
  uneasy = {
    priority = ASIDE,
    patience = 0.5,
    cooldown = 8,
    lines = {
      "Nobody. I still don't like it.",
      to_ally "Can't find them. Stay sharp.",
      "Clear, for now.",
      to_ally "Something's off. Keep your eyes open.",
      "Not here. Doesn't mean they've gone.",
    },
  },
  tricked = {
    priority = ALARM,
    patience = 2,
    cooldown = 12,
    lines = {
      to_ally "Somebody's playing with us! Spread out!",
      to_ally "That's no accident. Find them!",
      to_ally "Enough of this. Search the place!",
      "They're trying to draw us off!",
    },
  },
  attacked = {
    priority = ALARM,
    patience = 4,
    cooldown = 8,
    lines = {
      "Somebody hit me! They're close!",
      to_ally "Who threw that? Find them!",
      "We're under attack!",
      to_ally "There's someone here! Look about!",
    },
  },
  fire = {
    priority = ALARM,
    patience = 2,
    cooldown = 10,
    lines = {
      to_ally "Fire! Get back!",
      "They're throwing fire!",
      to_ally "Keep out of the flames!",
      to_ally "Go round it! Go round!",
    },
  },
  body = {
    priority = ALARM,
    patience = 2,
    cooldown = 12,
    lines = {
      "There's a body here!",
      "One of ours is dead!",
      "Oh, no. Get over here!",
      "Still warm. Eyes open!",
      "Somebody did this. Find them!",
    },
  },

  -- A fight.
  spotted = {
    priority = ALARM,
    patience = 2,
    cooldown = 8,
    lines = {
      "There! Right there!",
      "We've got company!",
      "Intruder!",
      "I see you!",
      "Over here! I've got one!",
      "That's not one of ours!",
    },
  },
  hurt = {
    priority = CRY,
    cooldown = 4,
    lines = { "I'm hit!", "Ah! Damn it!", "That one got me!", "I'm bleeding!", "Argh! My arm!" },
  },
  man_down = {
    priority = ALARM,
    patience = 2,
    cooldown = 6,
    lines = {
      "We lost one!",
      "No! Get up!",
      "They got one of us!",
      "One of ours is down!",
      "You'll pay for that!",
    },
  },
  taking_cover = {
    priority = REMARK,
    patience = 1,
    cooldown = 8,
    lines = {
      to_ally "Get down!",
      to_ally "Find some cover!",
      to_ally "Get behind something!",
      "I'm too open here!",
      to_ally "Heads down!",
    },
  },
  flanking = {
    priority = PLAN,
    patience = 2.5,
    cooldown = 8,
    lines = {
      "I'm going round!",
      to_ally "Keep them busy, I'll take the side!",
      "Circling round!",
      "I'll get behind them!",
      to_ally "Hold them there, I'm going wide!",
    },
  },
  advancing = {
    priority = PLAN,
    patience = 2.5,
    cooldown = 8,
    lines = {
      "Moving up!",
      "I'm going in closer!",
      to_ally "Push forward!",
      "Closing in!",
      to_ally "Watch me, I'm moving!",
    },
  },
  covering = {
    priority = REMARK,
    patience = 1,
    cooldown = 10,
    lines = {
      to_ally "I've got you covered!",
      to_ally "Go, I'm watching!",
      to_ally "Keep their head down!",
      "Come on, show yourself!",
      "I've got the angle!",
    },
  },
  firing_back = {
    priority = PLAN,
    patience = 1,
    cooldown = 10,
    lines = {
      to_ally "Put rounds on that spot!",
      to_ally "I can't see them! Fire anyway!",
      "It came from there! Light it up!",
      to_ally "Fire back! Fire back!",
    },
  },
  suppressing = {
    priority = PLAN,
    patience = 1,
    cooldown = 10,
    lines = {
      to_ally "Covering fire! Move!",
      to_ally "I'll pin them down!",
      to_ally "Go now, their head's down!",
      "Stay down, you!",
    },
  },
  no_shot = {
    priority = REMARK,
    patience = 1,
    cooldown = 8,
    lines = {
      "I've got no shot!",
      "No angle from here. Moving!",
      "I can't get a clear line!",
      "This spot's no good!",
    },
  },
  no_room = {
    priority = REMARK,
    patience = 1,
    cooldown = 8,
    lines = {
      "Backing off!",
      to_ally "No room! Give me some space!",
      "I'm no use here. Pulling back!",
      to_ally "You take this one!",
    },
  },
  flushing = {
    priority = CRY,
    patience = 1,
    cooldown = 4,
    lines = {
      "Burn them out!",
      "Come out or cook!",
      to_ally "Lighting one! Stand clear!",
      "Let's see you hide from this!",
    },
  },
  dodging = {
    priority = REMARK,
    cooldown = 6,
    lines = { "Too close!", "They've got my range!", "Can't stay here!", "I'm a sitting duck!" },
  },
  calling = {
    priority = CRY,
    patience = 1,
    cooldown = 10,
    lines = {
      "Everybody, on me! We've got one cornered!",
      "Anyone who can hear this, get over here!",
      "I need more guns here, now!",
      "Leave your posts! I need all of you!",
    },
  },
  coming = {
    priority = PLAN,
    patience = 1,
    cooldown = 8,
    lines = { "On my way!", "Hold on, I'm coming!", "Heard you. Moving!", "Wait for me!" },
  },
  holding_back = {
    priority = PLAN,
    patience = 2.5,
    cooldown = 12,
    lines = {
      to_ally "Don't go in there! It's a trap!",
      "Hold back! They're waiting for us!",
      to_ally "Nobody goes in alone!",
      to_ally "Stop! Cover the way in!",
    },
  },
  rushing = {
    priority = ALARM,
    patience = 1,
    cooldown = 8,
    lines = {
      to_ally "All together! Now!",
      to_ally "Go, go! They can't get us all!",
      to_ally "Everybody in!",
      to_ally "Rush them!",
    },
  },
  one_down = {
    priority = PLAN,
    patience = 1,
    cooldown = 8,
    lines = {
      to_ally "That's one! Watch the rest!",
      to_ally "One down! Keep at it!",
      "Got one! There's more!",
      "Next!",
    },
  },
  reloading = {
    priority = REMARK,
    patience = 1,
    cooldown = 6,
    lines = {
      "Reloading!",
      "Give me a second!",
      to_ally "Loading, cover me!",
      to_ally "Hang on, I'm loading!",
      "Need a moment here!",
    },
  },
  out_of_ammo = {
    priority = PLAN,
    patience = 2.5,
    cooldown = 6,
    lines = {
      "I'm out!",
      "That was my last round!",
      "No more bullets!",
      "I've got nothing left!",
      to_ally "Empty! Anyone got more?",
    },
  },
  fetching = {
    priority = REMARK,
    patience = 1,
    cooldown = 8,
    lines = {
      "I'm going for that gun!",
      "That gun's mine!",
      to_ally "Cover me, I need a weapon!",
      "There's one on the ground!",
      "Let me get to that gun!",
    },
  },
  charging = {
    priority = PLAN,
    patience = 2.5,
    cooldown = 8,
    lines = {
      "Come here!",
      "I don't need a gun for you!",
      "You're mine!",
      "I'll do it by hand!",
      "Nowhere to run!",
    },
  },
  smoke = {
    priority = PLAN,
    patience = 2.5,
    cooldown = 10,
    lines = {
      "Smoke!",
      "I can't see a thing!",
      to_ally "Watch the edges of that smoke!",
      "They're using smoke!",
      "Where did they go? It's too thick!",
    },
  },
  hiding = {
    priority = PLAN,
    patience = 2.5,
    cooldown = 10,
    lines = {
      "I'm falling back!",
      "I can't stay here!",
      "I need to get out of sight!",
      "Too hot, pulling back!",
      to_ally "Somebody else take this!",
    },
  },
  panic = {
    priority = ALARM,
    patience = 2,
    cooldown = 10,
    lines = {
      "No, no, no!",
      "Don't shoot! Don't shoot!",
      "I'm not dying here!",
      "Get away from me!",
      "Forget this, I'm gone!",
    },
  },
  unreachable = {
    priority = REMARK,
    patience = 3,
    cooldown = 15,
    lines = {
      "I can't get over there!",
      "There's no way across!",
      "How did they get in there?",
      "No way through from here!",
      "You can't stay there forever!",
    },
  },
  killed = {
    priority = ALARM,
    patience = 2,
    cooldown = 10,
    lines = {
      "Got them.",
      "That's the end of that.",
      "They're down.",
      to_ally "It's over. Check your wounds.",
      "Should have stayed away.",
    },
  },

  -- A hunt.
  lost_him = {
    priority = PLAN,
    patience = 2.5,
    cooldown = 12,
    lines = {
      "Where did they go?",
      "I've lost them!",
      to_ally "Anyone see them?",
      "I don't have eyes on them!",
      "It's gone quiet.",
    },
  },
  checking = {
    priority = PLAN,
    patience = 2.5,
    cooldown = 10,
    lines = {
      to_ally "I'll take a look. Cover me.",
      to_ally "Stay put, I'm checking.",
      "Going to see if they're still there.",
      to_ally "Watch my back.",
      "Let's see if anyone's home.",
    },
  },
  gone = {
    priority = ALARM,
    patience = 2,
    cooldown = 12,
    lines = {
      "They're gone!",
      to_ally "Nobody here! Spread out!",
      "They slipped away!",
      to_ally "They've moved! Find them!",
      "Empty! They can't be far!",
    },
  },
  searching = {
    priority = ASIDE,
    patience = 0.5,
    cooldown = 12,
    lines = {
      to_ally "Check every corner.",
      to_ally "I'll take this side.",
      "Come out, come out.",
      "They're here somewhere.",
      to_ally "Look behind everything.",
      "You can't hide all day.",
    },
  },
  clear = {
    priority = ASIDE,
    patience = 0.5,
    cooldown = 9,
    lines = {
      "Clear here.",
      "Not this one.",
      "Nobody here.",
      "Nothing. Moving on.",
      "This corner's empty.",
    },
  },
  giving_up = {
    priority = REMARK,
    patience = 1,
    cooldown = 20,
    lines = {
      "They're long gone.",
      to_ally "That's enough. Stay sharp.",
      to_ally "Back to your posts. Eyes open.",
      to_ally "We're wasting our time.",
      "They'll turn up again.",
    },
  },

  -- What the stock levels have them say.
  reinforcing = {
    priority = PLAN,
    cooldown = 10,
    lines = { "That's gunfire! Move!", "Up, up! We're under attack!", "Hold on, we're coming!" },
  },
  shutter = {
    priority = REMARK,
    patience = 1,
    lines = { "Who opened that?", "Who touched the switch?", "That's not on my list." },
  },

  -- Laid low.
  burning = {
    priority = CRY,
    cooldown = 1,
    lines = { "Put it out! Put it out!", "It's on me!" },
    voices = { infected = { "(howls)" } },
  },
  stunned = {
    priority = ALARM,
    cooldown = 1,
    lines = { "Agh!", "My head..." },
    voices = { infected = { "(gurgles)" } },
  },
  grabbed = {
    priority = CRY,
    cooldown = 2,
    lines = { "Get it off me!", "It's got me!", "Off! Get off!" },
  },

  -- Trespassers, bodies, and things out of place.
  warning = {
    priority = PLAN,
    patience = 1,
    cooldown = 6,
    lines = {
      "You can't be in here. Out.",
      "Staff only. Turn round, please.",
      "Hey! This area is closed.",
      "I don't know you. Walk out now.",
      "Stop there. Back the way you came.",
    },
  },
  warned_off = {
    priority = REMARK,
    patience = 2,
    cooldown = 6,
    lines = {
      "And stay out.",
      "I'll remember your face.",
      "Don't let me find you in there again.",
      "Keep walking.",
    },
  },
  slipped_off = {
    priority = REMARK,
    patience = 2,
    cooldown = 6,
    lines = {
      "Hey! I wasn't finished with you.",
      "Now where have you got to?",
      "That is not the way out.",
      "Don't make me come and find you.",
    },
  },
  rousing = {
    priority = REMARK,
    patience = 2,
    cooldown = 6,
    lines = {
      "Still breathing. Come on, wake up.",
      "Hey. Hey! Can you hear me?",
      "Out cold. Up you get.",
    },
  },
  come_round = {
    priority = ALARM,
    patience = 2,
    cooldown = 3,
    lines = {
      "My head... Somebody jumped me!",
      "Where am I? There's an intruder!",
      "I never saw them coming. Search the place!",
    },
  },
  saw_hiding = {
    priority = PLAN,
    patience = 2,
    cooldown = 6,
    lines = { "I saw that.", "You think I didn't see you?", "I know where you went." },
  },
  found_hiding = {
    priority = ALARM,
    patience = 0.5,
    cooldown = 3,
    lines = { "Got you!", "Out you come!", "In here! They're in here!" },
  },
  amiss_door = {
    priority = REMARK,
    patience = 1,
    cooldown = 6,
    lines = { "That door should be shut.", "Who left that open?", "I'm sure I closed that." },
  },
  amiss_lamp = {
    priority = REMARK,
    patience = 1,
    cooldown = 6,
    lines = {
      "What happened to the light?",
      "That lamp was on a minute ago.",
      "Why is it dark over there?",
    },
  },
  amiss_item = {
    priority = PLAN,
    patience = 1,
    cooldown = 6,
    lines = {
      "Wait. Where is it?",
      "That stand shouldn't be empty.",
      "No. No, it was right there.",
    },
  },
  amiss_colleague = {
    priority = REMARK,
    patience = 1,
    cooldown = 6,
    lines = {
      "Somebody should be on that post.",
      "One of ours isn't answering.",
      "Hello? Where have you got to?",
    },
  },
  raise_alarm = {
    priority = ALARM,
    patience = 2,
    cooldown = 6,
    lines = {
      "We've been robbed! Search everywhere!",
      "Something's wrong here. Everybody, search!",
      "Thief in the building! Find them!",
    },
  },
  stand_down = {
    priority = ASIDE,
    patience = 2,
    cooldown = 20,
    lines = {
      "All quiet. Back to normal rounds.",
      to_ally "Stand down, everybody.",
      to_ally "That's long enough. Back to your posts.",
    },
  },
  frightened = {
    priority = ALARM,
    patience = 0.5,
    cooldown = 4,
    lines = { "Oh no. No, no, no.", "Help! Somebody!", "Get me out of here!", "What's happening?" },
  },
  reporting = {
    priority = ALARM,
    patience = 2,
    cooldown = 4,
    lines = {
      "Guard! Back there, quickly!",
      "You have to come. Something terrible.",
      "Over there! I saw it!",
    },
  },
  complaining = {
    priority = REMARK,
    patience = 2,
    cooldown = 6,
    lines = {
      "Excuse me. Somebody's gone where they shouldn't.",
      "Is that person allowed back there?",
      "I think you have a trespasser.",
    },
  },

  -- The infected.
  scream = {
    priority = ALARM,
    cooldown = 2,
    voices = { infected = { "(shrieks)", "(screeches)", "(snarls)" } },
  },
  stirring = {
    priority = REMARK,
    cooldown = 2,
    voices = { infected = { "(groans)", "(twitches)" } },
  },
}

for kind, bark in pairs(require "lines.buddy") do
  barks[kind] = bark
end
return barks
