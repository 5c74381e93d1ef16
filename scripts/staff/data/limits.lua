-- Every size and rate. Lengths are in characters. The server has the limits of applications.
return {
  PAGES = 100, -- in each of news, rules and help
  TITLE = 40,
  PAGE = 12000,
  PAGE_LINES = 400,
  READ_AT_ONCE = 12000, -- "news" and "rules" show whole pages until they pass this

  OPEN = 300,
  OPEN_BY_ONE = 5,
  -- Guests and new characters cost nothing to make, so each kind has only a part of the queue.
  OPEN_BY_KIND = { guests = 50, newcomers = 100 },
  NEWCOMER_SECONDS = 24 * 60 * 60,
  CLOSED = 200,
  WORDS = 2000, -- of a report, a note or a reply
  ADDITIONS = 5, -- by the reporter
  STAFF_ENTRIES = 30,
  RECORD_LINES = 100,
  RECORD_LINE = 2000,
  RECORD_BYTES = 20000,
  REPORT_RATE = { name = "report", burst = 5, seconds = 120, doing = "writing to the staff" },

  LISTED = 40, -- reports in one list
  AT_ONCE = 40, -- applications declined, or reports closed
}
