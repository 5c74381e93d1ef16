-- Every size and rate. Lengths are in characters.
return {
  ROWS = 100,
  SHORT_LIST = 50,
  NAMES_TYPED = 20,
  IDLE_SECONDS = 180,

  STATUS = 20,
  SEX = 20,
  SPECIES = 60,
  PUPPET_NAME = 20, -- in ws

  WATCH_LIST = 200,
  WATCH_FORMAT = 100,
  NOTICES_AT_ONCE = 50,

  ROOMS = 50,
  NAMES_IN_ROOM = 10,
  ROOM_NAME = 60,
  ROOM_NOTE = 100,

  FIELDS = 20,
  LABEL = 20,
  FIELD = 2000,

  MORPHS = 20,
  MORPH_PART = 8000,

  MESSAGE = 500,
  AWAY_MESSAGE = 200,
  AWAY_MESSAGES = 20,
  SKILLS = 100,

  NOTICE_RATE = { name = "notice", burst = 20, seconds = 3, doing = "doing that" },

  OFFER_SECONDS = 300,
  OFFERS = 10, -- that one player may have open, to meet and again to follow or ride
  ASK_RATE = { name = "ask", burst = 10, seconds = 20, doing = "asking" },
  LISTED_NAMES = 200, -- in "meet #ignore", "spoof #lock" and "spoof #tattletale"

  PARTY = 8, -- who follow or ride behind one leader, directly or not
  PARTY_SECONDS = 3600, -- without a move, or a line from the follower, after which they stop
  RIDE_MESSAGE = 200,

  SPOOF_RATE = { name = "spoof", burst = 10, seconds = 3, doing = "spoofing" },
  SPOOF_FORMAT = 200,
  RECENT = 40, -- spoofs that a room keeps, and rolls
  RECENT_SECONDS = 86400,
  RECENT_SHOWN = 10,
  RECENT_LENGTH = 200,
  RECENT_ROOMS = 3, -- that #recent looks back on, besides the one where it is typed
  RECENT_WITNESSES = 50, -- for whom it does so

  ROLL_RATE = { name = "roll", burst = 20, seconds = 2, doing = "rolling" },
  DICE = 100,
  DICE_TERMS = 10,
  DICE_NUMBER = 1000000, -- the most sides, and the largest number to add
  DICE_EXPLOSIONS = 10,
}
