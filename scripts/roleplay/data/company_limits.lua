-- The limits of meet, follow, ride, spoof, ooc and roll.
return {
  offer_seconds = 300,
  offers = 10, -- that one player may have open, to meet and again to follow or ride
  asking = { name = "ask", burst = 10, seconds = 20, doing = "asking" },
  listed_names = 200, -- in "meet #ignore", "spoof #lock" and "spoof #tattletale"

  party = 8, -- who follow or ride behind one leader, directly or not
  party_seconds = 3600, -- without a move, or a line from the follower, after which they stop
  ride_message = 200,

  spoofing = { name = "spoof", burst = 10, seconds = 3, doing = "spoofing" },
  spoof_format = 200,
  recent = 40, -- spoofs that a room keeps, and rolls
  recent_seconds = 86400,
  recent_shown = 10,
  recent_length = 200,
  recent_rooms = 3, -- that #recent looks back on, besides the one where it is typed
  recent_witnesses = 50, -- for whom it does so

  rolling = { name = "roll", burst = 20, seconds = 2, doing = "rolling" },
  dice = 100,
  dice_terms = 10,
  dice_number = 1000000, -- the most sides, and the largest number to add
  dice_explosions = 10,
}
