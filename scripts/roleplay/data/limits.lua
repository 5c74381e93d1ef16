-- The sizes and rates of the commands that find and describe people. Lengths are in characters.
return {
  ROWS = 100,
  SHORT_LIST = 50,
  NAMES_TYPED = 20,
  IDLE_SECONDS = 180,

  STATUS = 20,
  SEX = 20,
  SPECIES = 60,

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

  ---@type Rate
  NOTICE_RATE = { name = "notice", burst = 20, seconds = 3, doing = "doing that" },
}
