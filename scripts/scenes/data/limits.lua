-- Every size, time and rate.
local KB, MB, DAY = 1024, 1024 * 1024, 24 * 60 * 60

return {
  SCENES = 10000,
  STORE_BYTES = 256 * MB,
  -- A scene counts against the player who started it, or who last took it over.
  RUNNING_EACH = 3,
  SCENES_EACH = 200,
  BYTES_EACH = 8 * MB,

  LINES = 2000,
  BYTES = 512 * KB,
  POSE_BYTES = 16 * KB,
  POSE_LINES = 100,
  NEARLY_FULL = 0.9,
  CAST = 30,
  GUESTS = 10,
  -- Puppets that are remembered as warned. The owner of any other is warned when it speaks, and that line is not kept.
  PUPPETS_EACH = 10,
  PUPPETS_AT_START = 50,
  STRETCHES = 10,
  -- The share of the log under which a removed player's lines are left out of what is published.
  SMALL_PART = 0.1,
  -- In characters.
  DETAILS = { title = 60, location = 60, summary = 500 },

  OPEN_TO_STOP_AFTER = 3 * DAY,
  STOPS_AFTER = 14 * DAY,
  KEPT_FOR = 180 * DAY,
  DELETION_NOTICE = 14 * DAY,

  PAGE_LINES = 20,
  PAGE_BYTES = 12 * KB,
  PAGE_PARAGRAPHS = 100,
  RECENT_LINES = 5,
  LISTED = 20,
  AT_LOGIN = 5,

  START_RATE = { name = "start", burst = 5, seconds = 120, doing = "starting scenes" },
  CHANGE_RATE = { name = "change", burst = 30, seconds = 10, doing = "changing scenes" },
  LINE_RATE = { name = "line", burst = 100, seconds = 2, doing = "adding to scenes" },
  -- A line counts once more against LINE_RATE for each of these.
  LINE_RATE_BYTES = 500,
}
