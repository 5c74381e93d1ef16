-- Every size and rate. Lengths are in characters.

return {
  SUBJECT = 60,
  TEXT = 8000,
  READ_AT_ONCE = 10,

  MAILBOX = 100,
  UNREAD_FROM_ONE = 25,
  ADDRESSEES = 20,
  MAIL_RATE = { name = "mail", burst = 40, seconds = 15, doing = "sending mail" },

  CHANNELS = 100,
  CHANNELS_OWNED = 2,
  CHANNEL_NAME = 20,
  DESCRIPTION = 200,
  MEMBERSHIPS = 20,
  PASSES = 500,
  ALIASES = 20,
  ALIAS = 21,
  LINE = 1000,
  HISTORY = 100,
  NAMES_LISTED = 100,
  LINE_RATE = { name = "line", burst = 30, seconds = 1, doing = "talking on channels" },

  BOARDS = 30,
  BOARD_NAME = 30,
  POSTS = 100,
  POSTS_BY_ONE = 25,
  POST_RATE = { name = "post", burst = 10, seconds = 60, doing = "posting" },
}
