-- How going along with someone is worded. A carrier chooses with RIDE/_mode, and "follow" is for those who lead.

---@class RideMode
---@field offer string Completes "Ann offers to", with %s for the other.
---@field doing string Completes "Bob is", before the leader's name.
---@field along string What the leader does at each move, as the other reads it.

---@type table<string, RideMode>
return {
  follow = { offer = "lead %s", doing = "following", along = "leads the way, and you follow." },
  ride = { offer = "carry %s", doing = "riding on", along = "sets off, with you riding." },
  hand = { offer = "lead %s by the hand", doing = "holding hands with", along = "leads you on by the hand." },
  paw = { offer = "lead %s by the paw", doing = "holding paws with", along = "leads you on by the paw." },
  walk = { offer = "walk with %s", doing = "walking with", along = "walks on, with you alongside." },
  fly = { offer = "fly with %s", doing = "flying with", along = "takes wing, and you with them." },
}
